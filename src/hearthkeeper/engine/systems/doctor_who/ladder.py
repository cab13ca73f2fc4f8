"""The ladder of results that every 2d6 roll climbs, and the play roll itself."""

from collections import Counter
from fractions import Fraction

from ... import limits
from ...draft import Draft
from ...odds import percent
from ...refusal import Refusal
from ...sheet import Sheet
from ...terms import Scene, Terms
from ...typed import parse_sum, parse_whole
from ...words import text

_FLOORS = {"Fantastic": 9, "Good": 4, "Success": 0, "Failure": -3, "Bad": -8}
RESULTS = (*_FLOORS, "Disastrous")
COUNTED = ("Fantastic", "Disastrous")


def result_of(margin: int) -> str:
    return next((result for result, floor in _FLOORS.items() if margin >= floor), "Disastrous")


def chances(bonus: int, difficulty: int) -> dict[str, Fraction]:
    """The chance of each result of 2d6 + bonus, best first."""
    ways = Counter(result_of(a + b + bonus - difficulty) for a in range(1, 7) for b in range(1, 7))
    return {result: Fraction(ways[result], 36) for result in RESULTS}


def success_chance(bonus: int, difficulty: int) -> Fraction:
    return sum(list(chances(bonus, difficulty).values())[:3], Fraction())


def climb(draft: Draft, bonus: int, difficulty: int) -> tuple[int, str]:
    """Roll, and return the margin with the roll in words."""
    first, second = draft.roll(6), draft.roll(6)
    total = first + second + bonus
    return (
        total - difficulty,
        f"{first} + {second} {'−' if bonus < 0 else '+'} {abs(bonus)} = {total} against {difficulty}",
    )


def counted(who: Sheet, result: str) -> int:
    return sum(row["result"] == result for row in who.marks.get("results", ()))


def roll(scene: Scene, what: str, modifier: int = 0, difficulty: str | None = None) -> Terms:
    who, table = scene.maybe_who, scene.table
    bonus = parse_sum(table, who, what, modifier)
    against = parse_whole(difficulty) if difficulty else table.game.book.rules["usual_difficulty"]
    if against is None or not 0 <= against <= limits.POINTS:
        raise Refusal(f"Here `difficulty` is a number from 0 to {limits.POINTS:,}, such as `12`.")
    stakes = f"2d6 + {bonus.total} against {against} · {percent(success_chance(bonus.total, against))}"

    def settle(draft: Draft) -> str:
        margin, rolled = climb(draft, bonus.total, against)
        result = result_of(margin)
        draft.say(stakes, f"🎲 {rolled}")
        if who and result in COUNTED:
            row = {"result": result, "roll": f"{bonus.words}: {rolled}"}
            draft.mark(who, "results", [*who.marks.get("results", ()), row])
            draft.say(
                f"It counts {'+1' if result == 'Fantastic' else '−1'} toward the next `/growth adventure`."
            )
        return f"{result}: {scene.roller} rolls {bonus.words}"

    each = " · ".join(f"{result} {percent(c)}" for result, c in chances(bonus.total, against).items() if c)
    return Terms(
        scene, text(f"{scene.roller} asks to roll {bonus.words}", [stakes, each]), settle, about=bonus.slots
    )
