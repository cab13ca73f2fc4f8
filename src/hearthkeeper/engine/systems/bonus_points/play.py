"""Dice pools in play."""

from fractions import Fraction

from ... import limits
from ...draft import Draft
from ...odds import percent
from ...refusal import Refusal
from ...terms import Scene, Terms
from ...typed import parse_sum, parse_whole
from ...words import count, text
from .pool import pool_dice

EXCEPTIONAL = 5


def roll(scene: Scene, what: str, modifier: int = 0, difficulty: str = "1") -> Terms:
    who, d10s = scene.maybe_who, pool_dice(scene.table.game.book)
    pool, needed = parse_sum(scene.table, who, what, modifier), parse_whole(difficulty)
    if needed is None or not 1 <= needed <= limits.DICE:
        raise Refusal(f"Here `difficulty` is the successes needed: a number from 1 to {limits.DICE}.")
    if pool.total > limits.DICE:
        raise Refusal(
            f"That is {pool.total} dice, and a roll takes {limits.DICE} at most. Use a smaller pool."
        )
    if pool.total < 1 and not d10s.tens_again:
        raise Refusal(f"That leaves {pool.total} dice, so there is nothing to roll. Use a pool of 1 or more.")
    chance_die = pool.total < 1
    odds = percent(Fraction(needed == 1, 10) if chance_die else d10s.chance(pool.total, needed))
    dice = "A chance die" if chance_die else count(pool.total, "die", "dice")
    stakes = f"{dice} · needs {count(needed, 'success', 'successes')} · {odds}"

    def settle(draft: Draft) -> str:
        draft.say(stakes)
        if chance_die:
            face = draft.roll(10)
            draft.say(f"🎲 {face}{'✓' if face == 10 else ''}")
            successes, failure = int(face == 10), "Dramatic failure" if face == 1 else "Failure"
        else:
            faces = d10s.roll(draft, pool.total)
            successes = sum(map(d10s.worth, faces))
            failure = "Botch" if not d10s.tens_again and not successes and 1 in faces else "Failure"
        success = "Exceptional success" if d10s.tens_again and successes >= EXCEPTIONAL else "Success"
        draft.say(count(successes, "success", "successes"))
        return f"{success if successes >= needed else failure}: {scene.roller} rolls {pool.words}"

    return Terms(scene, text(f"{scene.roller} asks to roll {pool.words}", [stakes]), settle, about=pool.slots)
