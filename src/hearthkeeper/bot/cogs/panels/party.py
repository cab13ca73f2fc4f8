"""The party, and the list of everyone with its order and its filter."""

from dataclasses import replace

from ....engine import Refusal
from ....engine.reports.ranking import Wanted
from ...delivery.call import Call
from ...delivery.dispatcher import Answer
from ...services import panels, viewing
from ...ui.menus import read_picks
from ...ui.panels.character import party_panel
from ...ui.panels.parts import in_place
from ...ui.plan import OpenForm, Plan, Update
from ...ui.rankings import FIND_FORM, filter_form, party_reply
from ..router import NUMBER, route
from ..slips import with_a_fix
from .character import show_character

_WANTED = rf"{NUMBER}:([01]):([^|]*)\|([^|]*)"


def _wanted(page: str, everyone: str, sort: str, filter: str) -> Wanted:
    return Wanted(sort, filter, everyone == "1", int(page))


async def _show(call: Call, wanted: Wanted, page: int = 0, menu_page: int = 0) -> Plan:
    shown = party_panel(await call.read(panels.party, wanted), menu_page)
    return [in_place(call.caller, replace(shown, page=page))]


@route(f"(?:party|page:{NUMBER}:everyone:0)")
async def party(call: Call, page: str | None) -> Answer:
    return await _show(call, Wanted(), int(page or 0))


@route("see:party:0")
async def open_from_party(call: Call) -> Answer:
    picks = read_picks(call.values)
    if picks.values:
        return await show_character(call, int(picks.values[0]))
    return await _show(call, Wanted(), menu_page=picks.page or 0)


@route(f"list:{_WANTED}")
async def turn_list(call: Call, *parts: str) -> Answer:
    if call.caller.message_is_a_panel:
        return await _show(call, _wanted(*parts))
    return [Update(party_reply(await call.read(viewing.for_message, viewing.party, _wanted(*parts))))]


@route(f"sort:{_WANTED}")
async def sort(call: Call, *parts: str) -> Answer:
    return await _show(call, _wanted(*parts)._replace(sort=read_picks(call.values).values[0], page=0))


@route(f"sift:{_WANTED}", opens_form=True)
async def ask_for_a_filter(call: Call, *parts: str) -> Answer:
    return [OpenForm(filter_form(_wanted(*parts)))]


@route("sifted:([01])")
async def sift(call: Call, everyone: str) -> Answer:
    filter, sort = call.values
    wanted = _wanted("0", everyone, sort, filter)
    try:
        return await _show(call, wanted)
    except Refusal as refusal:
        return await with_a_fix(call, refusal, filter_form(wanted))


@route("find", opens_form=True)
async def ask_for_a_name(call: Call) -> Answer:
    return [OpenForm(FIND_FORM)]


@route("found")
async def find(call: Call) -> Answer:
    try:
        return await show_character(call, await call.read(viewing.owner_named, call.values[0]))
    except Refusal as refusal:
        return await with_a_fix(call, refusal, FIND_FORM)
