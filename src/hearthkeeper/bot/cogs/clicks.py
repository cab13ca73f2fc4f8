"""The buttons and forms of everything but a card. As with those, old messages keep sending these verbs."""

from dataclasses import replace
from functools import partial

from ...engine import Refusal
from ...engine.reports.rules import rules_text
from ..services import archives, corrections, deciding, forgetting, history, looking, sessions
from ..services.transaction import Transaction
from ..ui import flows, screens
from ..ui.cards import decision_reply, entry_reply
from ..ui.forms import form, sheet_fields
from ..ui.history import history_reply, undo_reply
from ..ui.replies import Button, Reply, from_text, notice
from ..ui.responder import Responder
from . import views
from .base import submit, turn
from .card_clicks import values_of
from .router import NUMBER, SEEN, route

_KEPT_FORMS = 100

# What was typed into a refused sheet form, and when it was opened, so that a slip does not cost all of it.
_refused_forms: dict[tuple[int, int, str], tuple[list[str], str]] = {}


@route(f"page:{NUMBER}:(card|entry|sheet|party|recap|rules):([0-7]?[0-9a-f]{{0,15}})")
async def turn_page(responder: Responder, page: str, source: str, key: str) -> None:
    def rebuild(tx: Transaction) -> Reply:
        match source:
            case "card":
                found = deciding.look_afresh(tx, int(key, 16))
                return decision_reply(found, found.open_here if tx.openly else found.for_caller)
            case "entry":
                return views.entry(tx, int(key))
            case "sheet":
                return views.sheet(tx, int(key))
            case "recap":
                return flows.recap_reply(sessions.open_recap(tx, int(key)))
            case "rules":
                return from_text(rules_text(tx.table), source="rules:")
        return views.party(tx)

    await turn(responder, lambda tx: replace(rebuild(tx), page=int(page)))


@route(f"history:((?:c[0-9]{{1,9}})?(?:t[0-9a-f]+)?):{NUMBER}:{NUMBER}:(older|newer)")
async def turn_history(responder: Responder, about: str, session: str, cursor: str, way: str) -> None:
    await turn(
        responder,
        lambda tx: history_reply(
            history.page(tx, history.Filter(about, int(session)), int(cursor), way == "older")
        ),
    )


@route(f"undo:{NUMBER}:{SEEN}")
async def undo(responder: Responder, entry: str, seen: str) -> None:
    done = await responder.write(corrections.undo, int(entry), seen)
    if isinstance(done, corrections.UndoOffer):
        warning = "⚠ This changed since I asked. Check it, and press again."
        return await responder.update(replace(undo_reply(done), content=warning))
    await responder.update(notice(f"Entry #{entry} is undone."))
    await flows.show(responder, done.result)
    for place, shown, undone_by in done.marked:
        await responder.edit_elsewhere(
            *place, await flows.rendered(shown.text, partial(entry_reply, shown, undone_by=undone_by))
        )


@route("cancel")
async def cancel(responder: Responder) -> None:
    await responder.update(notice("Cancelled. Nothing was changed."))


@route(f"delete:{NUMBER}")
async def delete(responder: Responder, entries: str) -> None:
    """The question came with the export, which stays on its message."""
    services, caller = responder.services, responder.caller
    if campaign := await archives.delete(services, caller, int(entries)):
        responder.saved = True
        responder.concerns(campaign)
        await responder.update(
            Reply(content="Deleted. This export is all that is left, so save it now.", keeps_files=True)
        )
        await responder.send(screens.deleted_reply(campaign, caller.user_id))
    else:
        export = await archives.export(services, caller, responder.interaction.filesize_limit, to_delete=True)
        await responder.update(screens.delete_prompt(export, again=True))


@route("forget")
async def forget(responder: Responder) -> None:
    await responder.write(forgetting.forget)
    await responder.services.database.scrub()
    await responder.update(
        notice("Done. This server's campaigns no longer know you. Using the bot again starts afresh.")
    )


@route(f"(fill|refill):{NUMBER}")
async def open_sheet_form(responder: Responder, verb: str, owner: str) -> None:
    table, who, entries = await responder.read(looking.editable, int(owner))
    fields, opened = sheet_fields(table, who), str(entries)
    if verb == "refill" and (
        kept := _refused_forms.get((responder.context.campaign, responder.caller.user_id, owner))
    ):
        fields, opened = (
            [replace(field, text=text) for field, text in zip(fields, kept[0], strict=False)],
            kept[1],
        )
    await responder.open_form(form(who.name, responder.context.campaign, f"filled:{owner}:{opened}", fields))


@route(f"filled:{NUMBER}(?::{NUMBER})?")
async def fill_sheet(responder: Responder, owner: str, opened: str | None) -> None:
    """`opened` is the ledger's length when the form was opened, which tells what it then showed."""

    def as_opened(tx: Transaction) -> dict[str, object]:
        _, who, entries = looking.editable(tx, int(owner))
        return {"character": who.name, "opened_with": looking.traits_since(tx, who, int(opened or entries))}

    options = await responder.read(as_opened)
    try:
        done = await submit(responder, "character fill", traits="\n".join(values_of(responder)), **options)
    except Refusal as refusal:
        _refused_forms[responder.context.campaign, responder.caller.user_id, owner] = (
            values_of(responder),
            opened or str(10**14),
        )
        if len(_refused_forms) > _KEPT_FORMS:
            del _refused_forms[next(iter(_refused_forms))]
        await responder.send(notice(str(refusal), [Button("Back to the form", f"refill:{owner}")]))
    else:
        await flows.show(responder, done)
