"""Play rolls, and the setbacks that they find."""

import re

from ...basics.names import clean, quote
from ...basics.refusal import Refusal
from ...basics.words import choices, text
from ...dice.chance import percent
from ...dice.plain import has_dice
from ...dice.sums import chance_of_a_one
from ...mechanics import rolls
from ...mechanics.earn import pay
from ...mechanics.rolls.results import is_unwitnessed
from ...play.draft import Draft
from ...play.request import Request
from ...play.terms import Scene, Terms
from ...state.sheet import Sheet
from .seats import narrator_of

MOST_DICE = 12
SIZES = (4, 6, 8, 10, 12)
_DICE = re.compile(r"([0-9]{0,3})d([0-9]{1,3})")


def _own_dice(typed: str) -> list[tuple[int, int]]:
    """Each group's number and size; nothing unless all of it is this game's dice."""
    groups = [_DICE.fullmatch(word) for word in re.sub("[+,]", " ", clean(typed).lower()).split()]
    dice = [(int(group[1] or 1), int(group[2])) for group in groups if group]
    return (
        dice if len(dice) == len(groups) and all(number and sides in SIZES for number, sides in dice) else []
    )


def parse_dice(typed: str) -> list[int]:
    """`2d6 1d8` as the sides of each die."""
    if not (dice := _own_dice(typed)):
        kinds = choices(f"d{sides}" for sides in SIZES)
        raise Refusal(f"I can't read {quote(typed)} as dice. Write them like `2d6 1d8`, using {kinds}.")
    if (total := sum(number for number, _ in dice)) > MOST_DICE:
        raise Refusal(f"That is {total} dice, and a roll takes {MOST_DICE} at most.")
    return [sides for number, sides in dice for _ in range(number)]


def _reward(who: Sheet, narrator: Sheet | None) -> str:
    return (
        f"{narrator.name}'s player narrates it, and both get 1 XP." if narrator else f"{who.name} gets 1 XP."
    )


def _pay(draft: Draft, who: Sheet, narrator: Sheet | None) -> None:
    draft.say(
        *(f"{paid.name}: {line}" for paid in (who, narrator) if paid for line in pay(draft, paid, {"xp": 1}))
    )
    also = f", and {narrator.name} +1 XP for narrating it" if narrator else ""
    draft.highlight("award", f"{who.name}: +1 XP for a setback{also}")


def roll(scene: Scene, what: str, modifier: int = 0, difficulty: str | None = None, edge: int = 0) -> Terms:
    table, who, request = scene.table, scene.who_if_any, scene.request
    if not _own_dice(what) and (has_dice(what) or table.rules.roll.kind != "plain"):
        return rolls.roll(scene, what, modifier, difficulty, edge)
    dice, narrator = parse_dice(what), narrator_of(table, who) if who else None
    if modifier or difficulty or edge:
        raise Refusal(
            "These dice are read one by one, so leave `modifier`, `difficulty` and `edge` out. "
            "`2d6+1` adds up."
        )
    label = " ".join(f"{dice.count(sides)}d{sides}" for sides in dict.fromkeys(dice))
    stakes = f"Chance of a setback (any 1): {percent(chance_of_a_one(dice))}"

    def settle(draft: Draft) -> str:
        faces = [draft.roll(sides) for sides in dice]
        marked = [(sides, "1⚠" if face == 1 else str(face)) for sides, face in zip(dice, faces, strict=True)]
        shown = " · ".join(
            f"d{die}: {'  '.join(f for sides, f in marked if sides == die)}" for die in dict.fromkeys(dice)
        )
        draft.say(stakes, f"🎲 {shown}")
        if 1 not in faces:
            return f"No setback: {scene.roller} rolls {label}"
        if who:
            draft.say(_reward(who, narrator))
            if is_unwitnessed(scene):
                draft.say("The XP waits for a GM, on the next card.")
                pinned = {"narrator": narrator.owner if narrator else None}
                draft.owe(
                    Request(
                        "dwindle setback",
                        request.by,
                        character=who.owner,
                        reason=f"Rolled {shown}",
                        pinned=pinned,
                    )
                )
            else:
                _pay(draft, who, narrator)
        return f"Setback: {scene.roller} rolls {label}"

    prize = f"On a setback: {_reward(who, narrator)}" if who else ""
    return Terms(scene, text(f"{scene.roller} asks to roll {label}", [stakes, prize]), settle)


def setback(scene: Scene, narrator: str | None = None) -> Terms:
    """Whoever was named when it happened is paid, even if they have since left the table."""
    table, who = scene.table, scene.who
    owner = scene.pin(
        "narrator",
        lambda: getattr(
            scene.other("named", narrator) if narrator else narrator_of(table, who), "owner", None
        ),
    )
    teller = table.numbered(owner) if owner else None
    if teller and teller.player == who.player:
        raise Refusal("Another player narrates a setback. Name their character, or leave `narrator` out.")

    def settle(draft: Draft) -> str:
        draft.say(_reward(who, teller))
        _pay(draft, who, teller)
        return f"A setback for {who.name}"

    return Terms(scene, text(f"{who.name} asks for the XP of a setback", [_reward(who, teller)]), settle)
