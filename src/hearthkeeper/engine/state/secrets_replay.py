"""Working out from a ledger what is still secret: for a reveal, an import, a migration or a check."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from .audiences import in_parts, with_usual_audience
from .covers import covers_moved_by, slots_touched
from .ledger import Counting, Entry, earnings
from .sheet import CAMPAIGN, EVERYONE, Cover, Sheet, Slot


class ReplayedEntry(NamedTuple):
    entry: Entry  # with the audience that it has now
    moves_covers: bool


class SecretsReplay:
    """Takes entries oldest first, and treats those `revealed` as if they had always been public.

    The covers come out right if it is given only the entries that hold a secret or move a cover.
    The earnings need them all.
    """

    def __init__(self, revealed: Collection[int]) -> None:
        self._revealed = revealed
        self._covers: dict[int, dict[Slot, Cover]] = {}
        self._earned: Counter[Slot] = Counter()
        self._undo_countings: dict[int, Counting] = {}
        self._corrections: set[int] = set()

    def add(self, entry: Entry) -> ReplayedEntry:
        entry = self._as_it_stands(entry)
        counting = self._counting(entry)
        touched = slots_touched(entry) if self._covers else ()
        covers = {slot: self._covers[slot.owner][slot] for slot in touched if self._is_covered(slot)}
        moved = covers_moved_by(entry, covers, counting)
        for slot, cover in moved.items():
            own = self._covers.setdefault(slot.owner, {})
            if cover:
                own[slot] = cover
            else:
                own.pop(slot, None)
        self._earned.update(earnings(entry.changes, counting))
        return ReplayedEntry(entry, bool(moved))

    def covers_of(self, owner: int) -> dict[Slot, Cover]:
        return self._covers.get(owner, {})

    def onto(self, sheets: Mapping[int, Sheet]) -> dict[int, Sheet]:
        """The sheets with their covers and earnings."""
        earned: dict[int, dict[str, int]] = {}
        for slot, amount in self._earned.items():
            earned.setdefault(slot.owner, {})[slot.key] = amount
        return {
            owner: replace(sheet, covers=self.covers_of(owner), earned=earned.get(owner, {}))
            for owner, sheet in sheets.items()
        }

    def _is_covered(self, slot: Slot) -> bool:
        return slot in self.covers_of(slot.owner)

    def _counting(self, entry: Entry) -> Counting:
        if entry.undoes:
            usual = Counting(entry.undoes in self._corrections)
            self._undo_countings[entry.id] = self._undo_countings.get(entry.undoes, usual).reversed()
            return self._undo_countings[entry.id]
        if entry.corrects:
            self._corrections.add(entry.id)
        return Counting(entry.corrects)

    def _as_it_stands(self, entry: Entry) -> Entry:
        if entry.id in self._revealed:
            return replace(entry, audience=None, as_known=None)
        known = entry.as_known
        if known is None or entry.is_secret:
            return entry
        if CAMPAIGN in known.sheets and self.covers_of(CAMPAIGN):
            return entry  # what the group holds can bear on any sheet
        sheets = {n: tokens if self.covers_of(n) else (EVERYONE,) for n, tokens in known.sheets.items()}
        if all(EVERYONE in tokens for tokens in sheets.values()):
            return replace(entry, as_known=None)
        return replace(entry, as_known=replace(known, sheets=sheets))


def with_todays_audience(entry: Entry, sheets: Mapping[int, Sheet]) -> Entry:
    """Entries from before 1.2.0 give no audience for NPCs and goals, and one for all of a shared secret."""
    audience = entry.audience or ()
    is_for_players = bool(audience) and all(token.startswith("u") for token in audience)
    players = {sheets[owner].player for owner in entry.owners if owner in sheets}
    is_shared = entry.character is None and (len(audience) > 1 or len(players) > 1)
    if entry.is_secret and is_for_players and is_shared and entry.as_known is None:
        return in_parts(entry, sheets)
    return with_usual_audience(entry, sheets)


def first_players_in(entry: Entry) -> dict[int, int]:
    """The player of each character that the entry made."""
    made = (c for c in entry.changes if (c.slot.kind, c.slot.key, c.before) == ("detail", "player", None))
    return {change.slot.owner: int(change.after) for change in made}


def with_early_npcs(
    sheets: Mapping[int, Sheet], first_players: Mapping[int, int], gms: Collection[int]
) -> dict[int, Sheet]:
    """Before 1.2.0, a character was an NPC for as long as a GM played it. This makes that a stored fact.

    Only `first_players` tells whose a removed character was.
    """
    marked = {}
    for owner, sheet in sheets.items():
        player = sheet.player if sheet.name else first_players.get(owner, 0)
        is_npc = owner != CAMPAIGN and (player in gms or not player) and not sheet.details.get("party")
        marked[owner] = replace(sheet, began_hidden=is_npc)
    return marked
