"""Whatever is typed gives a value or a refusal, never another error."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearthkeeper.engine import Refusal
from hearthkeeper.engine.book import COST_WORDS
from hearthkeeper.engine.formula import parse_formula
from hearthkeeper.engine.names import clean, fold
from hearthkeeper.engine.systems import GAMES
from hearthkeeper.engine.typed import parse_rating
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


@given(TYPED)
def test_any_formula(typed):
    with suppress(Refusal):
        formula = parse_formula(typed, COST_WORDS)
        assert isinstance(formula.value(dict.fromkeys(COST_WORDS, 0)), int)
        assert parse_formula(formula.source, COST_WORDS) == formula


@given(st.text())
def test_cleaning_and_folding_settle(typed):
    assert clean(clean(typed)) == clean(typed) and fold(clean(typed)) == fold(typed)


@pytest.mark.parametrize(
    ("typed", "value"),
    [("new+1", 4), ("NEW × 2", 6), ("2+new*2", 8), ("(new+1)*2", 8), ("new/2", 2), ("9-2-1", 6), ("4", 4)],
)
def test_formula_values(typed, value):
    assert parse_formula(typed, COST_WORDS).value({"new": 3}) == value


@pytest.mark.parametrize(
    "typed", ["", "new**9", "new/0", "4/new", "1 2", "old", "len('x')", "new+", "(new", "1.5"]
)
def test_formulas_are_not_code(typed):
    with pytest.raises(Refusal, match="as a formula"):
        parse_formula(typed, COST_WORDS)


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
    assert len(book.listed) == sum(len(category.names) for category in book.categories.values())
    assert Play(system).add(traits=book.example).sheet().traits != book.new_sheet
