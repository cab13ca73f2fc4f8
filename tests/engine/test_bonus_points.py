import pytest

from hearthkeeper.engine import Refusal
from tests.play import GM, Play

ROWS = [
    ("wod", "Strength 2", "Strength", {}, 5),
    ("wod", "Brawl 2", "Brawl", {}, 3),
    ("wod", "", "Drive", {}, 1),
    ("wod", "Humanity 6", "Humanity", {}, 8),
    ("wod", "Harmony 6", "Morality", {}, 8),
    ("wod", "Allies 3", "Allies", {}, 3),
    ("wod", "", "Allies", {}, 1),
    ("wod", "Brawl 4", "Brawl (Grappling)", {}, 4),
    ("wod", "", "Gnosis", {}, 7),
    ("wod", "Auspex 1", "Auspex", {}, 6),
    ("wod", "Auspex* 1", "Auspex", {}, 5),
    ("wod", "", "Vigor", {"favor": "inferior"}, 6),
    ("wod", "", "Quicken Sight", {"category": "compound-power", "rating": 2}, 5),
    ("wod", "Resolve 3, Composure 2, Willpower 4", "Willpower", {}, 6),
    ("wod", "Brawl 1", "Brawl", {"rating": 4}, 4),
    ("exalted", "Wits 2", "Wits", {}, 5),
    ("exalted", "Wits* 2", "Wits", {}, 4),
    ("exalted", "Lore 2", "Lore", {}, 3),
    ("exalted", "Lore* 2", "Lore", {}, 2),
    ("exalted", "Lore* 0", "Lore", {}, 1),
    ("exalted", "", "Valor", {}, 3),
    ("exalted", "", "Willpower", {}, 7),
    ("exalted", "", "Essence", {}, 8),
    ("exalted", "", "Ox-Body Technique", {}, 5),
    ("exalted", "", "Ox-Body Technique", {"favor": "favored"}, 4),
    ("exalted", "", "Ox-Body Technique", {"favor": "non-type"}, 7),
    ("exalted", "Occult 3", "Stormwind Rider", {}, 5),
    ("exalted", "Occult 3", "Stormwind Rider", {"favor": "favored"}, 5),
    ("exalted", "Occult* 3", "Stormwind Rider", {}, 4),
    ("scion", "Wits* 2", "Wits", {}, 5),
    ("scion", "", "Epic Wits", {}, 4),
    ("scion", "", "Epic Wits", {"favor": "favored"}, 3),
    ("scion", "Art 2", "Art", {}, 3),
    ("scion", "Art* 2", "Art", {}, 2),
    ("scion", "Duty 2", "Duty", {}, 4),
    ("scion", "", "Willpower", {}, 7),
    ("scion", "", "Legend", {}, 8),
    ("scion", "", "Ariadne's Thread", {"category": "spell", "rating": 2}, 7),
    ("scion", "", "Ariadne's Thread", {"category": "spell", "rating": 2, "favor": "favored"}, 6),
    ("scion", "Sun 1", "Sun", {}, 6),
    ("scion", "Sun* 1", "Sun", {}, 5),
    ("scion", "", "Heku", {"favor": "pantheon"}, 4),
]


@pytest.mark.parametrize(("system", "sheet", "trait", "options", "needed"), ROWS)
def test_successes_needed(system, sheet, trait, options, needed):
    assert f"needs {needed} succ" in str(
        Play(system).add(traits=sheet).terms("advance", trait=trait, **options).text
    )


@pytest.mark.parametrize(
    ("system", "trait", "options", "price"),
    [
        ("wod", "Brawl (Grappling)", {}, 3),
        ("wod", "Quicken Sight", {"category": "compound-power", "price": 8}, 8),
        ("exalted", "Melee (Swords)", {}, 3),
        ("exalted", "Storm of Cuts", {"category": "combo", "price": 4}, 4),
        ("scion", "Art (Oils)", {}, 3),
        ("scion", "Holy Bound", {}, 5),
    ],
)
def test_prices(system, trait, options, price):
    play = Play(system).add(bp=10)
    play.do("buy", trait=trait, **options)
    assert (play.sheet().pool("bp"), play.rating(trait)) == (10 - price, 1)


