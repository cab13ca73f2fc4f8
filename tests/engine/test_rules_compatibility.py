"""A file that 1.1.0 took is still taken, and its own names keep their meaning whatever we add."""

import tomllib
from dataclasses import replace

import pytest
import tomli_w

from hearthkeeper.engine import Game, Refusal, Table
from hearthkeeper.engine.actions.adoption import rules_file
from hearthkeeper.engine.actions.options import TABLE_OPTIONS
from hearthkeeper.engine.ruleset.document import merged
from hearthkeeper.engine.ruleset.fields import KEY, LATER_WORDS, Reads
from hearthkeeper.engine.ruleset.first_release import game_as_released, reserved_names_in
from hearthkeeper.engine.ruleset.format import Ruleset
from hearthkeeper.engine.ruleset.sheet_format import Option
from hearthkeeper.engine.ruleset.walking import keys_of, tables_in
from hearthkeeper.engine.systems import GAMES, LIBRARY
from tests.play import Play

ADDITIONS = """
categories.feat.names = ["Grappler", "Hardy"]
categories.boon.names = ["Vigor"]
values.stamina.formula = "total(class) * Hardy + Vigor"
tracks.hardy = { of = "Hardy", at = [1], gives = { "Hit Points" = "stamina" } }
"""
RELEASED = game_as_released("dnd5e")
LATER = replace(LIBRARY, documents={"dnd5e": merged(RELEASED, tomllib.loads(ADDITIONS))}).game("dnd5e")
AS_RELEASED = replace(LIBRARY, documents={"dnd5e": RELEASED}).game("dnd5e")
EXTENDS = 'name = "Ours"\nextends = "dnd5e"\n'


def rules_under(game, text):
    return game.under(game.checked(text)).book.model_dump()


@pytest.mark.parametrize(
    "text",
    [
        '[categories.talent]\nnames = ["Hardy"]',
        '[categories.feat]\nnames = ["Alert"]',
        "[categories]\nfeat = false",
        '[categories.boon]\nnames = ["Luck"]',
        '[categories.talent]\nnames = ["Stamina"]\ncap = "Stamina + 1"',
        '[values.stamina]\nlabel = "Stamina"\nformula = 3',
        '[tracks.hardy]\nof = "Fighter"\nat = [3]\nsays = "is hardy."',
        '[categories.feat]\nnames = ["Hardy"]\n[values.extra]\nlabel = "Extra"\nformula = "Hardy * 2"',
    ],
)
def test_a_file_means_what_it_did_after_its_game_gains_names(text):
    assert rules_under(LATER, EXTENDS + text) == rules_under(AS_RELEASED, EXTENDS + text)
    [warning] = LATER.warnings(LATER.checked(EXTENDS + text))
    assert "1.1.0" in warning


@pytest.mark.parametrize(
    "text",
    [
        '[categories.talent]\nnames = ["Tough"]',
        '[categories.feat]\nnames = ["Alert"]',
        "[categories]\nfeat = false",
        '[categories.bonus]\nnames = ["Inspiration", "Renown"]',
    ],
)
def test_so_does_a_file_that_extends_todays_dungeons_and_dragons(text):
    assert rules_under(GAMES["dnd5e"], EXTENDS + text) == rules_under(AS_RELEASED, EXTENDS + text)


def test_an_older_export_is_not_mixed_with_what_its_game_has_gained():
    export = rules_file(Table(AS_RELEASED)).replace('"Grappler",', '"Grappler", "Hardy",')
    assert rules_under(LATER, export) == rules_under(AS_RELEASED, export)


@pytest.mark.parametrize("text", ["", '[categories.feat]\nnames = ["Grappler", "Hardy", "Alert"]'])
def test_a_file_that_fits_gets_what_its_game_has_gained(text):
    assert "hardy" in rules_under(LATER, EXTENDS + text)["tracks"]
    assert LATER.warnings(LATER.checked(EXTENDS + text)) == []


