"""A request does what was asked, to whom it was asked, in the session in which it was asked."""

import random

import pytest

from tests.group import fill_in, labels, refusal, said


@pytest.fixture
async def cujo(group):
    await group.start("wod")
    joined = await group.do(
        group.alice, "character create", name="Cujo", traits="Brawl 2, Drive 1, Auspex* 1"
    )
    await group.do(group.gm, "award bp", character="Cujo", amount=2)
    return joined


async def test_a_waiting_form_changes_only_what_was_edited(group, cujo):
    card = (await fill_in(group.alice, cujo, {"Drive 1": "Drive 2"})).response
    await group.play(group.alice, "advance", trait="Brawl", dice=[8, 8, 8])
    assert "Brawl" not in await group.approve(card)
    assert (await group.ratings("Cujo")).items() >= {"Brawl": 3, "Drive": 2}.items()


async def test_a_gms_open_form_keeps_a_dot_won_meanwhile(group, cujo):
    won = group.play(group.alice, "advance", trait="Brawl", dice=[8, 8, 8])
    await fill_in(group.gm, cujo, {"Drive 1": "Drive 2"}, won)
    assert (await group.ratings("Cujo")).items() >= {"Brawl": 3, "Drive": 2}.items()


async def test_a_form_asks_when_the_same_trait_has_moved(group, cujo):
    won = group.play(group.alice, "advance", trait="Brawl", dice=[8, 8, 8])
    asked = await fill_in(group.gm, cujo, {"Brawl 2": "Brawl 1"}, won)
    assert "Approve" in labels(asked) and (await group.ratings("Cujo"))["Brawl"] == 3


async def test_a_star_can_be_taken_off(group, cujo):
    await fill_in(group.gm, cujo, {"Auspex* 1": "Auspex 1"})
    [who] = (await group.export())["characters"]
    assert [t["favor"] for t in who["traits"] if t["name"] == "Auspex"] == ["normal"]


async def test_a_waiting_import_changes_only_what_differed(group, cujo):
    same = ("cujo.csv", b"Trait,Rating\nBrawl,2\n")
    assert "Approve" not in labels(await group.slash(group.alice, "character import", file=same))
    card = await group.do(group.alice, "character import", file=("cujo.csv", same[1] + b"Drive,2\n"))
    await group.play(group.alice, "advance", trait="Brawl", dice=[8, 8, 8])
    await group.approve(card)
    assert (await group.ratings("Cujo")).items() >= {"Brawl": 3, "Drive": 2}.items()


async def test_payments_for_different_things_are_different_cards(group):
    await group.start("dwindle", Moth="")
    await group.do(group.gm, "award loot", character="Moth", amount=9)
    await group.do(group.gm, "campaign set", option="play_rolls", value="approve")
    cards = [await group.do(group.alice, "dwindle pay", amount=2, reason=why) for why in ("rope", "bribe")]
    assert "already" in await group.refused(group.alice, "dwindle pay", amount=2, reason="rope")
    for card in reversed(cards):
        await group.approve(card)
    assert (await group.ratings("Moth"))["loot"] == 5


async def test_pending_shows_todays_odds(group, cujo):
    await group.do(group.alice, "advance", trait="Brawl")
    await group.do(group.gm, "campaign cost", category="skill", needed="1")
    assert "65.7%" in said(await group.slash(group.gm, "pending"))


async def test_a_second_purchase_at_the_same_price_takes_one_press(group):
    await group.start("v5", Ada="")
    await group.do(group.gm, "award xp", character="Ada", amount=6)
    cards = [await group.do(group.alice, "advance", trait=trait) for trait in ("Brawl", "Drive")]
    for card in cards:
        assert "approved by" in await group.approve(card)


