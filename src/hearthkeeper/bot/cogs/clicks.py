"""What each button, menu and form does.

All that a click needs is in its id and the database, so each one outlives a restart. Verbs and
their arguments are a public interface: old messages keep sending them.
"""

from dataclasses import replace

from ...engine import Refusal, limits
from ..services import archives, deciding, history, looking, sessions
from ..services.keeper import Unit
from ..services.results import Result
from ..ui import flows, screens
from ..ui.cards import decision_reply, entry_reply, pending_reply
from ..ui.exchange import Exchange
from ..ui.forms import Field, form, sheet_fields, submitted
from ..ui.history import history_reply, undo_reply
from ..ui.replies import Button, Reply, notice
from .base import submit
from .router import ID, route

_SEEN, _NUMBER = "([0-9a-f]+)", "(-?[0-9]{1,15})"
_KEPT_FORMS = 100
# What was typed into a refused sheet form, so that a slip does not cost all of it.
_refused_forms: dict[tuple[int, int, str], list[str]] = {}


def _values(exchange: Exchange) -> list[str]:
    return submitted(exchange.interaction.data or {})


@route(f"approve:{ID}:{_SEEN}")
async def approve(exchange: Exchange, card: str, seen: str) -> None:
    await flows.show_decision(exchange, await exchange.write(deciding.approve, int(card, 16), seen))


@route(f"deny:{ID}")
async def deny(exchange: Exchange, card: str) -> None:
    await flows.show_decision(exchange, await exchange.write(deciding.deny, int(card, 16)))


@route(f"withdraw:{ID}")
async def withdraw(exchange: Exchange, card: str) -> None:
    await flows.show_decision(exchange, await exchange.write(deciding.withdraw, int(card, 16)))


@route(f"why:{ID}")
async def ask_why(exchange: Exchange, card: str) -> None:
    denied = await exchange.read(deciding.denied_card, int(card, 16))
    box = Field("Reason, for the whole table", limits.REASON, denied.note or "")
    await exchange.open_form(form("Why is it denied?", exchange.setting.campaign, f"because:{card}", [box]))


@route(f"because:{ID}")
async def explain(exchange: Exchange, card: str) -> None:
    await flows.show_decision(
        exchange, await exchange.write(deciding.explain_denial, int(card, 16), _values(exchange)[0])
    )


@route(f"type:{ID}:{_SEEN}")
async def ask_to_type(exchange: Exchange, card: str, seen: str) -> None:
    question = await exchange.read(deciding.question_of, int(card, 16))
    box = Field(question.prompt, limits.NAME, required=True)
    await exchange.open_form(form("Your choice", exchange.setting.campaign, f"answer:{card}:{seen}", [box]))


@route(f"answer:{ID}:{_SEEN}")
async def answer(exchange: Exchange, card: str, seen: str) -> None:
    await flows.show_decision(
        exchange, await exchange.write(deciding.answer, int(card, 16), seen, _values(exchange)[0])
    )


@route(f"pending:{_NUMBER}")
async def turn_pending(exchange: Exchange, start: str) -> None:
    await exchange.update(pending_reply(await exchange.read(deciding.pending), int(start)))


@route("open")
async def open_pending(exchange: Exchange) -> None:
    found = await exchange.read(deciding.look, int(_values(exchange)[0], 16))
    await exchange.send(replace(decision_reply(found), private=True))


@route(f"page:{_NUMBER}:(card|entry|sheet|party|recap):([0-7]?[0-9a-f]{{0,15}})")
async def turn_page(exchange: Exchange, page: str, source: str, key: str) -> None:
    def rebuild(unit: Unit) -> Reply:
        match source:
            case "card":
                return decision_reply(deciding.look(unit, int(key, 16)))
            case "entry":
                entry, undone_by = history.entry(unit, int(key))
                return entry_reply(entry, undone_by=undone_by)
            case "sheet":
                return screens.sheet_reply(*looking.numbered(unit, int(key)))
            case "recap":
                return flows.recap_reply(sessions.recap(unit, int(key)))
        return screens.party_reply(unit.table)

    await exchange.update(replace(await exchange.read(rebuild), page=int(page)))


@route(f"history:((?:c[0-9]{{1,9}})?(?:t[0-9a-f]+)?):{_NUMBER}:{_NUMBER}:(older|newer)")
async def turn_history(exchange: Exchange, about: str, session: str, cursor: str, way: str) -> None:
    page = await exchange.read(history.page, history.Filter(about, int(session)), int(cursor), way == "older")
    await exchange.update(history_reply(page))


@route(f"undo:{_NUMBER}:{_SEEN}")
async def undo(exchange: Exchange, entry: str, seen: str) -> None:
    done = await exchange.write(history.undo, int(entry), seen)
    if isinstance(done, Result):
        await exchange.update(notice(f"Entry #{entry} is undone."))
        await flows.show(exchange, done)
    else:
        await exchange.update(
            replace(undo_reply(done), content="⚠ This changed since I asked. Check it, and press again.")
        )


@route("cancel")
async def cancel(exchange: Exchange) -> None:
    await exchange.update(notice("Cancelled. Nothing was changed."))


@route(f"delete:{_NUMBER}")
async def delete(exchange: Exchange, entries: str) -> None:
    keeper, caller = exchange.keeper, exchange.caller
    export = await archives.export(keeper, caller, exchange.interaction.filesize_limit, to_delete=True)
    exchange.concerns(export.campaign)
    if export.campaign.entries != int(entries) or not await archives.delete(
        keeper, caller, export.campaign.entries
    ):
        await exchange.update(screens.delete_prompt(export, again=True))
        return
    exchange.saved = True
    await exchange.update(replace(screens.deleted_reply(export, caller.user_id), private=True))
    await exchange.send(screens.deleted_reply(export, caller.user_id))


@route(f"(fill|refill):{_NUMBER}")
async def open_sheet_form(exchange: Exchange, verb: str, owner: str) -> None:
    table, who = await exchange.read(looking.editable, int(owner))
    fields = sheet_fields(table, who)
    if verb == "refill" and (
        typed := _refused_forms.get((exchange.setting.campaign, exchange.caller.user_id, owner))
    ):
        fields = [replace(field, text=text) for field, text in zip(fields, typed, strict=False)]
    await exchange.open_form(form(who.name, exchange.setting.campaign, f"filled:{owner}", fields))


@route(f"filled:{_NUMBER}")
async def fill_sheet(exchange: Exchange, owner: str) -> None:
    _, who = await exchange.read(looking.editable, int(owner))
    try:
        await submit(exchange, "character fill", character=who.name, traits="\n".join(_values(exchange)))
    except Refusal as refusal:
        _refused_forms[exchange.setting.campaign, exchange.caller.user_id, owner] = _values(exchange)
        if len(_refused_forms) > _KEPT_FORMS:
            del _refused_forms[next(iter(_refused_forms))]
        await exchange.send(notice(str(refusal), [Button("Back to the form", f"refill:{owner}")]))
