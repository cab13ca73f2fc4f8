"""Plain dice, in any game. They change nothing."""

from dataclasses import replace

from ...basics import limits
from ...basics.messages import joined, msg
from ...basics.refusal import Refusal
from ...basics.words import text
from ...dice.chance import percent
from ...dice.plain import parse_plain
from ...play.draft import Draft
from ...play.terms import ActionContext, Terms
from ...play.typed import parse_whole
from ..phrases import verdict
from .results import card_title, result_title


def roll(
    context: ActionContext, what: str, modifier: int = 0, difficulty: str | None = None, edge: int = 0
) -> Terms:
    dice = parse_plain(what, modifier)
    needed = parse_whole(difficulty) if difficulty else None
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
    lowest, highest = dice.range
    stakes: str = msg("From {lowest} to {highest}", lowest=lowest, highest=highest)
    if needed is not None:
        needs = msg("needs {needs} · {chance}", needs=needed, chance=percent(dice.chance(needed)))
        stakes = joined(" · ", [stakes, needs])

    def settle(draft: Draft) -> str:
        total, faces = dice.roll(draft.roll)
        result = msg("{total}", total=total)
        if needed is not None:
            draft.say(stakes)
            result = msg("{verdict}, {total}", verdict=verdict(total >= needed), total=total)
        if faces == str(total):
            draft.say(msg("🎲 {faces}", faces=faces))
        else:
            draft.say(msg("🎲 {faces} = {total}", faces=faces, total=total))
        return result_title(context, result, str(dice))

    return Terms(context, text(card_title(context, str(dice)), [stakes]), settle)
