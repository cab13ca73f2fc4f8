"""A pool of traits, rolled for successes."""

from fractions import Fraction

from ...basics import limits
from ...basics.refusal import Refusal
from ...basics.words import count, text
from ...dice.chance import percent
from ...play.draft import Draft
from ...play.terms import Scene, Terms
from ...play.typed import parse_sum
from ..stake import pool_dice
from .results import difficulty_of, follow_result, roll_scope, tickable


def roll(scene: Scene, what: str, modifier: int, difficulty: str | None) -> Terms:
    table, dice = scene.table, pool_dice(scene.table)
    pool = parse_sum(table, scene.who_if_any, what, modifier)
    level, needed = difficulty_of(scene, difficulty, "the successes needed", 1, limits.DICE)
    if pool.total > limits.DICE:
        raise Refusal(
            f"That is {pool.total} dice, and a roll takes {limits.DICE} at most. Use a smaller pool."
        )
    chance_die = pool.total < 1
    if chance_die and not table.rules.roll.chance_die:
        raise Refusal(f"That leaves {pool.total} dice, so there is nothing to roll. Use a pool of 1 or more.")
    odds = percent(Fraction(needed == 1, dice.sides) if chance_die else dice.chance(pool.total, needed))
    rolled = "A chance die" if chance_die else count(pool.total, "die", "dice")
    stakes, traits = (
        f"{rolled} · needs {count(needed, 'success', 'successes')} · {odds}",
        tickable(scene, pool.slots),
    )

    def settle(draft: Draft) -> str:
        if chance_die:
            waves = [[draft.roll(dice.sides)]]
            successes = int(waves[0][0] == dice.sides)
            draft.say(stakes, f"🎲 {waves[0][0]}{'✓' * successes}")
        else:
            waves = dice.roll(draft.roll, pool.total)
            successes = dice.successes(waves)
            draft.say(stakes, *dice.shown(waves))
        draft.say(made := count(successes, "success", "successes"))
        scope = roll_scope(
            scene,
            success=int(successes >= needed),
            successes=successes,
            margin=successes - needed,
            target=needed,
            difficulty=level,
            dice=max(0, pool.total),
            ones=sum(wave.count(1) for wave in waves),
        )
        return (
            f"{follow_result(draft, scene, scope, traits, f'{pool.words}: {made}')}: "
            f"{scene.roller} rolls {pool.words}"
        )

    return Terms(scene, text(f"{scene.roller} asks to roll {pool.words}", [stakes]), settle, about=pool.slots)
