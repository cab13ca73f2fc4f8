"""Sheets from a file. A new name makes a character, and a known one is brought up to date."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NotRequired, TypedDict

from ..basics.messages import character, joined, msg, plural
from ..basics.names import checked_name, fold
from ..basics.refusal import Refusal
from ..basics.words import some
from ..mechanics.tick import can_tick, is_ticked, mark_tick
from ..play.context import in_play, require_owner
from ..play.describe import amount_of, labelled, pool_label, pool_moves, with_rating
from ..play.draft import Draft
from ..play.lookup import lookup_trait
from ..play.request import Request
from ..play.selection import Selector
from ..play.terms import ActionContext, Terms
from ..play.typed import Written
from ..state.keys import Key
from ..state.reads import unrecorded
from ..state.sheet import Sheet
from .awards import earned, earned_in_ledger
from .characters import add_character, goes_up_at_once, name_in, say_sheet, write_note
from .writing import Edit, moved_since, read_traits, say_differences, write_traits

POINTS = "character points"


class Imported(TypedDict):
    """One character as read from a file."""

    name: str
    traits: list[Written]
    pools: dict[str, int]
    earned: NotRequired[dict[str, int]]  # in all, where the file knows what was spent
    ticks: NotRequired[list[str]]
    notes: NotRequired[dict[str, str]]


class Update(TypedDict):
    """What a file changes on a sheet that is already here."""

    owner: int
    edits: list[Edit]
    pools: dict[str, tuple[int, int]]  # as it was, and as the file has it
    ticks: list[str]


def _update_of(context: ActionContext, sheet: Imported) -> Update | None:
    table = context.table
    who = context.table.named(sheet["name"])
    if who is None:
        return None
    held = {pool: table.holder(who, pool).pools.get(pool, 0) for pool in sheet["pools"]}
    ticked = {fold(name) for name in sheet.get("ticks", ())}

    def matters(edit: Edit) -> bool:
        """A file often lists what was never learned."""
        listed_only = edit["rating"] is None and who.trait(edit["name"]) is None
        return not listed_only or fold(edit["name"]) in ticked

    return Update(
        owner=who.owner,
        edits=list(filter(matters, read_traits(context, who, sheet["traits"]))),
        pools={pool: (held[pool], points) for pool, points in sheet["pools"].items() if points != held[pool]},
        ticks=[
            n
            for n in sheet.get("ticks", ())
            if not ((t := lookup_trait(table, who, n)) and is_ticked(who, t))
        ],
    )


def _set_points(
    draft: Draft, who: Sheet, pools: Mapping[str, Sequence[int]], totals: Mapping[str, int]
) -> None:
    table = draft.table
    for pool, (was, points) in pools.items():
        held = draft.now(table.holder(who, pool).owner).pool(pool)
        if points != held:
            draft.add(who, pool, points - held)
            draft.say(pool_moves(pool_label(table, who, pool), held, points))
            if held != was and draft.is_trial:
                draft.say(msg("⚠ It was {was:figure} when this was asked for.", was=was))
    for pool, total in totals.items():
        now = draft.now(who.owner).pools.get(pool, 0)
        before = table.sheet(who.owner)
        counted = earned_in_ledger(table, before, pool) + now - before.pools.get(pool, 0)
        if pool in pools or max(total, now) > earned(table, before, pool):
            draft.mark(who, Key("spent", name=pool), max(total, now) - counted or None)
            draft.say(msg("Earned in all: {total}", total=amount_of(table, who, pool, max(total, now))))
    draft.rises.clear()  # what these points once brought is on the sheet already


def _write_ticks_and_notes(draft: Draft, who: Sheet, ticks: Sequence[str], notes: Mapping[str, str]) -> None:
    table = draft.table
    now = draft.now(who.owner)
    found = [t for name in ticks if (t := lookup_trait(table, now, name)) and t.key in now.traits]
    marked = [trait for trait in found if can_tick(table, trait) and not is_ticked(now, trait)]
    for trait in marked:
        mark_tick(draft, who, trait, "ticked in the file")
    if marked:
        draft.say(msg("✓ Ticked: {traits}", traits=joined(", ", (trait.name for trait in marked))))
    for name, words in notes.items():
        if now.details.get(Key("note", name=fold(name))) != [name, words]:
            write_note(draft, who, name, words)
            draft.say(labelled(name, words))


def _over_cap(draft: Draft, before: Sheet) -> list[str]:
    table = draft.table
    who = draft.now(before.owner)
    with unrecorded():
        raised = (t for key, t in who.traits.items() if t.rating > before.rating(key))
        return [with_rating(t) for t in raised if t.rating > table.game.cap(table, who, t)]


def import_sheets(
    context: ActionContext, sheets: Sequence[Imported], notes: Sequence[str] = (), player: int | None = None
) -> Terms:
    table = context.table
    request = context.request
    table.require(*(Selector("name", fold(sheet["name"])) for sheet in sheets))
    updates = context.pin("updates", lambda: [_update_of(context, sheet) for sheet in sheets])
    table.require_sheets(update["owner"] for update in updates if update)
    known = [in_play(table.numbered(update["owner"])) for update in updates if update]
    for who in known:
        require_owner(request, who)
        if player not in (None, who.player):
            raise Refusal(
                f"{who.name} has another player. Give another `name`, or use `/character transfer`."
            )
    new_sheet = not known and goes_up_at_once(context, len(sheets))
    points_wait = new_sheet and table.session == 1 and not request.by_gm
    doubts: list[str] = []

    def settle(draft: Draft) -> str:
        doubts.clear()
        for sheet, update in zip(sheets, updates, strict=True):
            before = table.sheet(update["owner"]) if update else Sheet(0)
            if update:
                draft.heading(msg("{who} (updated)", who=before.name))
                who = before
                pools = update["pools"]
                write_traits(draft, who, update["edits"], past_cap=True)
                say_differences(draft, who)
                doubts.extend(warnings := moved_since(who, update["edits"]))
                if draft.is_trial:
                    draft.say(*warnings)
            else:
                draft.heading(name_in(draft, draft.table_now.next_owner, sheet["name"]))
                who = add_character(
                    draft, checked_name(sheet["name"], "character"), player, sheet["traits"], past_cap=True
                )
                pools = {
                    pool: (table.holder(who, pool).pools.get(pool, 0), n)
                    for pool, n in sheet["pools"].items()
                    if n
                }
                say_sheet(draft, who)
            if over := _over_cap(draft, replace(before, owner=who.owner)):
                draft.say(msg("⚠ Over the cap, and kept: {over}.", over=some(over)))
                if not request.by_gm:
                    doubts.extend(over)
            _write_ticks_and_notes(
                draft, who, update["ticks"] if update else sheet.get("ticks", ()), sheet.get("notes", {})
            )
            totals = {pool: total for pool, total in sheet.get("earned", {}).items() if total}
            if points_wait and (pools or totals):
                draft.say(msg("The points wait for a GM, on the next card."))
                draft.owe(
                    Request(
                        POINTS, request.by, character=who.owner, options={"pools": pools, "totals": totals}
                    )
                )
            else:
                _set_points(draft, who, pools, totals)
        if not draft.changes:
            raise Refusal(
                f"That file changes nothing: {some(who.name for who in known)} is already as it says."
            )
        draft.heading(msg("Notes on the file"))
        draft.say(*notes)
        if len(sheets) > 1 and not known and request.by_gm and player is None:
            draft.next_step = msg("Hand each character to its player with `/character transfer`.")
        if len(sheets) == 1:
            return msg("Imported {who}", who=character(who.owner, sheets[0]["name"]))
        return plural("Imported {count} character", "Imported {count} characters", len(sheets))

    if len(sheets) != 1:
        title = plural("An import of {count} character", "An import of {count} characters", len(sheets))
    elif known:
        title = msg("An import of {who}", who=character(known[0].owner, sheets[0]["name"]))
    else:
        title = msg("An import of {who}", who=sheets[0]["name"])
    terms = context.certain(title, settle)
    return replace(terms, new_sheet=new_sheet, waits=bool(doubts))


def import_points(
    context: ActionContext, pools: Mapping[str, Sequence[int]], totals: Mapping[str, int]
) -> Terms:
    """The points in a player's new sheet. They are added, so that an award made meanwhile is kept."""
    table = context.table
    who = context.who

    def settle(draft: Draft) -> str:
        for pool, (was, points) in pools.items():
            draft.say(draft.add(who, pool, points - was))
        for pool, total in totals.items():
            if (spent := total - pools.get(pool, (0, 0))[1]) > 0:
                draft.mark(who, Key("spent", name=pool), spent)
                draft.say(msg("Earned in all: {total}", total=amount_of(table, who, pool, total)))
        draft.rises.clear()
        return msg("{who} gets the points in the file", who=who.name)

    return context.certain(msg("{who} asks for the points in the file", who=who.name), settle)