@pytest.mark.parametrize(
    ("options", "bp", "bet", "left", "waits"),
    [
        ({}, 3, None, 3, True),
        ({"failure": "cost"}, 3, None, 1, False),
        ({"failure": "cost"}, 1, None, 0, False),
        ({"failure": "cost"}, 5, 0, 3, False),
        ({"failure": "cost"}, 0, None, 0, True),
        ({"failure": "cost", "failure_cost": 0}, 3, None, 3, True),
        ({"failure": "all"}, 3, None, 0, False),
        ({"failure": "all"}, 5, 2, 3, False),
        ({"failure": "all"}, 5, 0, 5, True),
    ],
)
def test_failure_rules(options, bp, bet, left, waits):
    play = Play("wod").add(bp=bp).set(**options)
    play.do("advance", trait="Brawl", bet=bet, dice=[1] * (1 + (bp if bet is None else bet)))
    assert play.sheet().pool("bp") == left
    if waits:
        with pytest.raises(Refusal, match="must wait"):
            play.terms("advance", trait="Drive")
        play.do("session start", by=GM)
    assert play.terms("advance", trait="Drive").needs_approval


@pytest.mark.parametrize(
    ("system", "bp", "automatic"),
    [("wod", 6, False), ("wod", 7, True), ("scion", 5, False), ("scion", 6, True)],
)
def test_the_automatic_success_needs_as_many_dice_as_the_target(system, bp, automatic):
    play = Play(system).add(bp=bp).set(auto_success="on")
    play.do("advance", trait="Brawl", dice=[1] * (bp + 1))
    assert play.rating("Brawl") == automatic


@pytest.mark.parametrize(
    ("system", "sheet", "action", "options", "words"),
    [
        ("wod", "Brawl 5", "advance", {"trait": "Brawl"}, "cap of 5"),
        ("wod", "Brawl 6, Wyrd 6", "advance", {"trait": "Brawl"}, "cap of 6"),
        ("wod", "Morality 10", "advance", {"trait": "Morality"}, "cap of 10"),
        ("wod", "Gnosis 10", "advance", {"trait": "Gnosis"}, "cap of 10"),
        ("wod", "Resolve 3", "advance", {"trait": "Willpower"}, "cap of 4"),
        ("wod", "", "advance", {"trait": "Brawl", "bet": 4}, "has 3 BP"),
        ("wod", "", "advance", {"trait": "Brawl", "bet": -1}, "Bet from 0 to 3"),
        ("wod", "Brawl 2", "advance", {"trait": "Brawl", "rating": 2}, "already 2"),
        ("wod", "Brawl 2", "advance", {"trait": "Brawl", "category": "merit"}, "category `skill`"),
        ("wod", "Auspex 1", "advance", {"trait": "Auspex", "favor": "favored"}, "is normal, not favored"),
        ("wod", "", "advance", {"trait": "Brwal"}, "Did you mean Brawl"),
        ("wod", "", "advance", {"trait": "Rote", "category": "compound-power"}, "Give the `rating`"),
        ("wod", "", "advance", {"trait": "Grappling", "category": "specialty"}, "Name a specialty"),
        ("wod", "", "buy", {"trait": "Brawl"}, "Use `/advance`"),
        ("wod", "", "buy", {"trait": "Rote", "category": "compound-power"}, "give its `price`"),
        ("wod", "", "buy", {"trait": "Brawl (Holds)", "price": 1}, "fixed price of 3"),
        ("exalted", "Melee 7, Essence 7", "advance", {"trait": "Melee"}, "cap of 7"),
        ("exalted", "Ox-Body Technique", "advance", {"trait": "Ox-Body Technique"}, "learned once"),
        ("exalted", "", "advance", {"trait": "Melee (Swords)"}, "Use `/buy`"),
        ("exalted", "", "advance", {"trait": "Manse"}, "neither rolled nor bought"),
        ("exalted", "War (A), War (B), War (C)", "buy", {"trait": "War (D)"}, "3 specialties at most"),
        ("scion", "Melee 5, Legend 9", "advance", {"trait": "Melee"}, "cap of 5"),
        ("scion", "Legend 12", "advance", {"trait": "Legend"}, "cap of 12"),
        ("scion", "Wits 4, Epic Wits 1", "advance", {"trait": "Epic Wits"}, "cap of 1"),
        ("scion", "Wits 2, Legend 6, Epic Wits 2", "advance", {"trait": "Epic Wits"}, "cap of 2"),
        ("scion", "Duty 1, Order 1, Piety 1, Valor 1", "advance", {"trait": "Courage"}, "at most 4"),
        ("scion", "", "buy", {"trait": "Holy Bound"}, "2 missing"),
        ("scion", "", "roll", {"what": "Melee"}, "nothing to roll"),
        ("wod", "", "roll", {"what": "201"}, "200 at most"),
    ],
)
def test_refusals(system, sheet, action, options, words):
    with pytest.raises(Refusal, match=words):
        Play(system).add(traits=sheet, bp=3).terms(action, **options)


