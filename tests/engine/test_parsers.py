"""Whatever is typed gives a value or a refusal, never another error."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearthkeeper.engine import Refusal
from hearthkeeper.engine.basics.names import clean, fold
from hearthkeeper.engine.play.scope import Scope
from hearthkeeper.engine.play.typed import parse_rating
from hearthkeeper.engine.ruleset.fields import COST_WORDS
from hearthkeeper.engine.ruleset.formula_checks import typed_formula
from hearthkeeper.engine.systems import GAMES, LIBRARY
from tests.play import GM, Play

PIECES = [
    "Brawl",
    "Dodge",
    "merit:",
    "new",
    "skill",
    "2",
    "10",
    "3.0",
    "52%",
    "●○",
    "d6",
    "²",
    "٣",
    "9" * 30,
    *" ,;:=*+-/()x\n",
]
TYPED = st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
TABLES = {system: Play(system).add() for system in GAMES}


@given(TYPED, st.sampled_from(list(GAMES)))
def test_traits_dice_and_sums(typed, system):
    attempts = [
        ("character edit", {"traits": typed}),
        ("roll", {"what": typed}),
        ("roll", {"what": "3", "difficulty": typed}),
        ("advance", {"trait": typed}),
        ("advance", {"trait": "Odd", "category": typed}),
        ("fast check", {"value": typed, "difficulty": typed}),
        ("growth swap", {"points": 2, "bad_traits": typed}),
        ("research", {"trait": "Odd", "base": typed}),
        ("campaign cost", {"category": typed, "needed": "2"}),
    ]
    for action, options in attempts:
        try:
            words = TABLES[system].terms(action, by=GM, character="Cujo", **options).text.title
        except Refusal as refusal:
            words = str(refusal)
        assert 10 < len(words) < 1500


def parse_formula(typed):
    return typed_formula(GAMES["wod"].book, typed, COST_WORDS, "new*2")


def value_of(formula):
    play = Play("wod").add(traits="Animal Ken 2, Brawl 4, Gnosis 6", bp=7)
    return Scope(play.table, play.sheet(), play.sheet().trait("Animal Ken")).value(formula.source)


TERMS = [
    "new",
    "min(",
    "floor(",
    "if(",
    "pick(",
    "die(",
    "total(",
    "not ",
    " or ",
    "failure",
    "= 'all'",
    "1d6",
    "9" * 15,
    *"0123()+-*/<,",
]


@settings(max_examples=1500)
@given(st.one_of(TYPED, st.lists(st.sampled_from(TERMS), max_size=12).map("".join)))
def test_any_formula(typed):
    with suppress(Refusal):
        formula = parse_formula(typed)
        assert abs(value_of(formula)) <= 10**12
        assert parse_formula(formula.source) == formula


@given(st.text())
def test_cleaning_and_folding_settle(typed):
    assert clean(clean(typed)) == clean(typed) and fold(clean(typed)) == fold(typed)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("new+1", 4),
        ("NEW × 2", 6),
        ("2+new*2", 8),
        ("(new+1)*2", 8),
        ("new/2", 2),
        ("9-2-1", 6),
        ("4", 4),
        ("floor(new/2)", 1),
        ("min(new, 2) + max(1, bp)", 9),
        ("Animal Ken * 10", 20),
        ("power source", 6),
        ("total(skill)", 6),
        ("count(skill)", 2),
        ("pick(new, 5, 10, 20)", 20),
        ("pick(9, 5, 10)", 10),
        ("reached(bp, 3, 7, 8)", 2),
        ("among(new, 3, 4)", 1),
        ("if(failure = 'wait' and not bets, 1, 2)", 2),
        ("(new >= 3) + failure_cost", 3),
        ("-2 + new", 1),
        ("new x2", 6),
    ],
)
def test_formula_values(typed, value):
    assert value_of(parse_formula(typed)) == value


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "new**9",
        "new/0",
        "4/new",
        "1 2",
        "old",
        "len('x')",
        "new+",
        "(new",
        "1.5",
        "1d6",
        "failure",
        "failure = 'maybe'",
        "(" * 60 + "1" + ")" * 60,
        "1+" * 200 + "1",
    ],
)
def test_formulas_are_not_code(typed):
    with pytest.raises(Refusal, match="as a formula"):
        parse_formula(typed)


def test_ratings():
    forms = {"3": 3, "3.0": 3, "3,0": 3, "52%": 52, "52 %": 52, "●●●○○": 3, "○○○○○": 0, "３": 3}
    forms |= dict.fromkeys(["3.5", "-1", "1,000", "1.000", "three", "", "●○●"])
    assert {typed: parse_rating(typed) for typed in forms} == forms


def test_a_trait_list_as_people_type_it():
    typed = (
        "brawl 2, Drive=3; Morality: 5, ANIMALKEN ●●○○○, Auspex* 1, merit: Cab 2, Area 51 1, Wits 3, "
        "Allies (Police, Press) 2"
    )
    traits = Play("wod").add(traits=typed).sheet().traits.values()
    assert {(t.name, t.category, t.rating, t.favor) for t in traits} >= {
        ("Brawl", "skill", 2, "normal"),
        ("Drive", "skill", 3, "normal"),
        ("Morality", "morality", 5, "normal"),
        ("Animal Ken", "skill", 2, "normal"),
        ("Auspex", "power", 1, "favored"),
        ("Cab", "merit", 2, "normal"),
        ("Area 51", "merit", 1, "normal"),
        ("Wits", "attribute", 3, "normal"),
        ("Allies (Police, Press)", "merit", 2, "normal"),
    }


@pytest.mark.parametrize("system", GAMES)
def test_each_book_lists_a_name_once_and_its_example_works(system):
    book = GAMES[system].book
    assert len(book.listed) == sum(len(category.all_names) for category in book.categories.values())
    assert system == "custom" or Play(system).add(traits=book.example).sheet().traits != book.new_sheet
    LIBRARY.verify(GAMES[system].document)
