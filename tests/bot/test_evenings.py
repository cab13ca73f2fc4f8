"""An evening of each game, through the real bot."""

from tests.group import labels, menu, refusal, said


async def test_hearth(group):
    await group.start("hearth", Orla="Dodge 52", Tobin="INT 14, Listen 45, Swim 60")
    assert "Dodge is ticked" in await group.play(group.alice, "roll", what="Dodge", dice=[30])
    assert "never ticked" in await group.refused(group.bob, "tick", trait="INT")
    await group.play(group.bob, "tick", trait="Listen")
    assert await group.choices(group.alice, "advance", "trait") == {
        "Dodge": "Dodge · 52% ✓ · d100 + 5 needs 53 · 53.0%"
    }
    assert "Dodge 52 → 55" in await group.play(group.alice, "hearth", dice=[48, 3])
    await group.play(group.alice, "train", trait="Swim", teacher="Tobin", dice=[4])
    ended = await group.slash(group.gm, "session end")
    [card] = ended.followups
    assert "Still open\n• The party asks for a Hearth phase: 1 check" in said(ended)
    await group.approve(card, 90, 2)
    recap = said(ended)
    assert "Tobin: Listen 45 → 47" in recap and "Orla: Swim 25 → 29" in recap and "Still open" not in recap


async def test_free_rolls_are_listed_behind_their_ticks(group):
    await group.start("hearth", Orla="Dodge 52")
    await group.do(group.gm, "campaign set", option="play_rolls", value="free")
    await group.do(group.alice, "roll", what="Dodge", difficulty="difficult", dice=[20])
    assert "rolled 20 against 26" in said(await group.do(group.alice, "hearth"))


async def test_doctor_who(group):
    await group.start("doctor-who", Priya="Ingenuity 4", Pike="")
    await group.play(group.alice, "roll", what="Ingenuity + Science", difficulty="6", dice=[6, 6])
    card = await group.do(group.gm, "growth adventure", scale="lark")
    assert "Ingenuity 4 + 1 Fantastic against 15 · 16.7%" in said(card)
    await group.approve(card, 5, 5, 1, 1)
    pick = group.channel.last_message
    assert len(menu(pick)) == 15 and labels(pick) == ["Type one", "Deny"]
    assert "for a GM" in refusal(await group.bob.select(pick, ["Unlucky"]))
    await group.restart()
    assert "gains the Minor Bad Trait Clumsy" in said(await group.gm.select(pick, ["Clumsy"]))
    await group.play(group.bob, "growth years", years=1, dice=[1, 2])
    form = await group.gm.click(group.channel.last_message, label="Type one")
    await group.gm.submit_modal(form, {"field0": "Afraid of Statues"})
    assert "Afraid of Statues 1 (Minor)" in await group.sheet("Pike")
    await group.do(group.gm, "award ap", character="party", amount=2)
    assert "Clumsy: Minor → gone" in await group.play(group.bob, "advance", trait="Clumsy")
    assert "Clumsy, Selfish" in await group.choices(group.alice, "growth swap", "bad_traits", "Clumsy, sel")
    await group.play(group.alice, "growth swap", points=1, bad_traits="Selfish", dice=[1, 1])
    assert "swap pays out" in await group.play(
        group.alice, "growth years", years=2, focus="Science", dice=[4] * 4
    )
    await group.play(group.alice, "buy", trait="Boffin")
    assert "4 AP · 4 focused AP for Science · 1 Skill Point\n" in await group.sheet("Priya")


async def test_undoing_a_disaster_closes_the_pick_that_it_called_for(group):
    await group.start("doctor-who", Pike="")
    await group.play(group.alice, "growth adventure", scale="lark", dice=[1, 1])
    pick = group.channel.last_message
    await group.undo()
    assert "was undone" in said(next(m for m in group.channel.history() if m.id == pick.id))
    assert "No requests" in said(await group.slash(group.gm, "pending"))


async def test_dwindle(group):
    await group.start("dwindle", Vex="", Moth="", Juno="")
    await group.do(group.gm, "dwindle seats", order="Vex Juno Moth")
    await group.do(group.gm, "dwindle tier", tier=1, pool=9)
    assert "Juno's player narrates" in await group.play(group.alice, "roll", what="2d6 1d8", dice=[3, 1, 8])
    assert "Tier 2 ░░░░░░░░░░ 0/15" in await group.play(group.alice, "dwindle invest", xp=1)
    assert "The team reaches Tier 2!" in said(group.channel.last_message)
    await group.play(group.cara, "advance", trait="Night Eyes", category="ability")
    await group.play(group.bob, "dwindle loot", tier=3, dice=[7])
    await group.play(group.bob, "dwindle pay", amount=2, to="Vex")
    assert "4 loot into 1 XP" in await group.play(group.bob, "dwindle convert")
    await group.do(group.gm, "dwindle endeavor add", name="Radio", character="Moth", overhead=5)
    offer = (await group.slash(group.gm, "session start")).followups[-1]
    assert "Plot hook: Moth owes 2" in await group.approve(offer, 2)
    assert "already collected" in await group.refused(group.bob, "dwindle income")
    assert list(await group.choices(group.gm, "dwindle endeavor pause", "name")) == ["Radio"]
    for verb in ("pause", "resume", "remove"):
        assert "Radio" in said(await group.do(group.gm, f"dwindle endeavor {verb}", name="radio"))


async def test_xp_from_a_free_roll_still_needs_a_gm(group):
    await group.start("dwindle", Vex="", Moth="")
    await group.do(group.gm, "campaign set", option="play_rolls", value="free")
    owed = []
    for _ in range(2):
        await group.do(group.alice, "roll", what="1d6", dice=[1])
        owed.append(group.channel.last_message)
    assert "0 XP" in await group.sheet("Vex")
    await group.approve(owed[0])
    await group.approve(owed[1])
    assert "2 XP" in await group.sheet("Vex") and "2 XP" in await group.sheet("Moth")


async def test_fast_d10(group):
    await group.start("wod", Joe="Dexterity 3, Brawl 3", Nancy="Dexterity 3, Stamina 2, Athletics 3")
    assert "3 successes" in await group.play(
        group.alice, "fast check", value="Dexterity + Brawl", difficulty="Fair", dice=[7]
    )
    assert "loses to Nancy" in await group.play(
        group.alice, "fast opposed", value="3", against="Dexterity", opponent="Nancy", dice=[5, 5]
    )
    attack = {"value": "Dexterity + Brawl", "damage": "4", "target": "Nancy"}
    card = await group.do(group.alice, "fast attack", **attack)
    assert group.bob.id in group.pinged() and menu(card)["2"] == "Dodge with 2: 53.5% to be hit"
    assert "that character's player" in refusal(await group.alice.select(card, ["0"]))
    assert "53.5% to hit" in said(await group.bob.select(card, ["2"]))
    assert "Hit for 3 damage" in await group.approve(card, 7, 4, 5, 4)
    assert "1 Dodge Pool left" in await group.refused(
        group.gm, "fast attack", character="Joe", dodge=2, **attack
    )
    await group.do(group.gm, "fast round")
    card = await group.do(group.gm, "fast attack", character="Joe", **attack)
    group.dice.faces.extend([2, 9])
    assert "Dodge Pool 3 → 0" in said(await group.gm.select(card, ["3"]))
