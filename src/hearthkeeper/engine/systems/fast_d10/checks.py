"""Checks against a difficulty, and opposed rolls."""

from dataclasses import replace

from ...basics import limits
from ...basics.names import did_you_mean, loose, quote
from ...basics.refusal import Refusal
from ...basics.words import capital, count, text
from ...dice.chance import percent
from ...dice.open_ended import chance_to_beat, chance_to_reach, throw
from ...dice.plain import is_bare
from ...play.draft import Draft
from ...play.terms import Scene, Terms
from ...play.typed import parse_sum, parse_whole
from ...ruleset.book import load_book
from ...state.sheet import Sheet

BOOK = load_book(__name__.rpartition(".")[0], "fast_d10.toml")
DIFFICULTIES: dict[str, int] = BOOK.rules["difficulties"]


def _difficulty(typed: str) -> tuple[int, str]:
    for name, number in DIFFICULTIES.items():
        if loose(typed) in map(loose, (name, *BOOK.rules["also_called"].get(name, ()))):
            return number, f"{name} ({number})"
    given = parse_whole(typed)
    if given is None or abs(given) > limits.NUMBER:
        near = did_you_mean(typed, DIFFICULTIES)
        raise Refusal(
            f"{quote(typed)} is not a difficulty.{near} Give a number like `12`, or a name like `Fair`."
        )
    return given, str(given)


def other_side(scene: Scene, option: str, name: str | None, numbers: str | None) -> tuple[Sheet | None, str]:
    """A character in play other than the roller; or an NPC, who needs no sheet when their value is
    a number."""
    if not name:
        return None, "the opponent"
    table = scene.table
    if numbers is not None and is_bare(numbers):
        who, name = scene.other_or_npc(option, name, by_word=False)
    elif option in scene.request.pinned or table.lookup(name):
        who = scene.other(option, name)
    else:
        near = did_you_mean(name, (who.name for who in table.characters))
        raise Refusal(
            f"No character here is called {quote(name)}.{near} For an NPC, give their value as a number."
        )
    if who and who.owner == scene.request.character:
        raise Refusal(f"{who.name} can't be both sides. Name someone else in `{option}`.")
    return who, who.name if who else name


def on_anothers_word(terms: Terms, other: Sheet | None, overridden: bool) -> Terms:
    """Numbers given for someone else's character wait for a GM, even where play rolls are free."""
    request = terms.scene.request
    if not (other and overridden) or request.by_gm or other.player == request.by:
        return terms
    flag = f"⚠ {other.name}'s numbers are the roller's word, not the sheet's."
    return replace(terms, waits=True, text=replace(terms.text, lines=(*terms.text.lines, flag)))


def check(scene: Scene, value: str, difficulty: str) -> Terms:
    table = scene.table
    own, (target, label) = parse_sum(table, scene.who_if_any, value), _difficulty(difficulty)
    needs = target - own.total
    stakes = f"{own.total} + d10 against {label} · needs {max(2, needs)} · {percent(chance_to_reach(needs))}"
    first_level = DIFFICULTIES["Fair"] if table.option("successes_from") == "fair" else target
    counting = f"Successes count from Fair ({first_level})." if first_level != target else ""

    def settle(draft: Draft) -> str:
        result = throw(draft.roll, own.total)
        draft.say(stakes, str(result))
        if result.botch or result.total < target:
            return f"{'Botch' if result.botch else 'Failure'}: {scene.roller} checks {own.words}"
        successes = max(1, (result.total - first_level) // 2 + 1)
        return f"{count(successes, 'success', 'successes')}: {scene.roller} checks {own.words}"

    return Terms(
        scene, text(f"{scene.roller} asks to check {own.words}", [stakes, counting]), settle, about=own.slots
    )


def opposed(scene: Scene, value: str, against: str, opponent: str | None = None) -> Terms:
    table, name = scene.table, scene.roller
    rival, rival_name = other_side(scene, "opponent", opponent, against)
    own, theirs = parse_sum(table, scene.who_if_any, value), parse_sum(table, rival, against)
    odds = percent(chance_to_beat(own.total - theirs.total))
    stakes = f"{own.words} against {theirs.words} · {odds} to win · a tie goes to {rival_name}"

    def settle(draft: Draft) -> str:
        first, second = throw(draft.roll, own.total), throw(draft.roll, theirs.total)
        draft.say(stakes, f"{name}: {first}", f"{capital(rival_name)}: {second}")
        return f"{name} {'beats' if first.beats(second) else 'loses to'} {rival_name}"

    words = text(f"{name} asks to roll against {rival_name}", [stakes])
    from_sheet = sum(rival.rating(slot.key) for slot in theirs.slots) if rival else 0
    terms = Terms(scene, words, settle, about=[*own.slots, *theirs.slots])
    return on_anothers_word(terms, rival, not theirs.slots or theirs.total != from_sheet)
