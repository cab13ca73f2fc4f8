"""Play rolls, the setbacks they find, and the seating that names the narrator."""

import re
from fractions import Fraction
from math import prod

from ...draft import Draft, require_room
from ...names import clean, quote
from ...odds import percent
from ...refusal import Refusal
from ...request import Request
from ...sheet import Sheet
from ...table import Table
from ...terms import Scene, Terms, in_play
from ...typed import split_list
from ...words import choices, text

MOST_DICE = 12
_DICE = re.compile(r"([0-9]{0,3})d([0-9]{1,3})")


def parse_dice(table: Table, typed: str) -> list[int]:
    """`2d6 1d8` as the sides of each die."""
    allowed = table.game.book.rules["tier_dice"]
    groups = [_DICE.fullmatch(word) for word in re.sub("[+,]", " ", clean(typed).lower()).split()]
    dice = [(int(group[1] or 1), int(group[2])) for group in groups if group]
    if (
        not dice
        or len(dice) < len(groups)
        or any(not number or sides not in allowed for number, sides in dice)
    ):
        kinds = choices(f"d{sides}" for sides in allowed)
        raise Refusal(f"I can't read {quote(typed)} as dice. Write them like `2d6 1d8`, using {kinds}.")
    if (total := sum(number for number, _ in dice)) > MOST_DICE:
        raise Refusal(f"That is {total} dice, and a roll takes {MOST_DICE} at most.")
    return [sides for number, sides in dice for _ in range(number)]


def setback_chance(dice: list[int]) -> Fraction:
    return 1 - prod((Fraction(sides - 1, sides) for sides in dice), start=Fraction(1))


def seating(table: Table) -> list[Sheet]:
    """Everyone in seat order. Those whom the GM has not seated follow, in order of creation."""
    seats = {owner: seat for seat, owner in enumerate(table.campaign.marks.get("seats", ()))}
    return sorted(table.characters, key=lambda who: seats.get(who.owner, len(seats)))


def seated_party(table: Table) -> list[Sheet]:
    present = {who.owner for who in table.party}
    return [who for who in seating(table) if who.owner in present]


def narrator_of(table: Table, roller: Sheet) -> Sheet | None:
    """The next seat that another player holds, wrapping round."""
    order, present = seating(table), {who.owner for who in table.party}
    seat = [who.owner for who in order].index(roller.owner)
    return next(
        (c for c in order[seat:] + order[:seat] if c.owner in present and c.player != roller.player), None
    )


def _reward(who: Sheet, narrator: Sheet | None) -> str:
    return (
        f"{narrator.name}'s player narrates it, and both get 1 XP." if narrator else f"{who.name} gets 1 XP."
    )


def _pay(draft: Draft, who: Sheet, narrator: Sheet | None) -> None:
    draft.say(*(f"{paid.name}: {draft.add(paid, 'xp', 1)}" for paid in (who, narrator) if paid))
    also = f", and {narrator.name} +1 XP for narrating it" if narrator else ""
    draft.highlight("award", f"{who.name}: +1 XP for a setback{also}")


def roll(scene: Scene, what: str) -> Terms:
    table, who, request = scene.table, scene.maybe_who, scene.request
    dice = parse_dice(table, what)
    narrator = narrator_of(table, who) if who else None
    for paid in filter(None, (who, narrator)):
        require_room(table, paid, "xp", 1)
    label = " ".join(f"{dice.count(sides)}d{sides}" for sides in dict.fromkeys(dice))
    stakes = f"Chance of a setback (any 1): {percent(setback_chance(dice))}"
    unwitnessed = table.option("play_rolls") == "free" and not request.by_gm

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
            if unwitnessed:
                draft.say("The XP waits for a GM, on the next card.")
                draft.owe(
                    Request("dwindle setback", request.by, character=who.owner, reason=f"Rolled {shown}")
                )
            else:
                _pay(draft, who, narrator)
        return f"Setback: {scene.roller} rolls {label}"

    prize = f"On a setback: {_reward(who, narrator)}" if who else ""
    return Terms(scene, text(f"{scene.roller} asks to roll {label}", [stakes, prize]), settle)


def setback(scene: Scene, narrator: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    teller = in_play(table.character(narrator)) if narrator else narrator_of(table, who)
    if teller and teller.player == who.player:
        raise Refusal("Another player narrates a setback. Name their character, or leave `narrator` out.")

    def settle(draft: Draft) -> str:
        draft.say(_reward(who, teller))
        _pay(draft, who, teller)
        return f"A setback for {who.name}"

    for paid in filter(None, (who, teller)):
        require_room(table, paid, "xp", 1)
    # The card leaves the balances out, so that approving one setback does not unsettle the next.
    return Terms(scene, text(f"{who.name} asks for the XP of a setback", [_reward(who, teller)]), settle)


def seats(scene: Scene, order: str) -> Terms:
    table = scene.table
    names = split_list(order)
    if len(names) == 1 and not table.named(order):
        names = names[0].split()
    seated = [table.character(name).owner for name in names]
    if not seated or len(set(seated)) < len(seated):
        raise Refusal("List each character once, from left to right, like `Vex, Moth, Juno`.")

    def settle(draft: Draft) -> str:
        draft.mark(table.campaign, "seats", seated)
        after = table.after(draft.finish("").changes)
        draft.say(" → ".join(who.name for who in seated_party(after)), "Each narrates for the one before.")
        return "The seats are set"

    return scene.certain("The seats", settle)
