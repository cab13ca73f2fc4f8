"""The forms that stand alone: a new character, the sheet, and a rules file."""

from ....engine import Refusal
from ...delivery.call import Call
from ...delivery.dispatcher import Answer
from ...services import viewing
from ...ui.forms import RULES_FORM, Form, character_form, sheet_fields
from ...ui.plan import OpenForm, Plan
from ..base import request
from ..character import import_sheets
from ..router import NUMBER, route
from ..rules import adopt_rules
from ..slips import with_a_fix
from .character import show_character
from .desk import show_desk


async def _after_redrawing(call: Call, origin: str, owner: int, done: Plan) -> Plan:
    if not call.caller.message_is_a_panel:
        return done
    return [*await (show_desk(call) if origin == "desk" else show_character(call, owner)), *done]


@route("new", opens_form=True)
async def open_character_form(call: Call) -> Answer:
    await call.read(viewing.table)
    return [OpenForm(character_form(True, "character:0"))]


@route(f"(made|imported):(character|desk):{NUMBER}")
async def take_character_form(call: Call, verb: str, origin: str, owner: str) -> Answer:
    is_new = verb == "made"
    name, _, *category = (text.strip() for text in call.values)
    try:
        if file := call.file:
            done = await import_sheets(call, file, name or None, "".join(category) or None, only_new=is_new)
        else:
            done = await request(call, "character create", name=name)
    except Refusal as refusal:
        asks_for_category = bool(category) or "`category" in str(refusal)
        return await with_a_fix(call, refusal, character_form(is_new, origin, name, asks_for_category))
    return await _after_redrawing(call, origin, int(owner), done)


async def _sheet_form(call: Call, owner: int) -> Form:
    table, who, entries = await call.read(viewing.editable, owner)
    return Form(who.name, f"filled:{owner}:{entries}", sheet_fields(table, who))


@route(f"(?:re)?fill:{NUMBER}", opens_form=True)
async def open_sheet_form(call: Call, owner: str) -> Answer:
    return [OpenForm(await _sheet_form(call, int(owner)))]


@route(f"filled:{NUMBER}(?::{NUMBER})?")
async def fill_sheet(call: Call, owner: str, opened: str | None) -> Answer:
    """`opened` is the ledger's length when the form was opened, which tells what it then showed."""
    options = await call.read(viewing.form_options, int(owner), int(opened) if opened else None)
    try:
        done = await request(call, "character fill", traits="\n".join(call.values), **options)
    except Refusal as refusal:
        return await with_a_fix(call, refusal, await _sheet_form(call, int(owner)))
    return await _after_redrawing(call, "character", int(owner), done)


@route("adopt")
async def adopt(call: Call) -> Answer:
    await call.read(viewing.table_to_change)
    try:
        if call.file is None:
            raise Refusal("No file came with that. Attach the ruleset.")
        return await adopt_rules(call, call.file)
    except Refusal as refusal:
        return await with_a_fix(call, refusal, RULES_FORM)
