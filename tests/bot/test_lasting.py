"""History, undo, recaps, odds and house rules, through the real bot."""

import io
import re

import pytest
from PIL import Image

from tests.group import labels, refusal, said


def numbers(text):
    return [int(number) for number in re.findall(r"^#(\d+) ", text, re.M)]


async def test_history_in_pages_by_character_trait_and_session(group):
    await group.start("wod", Cujo="Brawl 2", Marisol="")
    await group.play(group.alice, "advance", trait="Brawl", dice=[4])
    await group.do(group.gm, "session start")
    for _ in range(16):
        await group.do(group.gm, "award bp", character="Marisol")
    newest = await group.do(group.cara, "history")
    assert numbers(await group.all_pages(newest, "Older")) == list(range(20, 0, -1))
    assert numbers(said(await group.gm.click(newest, label="Newer"))) == list(range(12, 4, -1))
    by_trait = said(await group.do(group.cara, "history", trait="brawl"))
    assert numbers(by_trait) == [3, 1] and "🎲 4" in by_trait and "Asked by alice, approved by gm" in by_trait
    assert numbers(said(await group.do(group.cara, "history", character="Marisol", session=1))) == [2]
    assert numbers(
        await group.all_pages(await group.do(group.cara, "history", character="Marisol"), "Older")
    )[-2:] == [5, 2]
    assert "0 successes, needed 3" in said(await group.do(group.cara, "history", entry=3))


async def test_undo_asks_once_adds_an_entry_and_restores_the_wait(group):
    await group.start("wod", Cujo="Brawl 2")
    await group.do(group.gm, "award bp", character="Cujo")
    await group.play(group.alice, "advance", trait="Brawl", dice=[8, 8])
    assert "waits for the next session" in said(await group.do(group.bob, "party"))
    assert "#3 Failure: Cujo" in await group.refused(group.gm, "undo", entry=2)
    assert "Wait for the next session: removed" in await group.refused(group.gm, "undo")
    before = (await group.export())["ledger"]
    await group.undo()
    assert "waits" not in said(await group.do(group.bob, "party"))
    assert "BP 1 → 0" in await group.undo()
    assert (await group.export())["ledger"][:3] == before
    assert "undone by #4" in said(await group.do(group.bob, "history"))


async def test_undo_asks_again_when_things_moved_and_acts_once(group):
    await group.start("wod", Cujo="")
    await group.do(group.gm, "award bp", character="Cujo", amount=5)
    first, second = [(await group.slash(group.gm, "undo")).response for _ in range(2)]
    await group.do(group.gm, "award bp", character="Cujo")
    assert "BP 6 → 1" in said(await group.gm.click(first, label="Undo"))
    await group.gm.click(first, label="Undo")
    assert "already undone" in refusal(await group.gm.click(second, label="Undo"))
    assert "1 BP" in await group.sheet("Cujo")


async def test_undo_restores_a_rating_and_its_tick(group):
    await group.start("hearth", Orla="Dodge 52")
    await group.do(group.gm, "tick", trait="Dodge", character="Orla")
    before = await group.sheet("Orla")
    await group.play(group.alice, "hearth", dice=[90, 6])
    await group.undo()
    assert await group.sheet("Orla") == before and "Approve" in labels(await group.do(group.alice, "hearth"))


async def test_the_recap(group):
    await group.start("wod", Cujo="Brawl 1", Marisol="")
    await group.do(group.gm, "session start", title="The rail yard")
    await group.do(group.gm, "award bp", character="Cujo", reason="Held the door")
    await group.do(group.gm, "award bp", character="Marisol", amount=50)
    await group.undo()
    await group.play(group.alice, "advance", trait="Brawl", dice=[8, 2])
    await group.play(group.bob, "advance", trait="Drive", dice=[9])
    await group.do(group.bob, "advance", trait="Occult")
    assert said(await group.do(group.gm, "session end")).split("\n\n") == [
        "Session 1 recap: The rail yard\n2 rolls, 3 dice in all.",
        "What grew\n• Marisol: Drive 0 → 1",
        "Awards\n• Cujo: +1 BP “Held the door”",
        "Near misses\n• Cujo was one success short of Brawl 2",
        "Still open\n• Marisol asks to raise Occult  ○○○○○ → ●○○○○",
    ]
    assert "already ended" in await group.refused(group.gm, "session end")
    assert "Session 2 begins" in said(await group.do(group.gm, "session start"))
    assert [s["title"] for s in (await group.export())["sessions"]] == ["The rail yard", None]