@pytest.mark.parametrize("seed", range(2))
async def test_approving_changes_nothing_that_the_request_did_not_name_or_pay_with(group, cujo, seed):
    rng = group.dice.afterwards = random.Random(seed)
    skills, waiting, changed = ["Brawl", "Drive", "Occult", "Stealth"], [], 0
    await group.do(group.gm, "campaign set", option="failure", value="cost")
    for _ in range(45):
        before, trait, rating = await group.ratings("Cujo"), rng.choice(skills), rng.randint(1, 4)
        if waiting and rng.random() < 0.45:
            card, named = waiting.pop(rng.randrange(len(waiting)))
            if "Approve" in labels(await group.gm.click(card, label="Approve")):
                waiting.append((card, named))
            after = await group.ratings("Cujo")
            moved = {name for name in {*before, *after} if before.get(name, 0) != after.get(name, 0)}
            assert moved <= named
            changed += bool(moved)
            continue
        whole = {name: before.get(name, 0) for name in skills} | {trait: rating}
        file = ("cujo.csv", "\n".join(["Trait,Rating", *(f"{k},{v}" for k, v in whole.items())]).encode())
        command, options, pays = rng.choice(
            [
                ("advance", {"trait": trait}, {"bp"}),
                ("character set", {"trait": trait, "rating": rating}, set()),
                ("character import", {"file": file}, set()),
            ]
        )
        await group.do(group.gm, "award bp", character="Cujo")
        if not (asked := await group.slash(group.alice, command, **options)).response.ephemeral:
            waiting.append((asked.response, {trait, *pays}))
    assert changed > 4


async def test_a_party_action_names_whom_it_left_out(group):
    await group.start("wod", Cujo="", Ines="")
    await group.do(group.gm, "character create", name="Retainer", player=group.alice)
    award = said(await group.do(group.gm, "award bp", character="party"))
    assert "Cujo: BP 0 → 1" in award and "Retainer" in award and "Retainer: BP" not in award
    await group.do(group.gm, "character party", member=True, character="Retainer")
    assert "Retainer: BP 0 → 1" in said(await group.do(group.gm, "award bp", character="party"))
    assert "GM" in await group.refused(group.alice, "character party", member=False)


async def test_a_gms_imports_are_exported_and_never_roll_for_them(group):
    await group.start("dwindle")
    await group.quietly(
        group.gm,
        "character import",
        file=("npcs.csv", b"Name,Wits,Grit\nAda,1,1\nBo,2,1\n"),
        category="ability",
    )
    _, data = await group.file(group.gm, "character export", character="all")
    assert b"Ada" in data and b"Bo" in data
    rolled = said(await group.do(group.gm, "roll", what="2d6", dice=[1, 4]))
    assert "Ada" not in rolled and "Bo" not in rolled and not (await group.ratings("Bo")).get("xp")


async def test_a_player_cannot_bring_back_whom_a_gm_retired(group, cujo):
    await group.do(group.gm, "character retire", character="Cujo")
    assert "GM" in await group.refused(group.alice, "character retire", character="Cujo", retired=False)


async def test_a_late_card_belongs_to_its_own_session(group):
    await group.start("hearth", Orla="Dodge 50")
    await group.do(group.gm, "tick", trait="Dodge", character="Orla")
    started = await group.slash(group.gm, "session start")
    [card] = (m for m in (started.response, *started.followups) if "Approve" in labels(m))
    await group.approve(card, 99, 4)
    assert "50 → 54" in said(await group.do(group.gm, "session recap", number=1))
    assert "50 → 54" not in said(await group.do(group.gm, "session recap", number=2))
    await group.do(group.gm, "tick", trait="Dodge", character="Orla")
    assert "54 → 56" in await group.play(group.alice, "hearth", dice=[99, 2])


async def test_an_ended_session_is_never_reused(group):
    await group.start("wod")
    await group.do(group.gm, "session start", title="One")
    await group.do(group.gm, "session end")
    assert "2" in said(await group.do(group.gm, "session start", title="Two"))
    assert "One" in said(await group.do(group.gm, "session recap", number=1))


async def test_a_recap_counts_a_costly_failure_and_only_its_own_cards(group, cujo):
    await group.do(group.gm, "campaign set", option="failure", value="all")
    await group.do(group.gm, "session start")
    await group.play(group.alice, "advance", trait="Brawl", dice=[1, 1, 1])
    await group.do(group.gm, "session start")
    await group.do(group.alice, "advance", trait="Drive")
    recap = said(await group.do(group.gm, "session recap", number=2))
    assert "quiet" not in recap and "Drive" not in recap and "2 BP" in recap


