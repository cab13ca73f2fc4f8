"""The More… menu of a sheet or of the desk."""

from dataclasses import replace

from ...delivery.call import Call
from ...delivery.dispatcher import Answer
from ...services import viewing
from ...ui import screens
from ...ui.forms import RULES_FORM, import_form, new_character_form
from ...ui.menus import pick, read_picks
from ...ui.panels.character import CLAIM, EXPORT, GAMES, IMPORT, NEW, RULES
from ...ui.panels.desk import ADOPT, REWARDS, STAFF, TERMS
from ...ui.plan import OpenForm
from ..base import export_campaign
from ..character import export_sheets
from ..router import NUMBER, route
from .character import show_games, show_roster
from .composing import begin_action
from .desk import ask_for_rewards, ask_for_terms
from .staff import show_staff


@route(
    f"more:(character|desk):{NUMBER}",
    opens_form=[pick(row, "").value for row in (NEW, IMPORT, ADOPT, REWARDS, TERMS)],
)
async def pick_more(call: Call, origin: str, owner: str) -> Answer:
    [picked] = read_picks(call.values).values
    if picked == NEW:
        return [OpenForm(new_character_form(origin))]
    if picked == IMPORT:
        return [OpenForm(import_form(int(owner)))]
    if picked == ADOPT:
        return [OpenForm(RULES_FORM)]
    if picked == REWARDS:
        return await ask_for_rewards(call, None)
    if picked == TERMS:
        return await ask_for_terms(call)
    if picked == CLAIM:
        return await show_roster(call)
    if picked == STAFF:
        return await show_staff(call)
    if picked == GAMES:
        return await show_games(call, owner)
    if picked == RULES:
        return replace(screens.rules_reply(await call.read(viewing.table)), private=True)
    if picked == EXPORT and origin == "desk":
        return screens.export_reply(await export_campaign(call))
    if picked == EXPORT:
        return await export_sheets(call, int(owner))
    return await begin_action(call, origin, owner, picked)
