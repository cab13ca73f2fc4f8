"""Who may see what. Every road to a sheet, an entry or a card asks here, and nothing else decides it.

An audience is a list of tokens: `u<id>` for a person, and `p<id>` for a private channel or thread.
The GMs are in every audience, and None is everyone.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...engine import CAMPAIGN, Entry, Gate, Refusal, Request, Sheet, Slot, Subject, Table, Terms, propose
from ...engine.basics.caching import cached_property
from ...engine.state.sheet import overlay
from ...engine.state.veil import Veil
from ..storage.cards import Audience, Card

_WHO_IT_IS = ("name", "player", "chosen", "party", "away", "retired")
_PRINTS_A_SHEET = tuple(
    f"character {verb}"
    for verb in ("create", "import", "set", "edit", "fill", "note", "points", "remove-trait")
)
_TABLE_BUSINESS = ("character use", "character away", "character party")
GMS_ONLY: Audience = ()


@dataclass(frozen=True)
class Sight:
    """One reader's view. With no `user`, it is whoever reads the channel, which may be a private `place`."""

    true_table: Table
    veil: Veil
    user: int = 0
    place: int = 0
    is_gm: bool = False

    @cached_property
    def tokens(self) -> frozenset[str]:
        return frozenset({f"u{self.user}"} if self.user else ()) | (
            {f"p{self.place}"} if self.place else set()
        )

    def among(self, audience: Audience) -> bool:
        return audience is None or self.is_gm or not self.tokens.isdisjoint(audience)

    @cached_property
    def hidden(self) -> dict[Slot, Any]:
        return {} if self.is_gm else self.veil.hidden(self.true_table.sheets, self.tokens, self.user)

    @cached_property
    def unveiled(self) -> Table:
        """Each value as it stood before its first change that this reader may not see."""
        return (
            replace(self.true_table, sheets=overlay(self.true_table.sheets, self.hidden))
            if self.hidden
            else self.true_table
        )

    def reads(self, who: Sheet) -> bool:
        table = self.true_table
        if self.is_gm or who.owner == CAMPAIGN or (self.user and who.player == self.user):
            return True
        return not table.is_npc(who) and table.option("sheets") == "public"

    @cached_property
    def table(self) -> Table:
        """What may be shown: no NPC at all, and of a private sheet only whose it is."""
        table = self.unveiled
        closed = [] if self.is_gm else [who for who in table.characters if not self.reads(who)]
        if not closed:
            return table
        covers = {
            who.owner: Sheet(
                who.owner,
                details={}
                if table.is_npc(who)
                else {k: v for k, v in who.details.items() if k in _WHO_IT_IS},
            )
            for who in closed
        }
        return replace(table, sheets={**table.sheets, **covers})

    def require_reads(self, who: Sheet) -> Sheet:
        if not self.reads(who):
            raise Refusal(f"Sheets are private here, so only {who.name}'s player and the GMs can see that.")
        return who

    def may_hear_of(self, action: str, sheets: list[Sheet], in_play: bool) -> bool:
        if action in _PRINTS_A_SHEET:
            return all(map(self.reads, sheets))
        return (
            in_play or not sheets or any(self.reads(who) or not self.true_table.is_npc(who) for who in sheets)
        )

    def sees(self, entry: Entry, still_secret: bool = True) -> bool:
        """A roll that a GM makes openly for an NPC is public. The NPC's other affairs are not."""
        if still_secret and not self.among(entry.audience):
            return False
        players = {
            c.slot.owner: c.after or c.before for c in entry.changes if c.slot[1:] == ("detail", "player")
        }
        now = ((owner, self.true_table.sheet(owner)) for owner in entry.owners)
        sheets = [
            who if who.name else Sheet(owner, details={"player": players.get(owner, entry.by)})
            for owner, who in now
        ]
        return self.is_gm or self.may_hear_of(entry.kind, sheets, entry.play or bool(entry.reveals))

    def sees_card(self, card: Card) -> bool:
        return self.among(card.audience)

    def as_(self, user: int = 0, place: int = 0) -> "Sight":
        return Sight(self.true_table, self.veil, user, place)


def _agrees(sight: Sight, terms: Terms, touched: set[Slot]) -> bool:
    """Whether these terms would be just the same on the table as this reader sees it."""
    if not sight.hidden:
        return True
    if not touched.isdisjoint(sight.hidden):
        return False
    request = terms.scene.request
    if request.action not in sight.true_table.game.actions:  # an undo, which reads only what it changes
        return not any(Slot(slot.owner, "detail", "name") in sight.hidden for slot in touched)
    try:
        return propose(replace(sight.unveiled, earned=terms.scene.table.earned), request).shown == terms.shown
    except Refusal:
        return False


def _concerned(terms: Terms, slots: Iterable[Slot]) -> list[int]:
    table, request = terms.scene.table, terms.scene.request
    if request.character or request.action in ("award", "undo"):
        owners = [request.character] if request.character else [slot.owner for slot in slots]
        return [request.by, *(table.sheet(owner).player for owner in owners)]
    players = (
        [who.player for who in table.party] if terms.scene.for_party else [request.options.get("player", 0)]
    )
    return [request.by, *players]


def audience_of(sight: Sight, terms: Terms, changed: Iterable[Slot] = ()) -> Audience:
    """Who may see a request or its result: all who were meant to, less those from whom it would
    lift a secret."""
    table, request = terms.scene.table, terms.scene.request
    if request.by_gm and not (request.secret or request.place or sight.veil.covers):
        return None
    changed = [*changed, *terms.spends]
    touched = {*changed, *terms.about, *terms.scene.reads}
    others = {slot.owner for slot in touched if slot.kind == "trait"} - {request.character}
    if not request.by_gm and any(
        table.sheet(n).name and not sight.as_(request.by).reads(table.sheet(n)) for n in others
    ):
        return GMS_ONLY
    if not (request.secret or request.place) and _agrees(sight.as_(), terms, touched):
        return None
    people = [user for user in dict.fromkeys(_concerned(terms, changed)) if user and user not in table.gms]
    if terms.question and terms.question.player and not request.secret:
        people.append(terms.question.player)
    place = (
        [f"p{request.place}"]
        if request.place and not request.secret and _agrees(sight.as_(place=request.place), terms, touched)
        else []
    )
    return (
        *(f"u{user}" for user in people if _agrees(sight.as_(user, request.place), terms, touched)),
        *place,
    )


def card_audience(sight: Sight, terms: Terms) -> Audience:
    """A card is also kept from those who may not read the sheet that it prints."""
    table, request, who = terms.scene.table, terms.scene.request, terms.scene.named_character
    if (action := table.game.actions[request.action]).confirm:
        return GMS_ONLY
    audience = audience_of(sight, terms)
    sheet = who or Sheet(1, details={"player": request.options.get("player") or request.by})
    prints = request.action in _PRINTS_A_SHEET
    if (
        audience is None
        and (who or prints)
        and not sight.as_().may_hear_of(request.action, [sheet], action.gate is Gate.PLAY)
    ):
        return (f"u{sheet.player}",)
    return audience


def placed(table: Table, request: Request, place: int) -> Request:
    """What is asked in a private place is secret outside it, apart from the running of the table itself."""
    general = (
        table.game.actions[request.action].subject is Subject.NONE and request.action not in _PRINTS_A_SHEET
    )
    return (
        request
        if not place or general or request.action in _TABLE_BUSINESS
        else replace(request, place=place)
    )