async def test_one_name_is_one_trait_however_it_is_typed(group):
    await group.start("hearth", Orla="Fast Talk 30; passion: Love (Family) 60")
    before = set(await group.ratings("Orla"))
    file = ("orla.csv", b"Trait,Rating\nFast-Talk,35\nListen (25%),40\n")
    await group.do(group.gm, "character import", file=file)
    after = await group.ratings("Orla")
    assert set(after) - before <= {"Listen"} and (after["Fast Talk"], after["Listen"]) == (35, 40)
    assert "Love (Family)" in await group.play(group.alice, "roll", what="Love", dice=[70])
    await group.slash(group.gm, "character edit", traits="skill: Climb +5", character="Orla")
    assert "Climb +" not in await group.ratings("Orla")


@pytest.mark.parametrize("system", ["wod", "hearth", "v5", "dnd5e", "doctor-who", "dwindle"])
async def test_a_suggestions_label_means_the_same_as_its_value(group, system):
    await group.start(system, Ada=group.env.bot.services.games[system].book.example)
    offered = await group.choices(group.alice, "odds", "trait")
    assert offered
    for value, label in list(offered.items())[:6]:
        first, second = [said(await group.slash(group.alice, "odds", trait=text)) for text in (value, label)]
        assert first == second


async def test_a_typo_is_asked_about_and_advice_is_safe(group):
    await group.start("hearth", Orla="Swim 30", Wren="Swim 20")
    assert "Wren" in await group.refused(group.alice, "train", trait="Swim", teacher="Wrenn")
    await group.do(group.alice, "research", trait="Sailing", category="skill", base="15%")
    group.channel = group.guild.create_text_channel("second")
    await group.start("wod", "Second", Cujo="", Ines="")
    assert "willpower:" not in await group.refused(group.alice, "character edit", traits="Cab 2")
    await group.do(group.gm, "character edit", character="Cujo", traits="merit: Cab 2")
    assert "Cab" in said(await group.do(group.bob, "advance", trait="Cab"))
    assert "Did you mean" in await group.refused(group.gm, "campaign cost", category="skil", needed="3")
    await group.do(group.gm, "campaign cost", category="skill", needed="none")


async def test_points_are_never_stranded(group):
    await group.start("doctor-who", Jo="Awareness 6", Sam="")
    assert "6" in await group.refused(group.alice, "growth years", years=1, focus="Awareness")
    assert "character" in await group.refused(group.gm, "growth adventure", scale="epic", fantastic=3)


async def test_a_wait_ends_with_the_rule_that_made_it(group, cujo):
    await group.play(group.alice, "advance", trait="Brawl", dice=[1, 1, 1])
    await group.refused(group.alice, "advance", trait="Brawl")
    await group.do(group.gm, "campaign set", option="failure", value="cost")
    assert "Approve" in labels(await group.do(group.alice, "advance", trait="Brawl"))


async def test_nobody_attacks_themselves_or_the_retired(group):
    await group.start("wod", Cujo="", Ines="")
    await group.do(group.bob, "character retire")
    for target in ("Cujo", "Ines"):
        await group.refused(group.alice, "fast attack", value="5", damage="Strength + 2", target=target)


async def test_history_says_when_and_why(group, cujo):
    await group.do(group.gm, "character set", character="Cujo", trait="Brawl", rating=3, reason="the dojo")
    await group.do(group.gm, "campaign set", option="play_rolls", value="free")
    for _ in range(12):
        await group.do(group.alice, "roll", what="Brawl", dice=[2, 2, 2])
    assert "the dojo" in said(await group.do(group.alice, "history", trait="Brawl"))
    assert "0 → 2" in said(await group.do(group.alice, "history", trait="BP"))


async def test_a_bare_undo_skips_a_change_of_character_and_marks_the_result(group, cujo):
    await group.do(group.alice, "character create", name="Spare")
    award = await group.do(group.gm, "award bp", character="Cujo", amount=3)
    await group.slash(group.alice, "character use", character="Cujo")
    assert "5 → 2" in await group.undo()
    [shown] = (m for m in group.channel.history(viewer=group.cara) if m.id == award.id)
    assert "Undone" in said(shown)


async def test_rage_is_priced_as_a_power_source_and_odds_take_a_new_trait(group, cujo):
    assert "needs 6" in refusal(await group.slash(group.alice, "odds", trait="Rage", bet=1)).lower()
    assert "%" in refusal(await group.slash(group.alice, "odds", trait="Cab", category="merit"))
