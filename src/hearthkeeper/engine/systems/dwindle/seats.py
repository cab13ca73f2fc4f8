"""Who sits where. A seat is a player's, whichever character they bring."""

from ...basics.refusal import Refusal
from ...play.draft import Draft
from ...play.table import Table
from ...play.terms import Scene, Terms
from ...play.typed import split_list
from ...state.sheet import Sheet


def seating(table: Table) -> list[int]:
    """The players from left to right. Those whom the GM has not seated follow, in the order they joined."""
    marks = table.campaign.marks
    by_character = (table.sheet(owner).player for owner in marks.get("seats", ()))  # as 1.0.0 kept them
    seated = map(int, marks["seated"]) if "seated" in marks else by_character
    return list(dict.fromkeys([*seated, *(who.player for who in table.characters)]))


def seated_party(table: Table) -> list[Sheet]:
    """One character for each player present: their active one, if that is in the party."""
    present = {
        who.player: who for who in sorted(table.party, key=lambda who: who is table.active(who.player))
    }
    return [present[player] for player in seating(table) if player in present]


def narrator_of(table: Table, roller: Sheet) -> Sheet | None:
    """The next seat that another player holds, wrapping round."""
    order, present = seating(table), {who.player: who for who in seated_party(table)}
    seat = order.index(roller.player)
    return next((present[player] for player in order[seat + 1 :] + order[:seat] if player in present), None)


def set_seats(scene: Scene, order: str) -> Terms:
    table, names = scene.table, split_list(order)
    if len(names) == 1 and not table.named(order):
        names = names[0].split()
    players = [str(table.character(name).player) for name in names[:100]]
    if not players or len(set(players)) < len(players):
        raise Refusal("List one character for each player, from left to right, like `Vex, Moth, Juno`.")

    def settle(draft: Draft) -> str:
        draft.marks(table.campaign, {"seated": players, "seats": None})
        draft.say(" → ".join(who.name for who in seated_party(draft.table_now)))
        draft.say("Each narrates for the one before. A player keeps the seat when they change character.")
        return "The seats are set"

    return scene.certain("The seats", settle)
