"""Plain dice, in any game. They change nothing."""

from dataclasses import replace

from ...basics import limits
from ...basics.refusal import Refusal
from ...basics.words import text
from ...dice.chance import percent
from ...dice.plain import parse_plain
from ...play.draft import Draft
from ...play.terms import Scene, Terms
from ...play.typed import parse_whole


def roll(scene: Scene, what: str, modifier: int = 0, difficulty: str | None = None, edge: int = 0) -> Terms:
    dice, needed = parse_plain(what, modifier), parse_whole(difficulty) if difficulty else None
    if not dice.groups:
        raise Refusal("That has no dice in it. Write them like `1d20+5`, `1d8+1d4` or `4d6kh3`.")
    if difficulty and (needed is None or abs(needed) > limits.POOL):
        raise Refusal("With plain dice, `difficulty` is the total to reach, such as `15`.")
    if edge:
        first = dice.groups[0]
        if first.dice > 1 or abs(edge) > 10:
            raise Refusal(
                "`edge` adds up to 10 dice to a single die, as in `1d20+5`. For more dice, write `4d6kh3`."
            )
        dice = replace(dice, groups=(replace(first, dice=1 + abs(edge), highest=edge > 0), *dice.groups[1:]))
    stakes = "From {} to {}".format(*dice.range)
    if needed is not None:
        stakes += f" · needs {needed} · {percent(dice.chance(needed))}"

    def settle(draft: Draft) -> str:
        total, faces = dice.roll(draft.roll)
        draft.say("" if needed is None else stakes, f"🎲 {faces}{f' = {total}' * (faces != str(total))}")
        verdict = "" if needed is None else f"{'Success' if total >= needed else 'Failure'}, "
        return f"{verdict}{total}: {scene.roller} rolls {dice}"

    return Terms(scene, text(f"{scene.roller} asks to roll {dice}", [stakes]), settle)
