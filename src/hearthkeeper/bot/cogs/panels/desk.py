"""The GM's desk."""

from collections.abc import Sequence
from dataclasses import replace

from ....engine.basics import limits
from ...delivery.call import Call
from ...delivery.dispatcher import Answer
from ...services import desk, queue
from ...services.desk import NotTheirDesk
from ...services.wishes import Wish
from ...ui.forms import Field, Form
from ...ui.menus import TYPE_ONE, read_picks
from ...ui.panels.desk import desk_panel, not_their_desk, options_panel
from ...ui.panels.parts import in_place
from ...ui.plan import OpenForm, Plan, Send
from ...ui.queue import pending_reply
from ...ui.results import session_end_plan, session_start_plan
from ..base import request
from ..router import NUMBER, route
from .character import show_character
from .composing import begin

_MOVED_ON = ["⚠ **The session has moved on** since this was shown, so nothing was done."]


async def show_desk(
    call: Call, page: int = 0, menu_page: int = 0, news: Sequence[str] = (), seen: int | None = None
) -> Plan:
    try:
        shown = await call.read(desk.desk, seen)
    except NotTheirDesk as refusal:
        return [Send(not_their_desk(refusal.gms))]
    return [in_place(call.caller, replace(desk_panel(shown, news, menu_page), page=page))]


@route(f"(?:desk|page:{NUMBER}:desk:0)")
async def open_desk(call: Call, page: str | None) -> Answer:
    return await show_desk(call, int(page or 0))


@route("see:desk:0")
async def open_from_desk(call: Call) -> Answer:
    picks = read_picks(call.values)
    if picks.values:
        return await show_character(call, int(picks.values[0]))
    return await show_desk(call, menu_page=picks.page or 0)


@route("queue")
async def open_queue(call: Call) -> Answer:
    return pending_reply(await call.read(queue.pending))


@route(f"start:{NUMBER}:{NUMBER}", opens_form=True)
async def ask_for_a_title(call: Call, last: str, entries: str) -> Answer:
    await call.read(desk.require_gm)
    box = Field("Title", limits.NAME, help="For the recap. It may be left empty.")
    return [OpenForm(Form("Start session", f"started:{last}:{entries}", [box]))]


@route(f"started:{NUMBER}:{NUMBER}")
async def start_session(call: Call, last: str, entries: str) -> Answer:
    change = await call.write(desk.start_session, int(last), call.values[0].strip())
    if change is None:
        return await show_desk(call, news=_MOVED_ON, seen=int(entries))
    return [*await show_desk(call), *session_start_plan(call.caller, change)]


@route(f"end:{NUMBER}:{NUMBER}")
async def end_session(call: Call, number: str, entries: str) -> Answer:
    change = await call.write(desk.end_session, int(number))
    if change is None:
        return await show_desk(call, news=_MOVED_ON, seen=int(entries))
    return [*await show_desk(call), *session_end_plan(call.caller, change)]


async def _show_options(call: Call, page: str) -> Plan:
    return [in_place(call.caller, options_panel(await call.read(desk.settings), int(page)))]


@route(f"options:{NUMBER}")
async def open_options(call: Call, page: str) -> Answer:
    return await _show_options(call, page)


@route(f"option:{NUMBER}:([^:]+)", opens_form=[TYPE_ONE])
async def set_option(call: Call, page: str, key: str) -> Answer:
    picks = read_picks(call.values)
    if not picks.values:
        return await begin(call, Wish("campaign set", "desk", options={"option": key}), to_type="value")
    settings = await call.read(desk.settings)
    if any((each.key, each.value) == (key, picks.values[0]) for each in settings):
        return await _show_options(call, page)  # another GM got there first
    done = await request(call, "campaign set", option=key, value=picks.values[0])
    return [*await _show_options(call, page), *done]