def test_bets_can_be_turned_off():
    with pytest.raises(Refusal, match="Bets are off"):
        Play("wod").add(bp=3).set(bets="off").terms("advance", trait="Brawl", bet=1)


def test_willpower_follows_its_attributes_and_keeps_lost_dots():
    play = Play("wod").add(traits="Resolve 2, Composure 3, Willpower 4", bp=4)
    play.do("advance", trait="Resolve", dice=[8] * 5)
    assert play.rating("Willpower") == 5
    play.do("character edit", by=GM, character="Cujo", traits="Composure 1")
    assert play.rating("Willpower") == 3


def test_only_a_gm_passes_a_cap():
    play = Play("wod").add()
    with pytest.raises(Refusal, match="cap of 5"):
        play.terms("character set", trait="Brawl", rating=6)
    play.do("character edit", traits="Brawl 6, Blood Potency 6")
    play.do("character set", by=GM, character="Cujo", trait="Drive", rating=9)
    assert (play.rating("Brawl"), play.rating("Drive")) == (6, 9)


@pytest.mark.parametrize(
    ("system", "starts"),
    [
        ("wod", {"Wits": 1, "Brawl": 0, "Morality": 7, "Willpower": 2}),
        ("exalted", {"Wits": 1, "Valor": 1, "Essence": 2, "Willpower": 5}),
        ("scion", {"Wits": 1, "Legend": 2, "Willpower": 5}),
    ],
)
def test_a_new_sheet(system, starts):
    play = Play(system).add()
    assert {name: play.rating(name) for name in starts} == starts


@pytest.mark.parametrize(
    ("system", "what", "modifier", "dice", "verdict"),
    [
        ("wod", "Wits + Brawl", 1, [8, 1, 1, 1], "Success"),
        ("wod", "wits+brawl-1", 0, [1, 1], "Failure"),
        ("wod", "4", 0, [8, 8, 9, 10, 8], "Exceptional success"),
        ("wod", "Wits", -3, [9], "Failure"),
        ("wod", "0", 0, [10], "Success"),
        ("wod", "-2", 0, [1], "Dramatic failure"),
        ("exalted", "2", 0, [1, 6], "Botch"),
        ("scion", "2", 0, [1, 7], "Success"),
        ("scion", "2", 0, [2, 6], "Failure"),
    ],
)
def test_play_rolls(system, what, modifier, dice, verdict):
    play = Play(system).add(traits="" if system == "exalted" else "Brawl 2")
    outcome = play.do("roll", what=what, modifier=modifier, dice=dice)
    assert outcome.text.title.startswith(f"{verdict}:") and not outcome.changes
