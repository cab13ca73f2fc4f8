"""The buttons of a failed roll. Each names the entry and the rule, and the entry holds the rest."""

from ..delivery.call import Call
from ..delivery.dispatcher import Answer
from ..services import offers
from ..ui.menus import read_picks
from ..ui.offers import whose_reply
from ..ui.plan import Update
from ..ui.results import plan_for
from .router import NUMBER, route

_KEY = r"([\w-]{1,30})"


async def _take(call: Call, entry: str, key: str, owner: int | None, page: int | None = None) -> Answer:
    taken = await call.write(offers.take, int(entry), key, owner)
    if not isinstance(taken, offers.Whose):
        return plan_for(call.caller, taken)
    return whose_reply(taken) if page is None else [Update(whose_reply(taken, page))]


@route(f"then:{NUMBER}:{_KEY}")
async def take(call: Call, entry: str, key: str) -> Answer:
    return await _take(call, entry, key, None)


@route(f"then-for:{NUMBER}:{_KEY}")
async def take_for(call: Call, entry: str, key: str) -> Answer:
    picks = read_picks(call.values)
    return await _take(call, entry, key, int(picks.values[0]) if picks.values else None, picks.page)