async def test_odds_at_every_bet(group):
    await group.start("wod", Cujo="Brawl 2")
    await group.do(group.gm, "award bp", character="Cujo", amount=8)
    shown = await group.slash(group.alice, "odds", trait="Brawl")
    for line in (
        "0 BP: 0.3%",
        "5 BP: 32.0%",
        "50%: bet 7, in reach",
        "75%: bet 11, 3 more BP",
        "90%: bet 15, 7 more BP",
    ):
        assert line in refusal(shown)
    assert Image.open(io.BytesIO(await shown.response.attachments[0].read())).size == (760, 520)


@pytest.mark.parametrize(
    ("system", "traits", "trait", "line"),
    [
        ("hearth", "Dodge 52", "Dodge", "No gain: 47.0%\n+1: 8.8%"),
        ("doctor-who", "Ingenuity 4", "Science", "Heroic (12): 41.7% for AP\nGood, 4 AP: 2.8%"),
        ("dwindle", "Thief 1", "2d6 1d8", "Yours: 39.2%"),
    ],
)
async def test_odds_in_the_other_games(group, system, traits, trait, line):
    await group.start(system, Hero=traits)
    shown = await group.slash(group.alice, "odds", trait=trait)
    assert line in refusal(shown) and shown.response.attachments


async def test_a_house_rule_is_followed_everywhere(group):
    await group.start("wod", Cujo="Brawl 2")
    card = await group.do(group.alice, "advance", trait="Brawl")
    await group.do(group.gm, "campaign cost", category="Skills", needed="new * 2")
    assert "needs 6 successes (Skill: new rating × 2, house rule)" in await group.approve(card)
    assert "Needs 6" in said(await group.slash(group.alice, "odds", trait="Brawl"))
    assert "skill: `new*2` (house rule)" in said(await group.slash(group.alice, "help", topic="costs"))
    assert "the book has `new`" in said(await group.do(group.alice, "campaign show"))
    assert "as a formula" in await group.refused(
        group.gm, "campaign cost", category="skill", needed="print(1)"
    )
    assert "Did you mean `attribute`" in await group.refused(
        group.gm, "campaign cost", category="atribute", needed="1"
    )
    await group.do(group.gm, "campaign cost", category="skill", needed="default")
    assert "House rules" not in said(await group.do(group.alice, "campaign show"))


async def test_a_new_category_and_a_price(group):
    await group.start("wod", Cujo="")
    await group.do(group.gm, "campaign cost", category="Renown", needed="new+1")
    await group.do(group.gm, "campaign cost", category="specialty", needed="0", kind="price")
    card = await group.do(group.alice, "advance", trait="Glory", category="renown")
    assert "player's claim: renown" in said(card)
    await group.approve(card, 10, 8)
    assert "Renown\n●○○○○ Glory" in await group.sheet("Cujo")
    assert "sheet of Cujo" in await group.refused(
        group.gm, "campaign cost", category="renown", needed="default"
    )
    assert "for 0 BP" in await group.play(group.alice, "buy", trait="Drive (Trucks)")


@pytest.mark.parametrize(
    ("system", "category", "needed", "command", "options", "words"),
    [
        ("hearth", "skill", "current+10", "odds", {"trait": "Climb"}, "needs 51"),
        ("doctor-who", "skill", "new*3", "advance", {"trait": "Craft"}, "takes 3 AP"),
        ("dwindle", "skill", "2", "advance", {"trait": "Thief"}, "takes 2 XP"),
        ("dwindle", "tier", "7", "party", {}, "0/7 XP"),
        ("dwindle", "conversion", "6", "dwindle convert", {}, "takes 6 loot"),
    ],
)
async def test_house_rules_in_the_other_games(group, system, category, needed, command, options, words):
    await group.start(system, Hero="")
    await group.do(group.gm, "campaign cost", category=category, needed=needed)
    assert words in said(await group.slash(group.alice, command, **options))


@pytest.mark.parametrize("system", ["wod", "exalted", "scion", "hearth", "doctor-who", "dwindle"])
async def test_the_first_approved_roll_takes_three_commands_each_pointing_to_the_next(group, system):
    command, options, dice = {
        "hearth": ("roll", {"what": "Dodge"}, [50]),
        "doctor-who": ("growth adventure", {"scale": "epic"}, [6, 6]),
        "dwindle": ("roll", {"what": "2d6"}, [2, 2]),
    }.get(system, ("advance", {"trait": "Athletics"}, [8]))
    assert "My character" in labels(await group.do(group.gm, "campaign create", name="New", system=system))
    assert f"`/{command}" in said(await group.do(group.alice, "character create", name="Hero"))
    assert "approved by" in await group.play(group.alice, command, dice=dice, **options)