def test_an_export_may_change_what_its_game_has_gained():
    edited = LATER.checked(rules_file(Table(LATER)).replace("* Hardy", "* 2 * Hardy"))
    assert LATER.warnings(edited) == []


@pytest.mark.parametrize("system", [key for key in GAMES if game_as_released(key)])
def test_a_game_as_1_1_0_exported_it_is_adopted_and_exported_again(system):
    play = Play(system).adopt(tomli_w.dumps({"extends": system, **game_as_released(system)}))
    assert rules_under(play.table.game, rules_file(play.table)) == play.table.rules.model_dump()


def test_a_files_own_option_wins_over_one_that_we_add(monkeypatch):
    monkeypatch.setitem(TABLE_OPTIONS, "language", Option(default="en", values=("en", "fr")))
    play = Play("custom").adopt('name = "Tongues"\n[options.language]\ndefault = 2')
    assert play.table.option("language") == "2"
    assert play.set(language=5).table.option("language") == "5"
    assert Game(GAMES["custom"].book).options["language"].default == "en"


@pytest.mark.parametrize("system", GAMES)
def test_no_track_can_have_the_name_of_a_mark(system):
    """Either 1.1.0 reserved it, or it is no key that a file can write."""
    own = {"doctor-who": ("grew", "swaps"), "dwindle": ("seats", "seated", "endeavor", "income")}
    for name in GAMES[system].marks.keys() - GAMES[system].book.tracks.keys():
        rules = Ruleset.model_construct(tracks={name: None})
        assert list(reserved_names_in(rules, own.get(system, ()))) or not KEY.fullmatch(name), name


@pytest.mark.parametrize("table", ["[options.pings]", '[pools.xp]\n[tracks.wait]\nof = "xp"\nprice = 5'])
def test_what_1_1_0_reserved_is_still_refused(table):
    with pytest.raises(Refusal, match="a name that I use myself"):
        GAMES["custom"].checked(f'name = "X"\n{table}')


def words_in(hint):
    if isinstance(hint, Reads):
        return set(hint.words) - LATER_WORDS
    inner = (*getattr(hint, "__args__", ()), *getattr(hint, "__metadata__", ()))
    return set().union(*map(words_in, inner))


def test_no_formula_has_gained_a_word():
    """A formula's words hide a file's names, so any new one must be among `LATER_WORDS`, which don't."""
    cost = {"new", "current", "rating", "skill"}
    roll = {"success", "face", "target", "rating", "edge", "difficulty", "total", "margin"}
    roll |= {"successes", "ones", "dice"}
    earn = {"total", "margin", "level"}
    check = {*cost, "cost"}
    released = {
        **dict.fromkeys(("Ruleset", "Category", "TraitRule", "Spend", "Need", "Track"), cost),
        **dict.fromkeys(("TraitSet", "CheckNeed", "Choice"), cost),
        **dict.fromkeys(("Practice", "Variant"), check),
        "Counter": {*cost, *roll},
        "EarnNeed": {"level"},
        "Pool": {"reward", "players"},  # only in `gm_reward`, which is new
        **dict.fromkeys(("Develop", "Extra", "Lesson"), check),
        **dict.fromkeys(("PlayRoll", "RollResult"), roll),
        **dict.fromkeys(("Earn", "EarnResult"), earn),
        "Ticks": {*roll, "current"},
        "Stake": {"stake", "dice"},
        # No file of 1.1.0 has these tables, so their words hide nothing.
        "SecondChance": roll,
        "Threshold": {"current", "new", "lost", "gained", "lost_in_session", "session_start"},
    }
    for kind in {type(table) for game in GAMES.values() for _, table in tables_in(game.book)}:
        assert set().union(*map(words_in, keys_of(kind).values())) == released.get(kind.__name__, set())


def test_a_files_own_dice_are_not_mixed_with_those_that_the_game_has_gained():
    play = Play("v5").adopt('name = "Ours"\nextends = "v5"\ndice.target = 8\nroll.kind = "pool"')
    assert not (play.table.rules.dice.pairs or play.table.rules.roll.marked)
