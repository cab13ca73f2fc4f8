"""Checks against a difficulty, and opposed rolls."""

from ... import limits
from ...book import load_book
from ...draft import Draft
from ...names import checked_name, did_you_mean, fold, quote
from ...odds import percent
from ...refusal import Refusal
from ...sheet import Sheet
from ...table import Table
from ...terms import Scene, Terms
from ...typed import parse_sum, parse_whole
from ...words import capital, count, text
from .die import chance_to_beat, chance_to_reach, throw

BOOK = load_book(__name__.rpartition(".")[0], "fast_d10.toml")
DIFFICULTIES: dict[str, int] = BOOK.rules["difficulties"]


def _difficulty(typed: str) -> tuple[int, str]:
    for name, number in DIFFICULTIES.items():
        if fold(typed).replace("-", "") == fold(name):
            return number, f"{name} ({number})"
    given = parse_whole(typed)
    if given is None or abs(given) > limits.POINTS:
        near = did_you_mean(typed, DIFFICULTIES)
        raise Refusal(
            f"{quote(typed)} is not a difficulty.{near} Give a number like `12`, or a name like `Fair`."
        )
    return given, str(given)


def other_side(table: Table, name: str | None, numbers: str | None) -> tuple[Sheet | None, str]:
    """A character; or an NPC, who needs no sheet when their value is a plain number."""
    if not name:
        return None, "the opponent"
    if table.lookup(name) is None and numbers is not None and parse_whole(numbers) is not None:
        return None, checked_name(name, "opponent")
    if table.lookup(name) is None:
        near = did_you_mean(name, (who.name for who in table.characters))
        raise Refusal(
            f"No character here is called {quote(name)}.{near} For an NPC, give their value as a number."
        )
    who = table.character(name)
    return who, who.name


def check(scene: Scene, value: str, difficulty: str) -> Terms:
    table = scene.table
    own, (target, label) = parse_sum(table, scene.maybe_who, value), _difficulty(difficulty)
    needs = target - own.total
    stakes = f"{own.total} + d10 against {label} · needs {max(2, needs)} · {percent(chance_to_reach(needs))}"
    first_level = DIFFICULTIES["Fair"] if table.option("successes_from") == "fair" else target

    def settle(draft: Draft) -> str:
        result = throw(draft, own.total)
        draft.say(stakes, str(result))
        if result.botch or result.total < target:
            return f"{'Botch' if result.botch else 'Failure'}: {scene.roller} checks {own.words}"
        successes = max(1, (result.total - first_level) // 2 + 1)
        return f"{count(successes, 'success', 'successes')}: {scene.roller} checks {own.words}"

    return Terms(scene, text(f"{scene.roller} asks to check {own.words}", [stakes]), settle, about=own.slots)


def opposed(scene: Scene, value: str, against: str, opponent: str | None = None) -> Terms:
    table, name = scene.table, scene.roller
    rival, rival_name = other_side(table, opponent, against)
    own, theirs = parse_sum(table, scene.maybe_who, value), parse_sum(table, rival, against)
    odds = percent(chance_to_beat(own.total - theirs.total))
    stakes = f"{own.words} against {theirs.words} · {odds} to win · a tie goes to {rival_name}"

    def settle(draft: Draft) -> str:
        first, second = throw(draft, own.total), throw(draft, theirs.total)
        draft.say(stakes, f"{name}: {first}", f"{capital(rival_name)}: {second}")
        return f"{name} {'beats' if first.beats(second) else 'loses to'} {rival_name}"

    words = text(f"{name} asks to roll against {rival_name}", [stakes])
    return Terms(scene, words, settle, about=[*own.slots, *theirs.slots])
