"""Starting and ending sessions, by hand or by the calendar."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ...engine import Refusal, Request, Table, propose
from ...engine.actions.options import next_session_at
from ...engine.secrecy.audience import Proposal, with_audience
from ...engine.secrecy.reader import PUBLIC
from ..storage import campaigns, posts
from ..storage.sessions import END, START
from .asking import require_first_delivery, terms_of
from .opening import NewCard, new_card
from .recaps import Recap, played_in, recap
from .results import Played, Result, play, record
from .transaction import Transaction


@dataclass(frozen=True, slots=True)
class SessionChange:
    result: Result
    recap: Recap | None  # of the session that it ends, if any
    channel: int  # where to say so


def _offer(tx: Transaction, table: Table, request: Request) -> Proposal | None:
    """For the whole table if it can be; else for the private place where the GM is, if any."""
    found = None
    for place in dict.fromkeys((0, tx.place)):
        with suppress(Refusal):  # it has nothing to do this time
            found = with_audience(propose(table, replace(request, place=place)))
            if found.audience is None:
                break
    return found


def _offers(tx: Transaction, table: Table, moment: str, session: int) -> Iterator[NewCard]:
    for offer in table.game.offers(moment):
        action, options = (offer, {}) if isinstance(offer, str) else offer
        request = Request(action, tx.caller.user_id, by_gm=True, options=options, session=session)
        if proposal := _offer(tx, table, request):
            yield new_card(tx, proposal)


async def start(tx: Transaction, title: str | None, next_due: int | None = None) -> SessionChange:
    await require_first_delivery(tx)
    # Only what the table has seen counts, so that the session's number gives no secret away.
    first_is_unplayed = not await played_in(tx, PUBLIC, 1, most=1)

    def decide(table: Table) -> tuple[Played, int | None]:
        reuse = first_is_unplayed and table.session == 1 and not table.session_ended
        left_open = None if reuse or table.session_ended else table.session
        played = play(tx, with_audience(terms_of(tx, table, START, {"title": title, "reuse": reuse})))
        after = played.addition.after
        offers = list(_offers(tx, after, "end", left_open)) if left_open else []
        offers.extend(_offers(tx, after, "start", after.session))
        return replace(played, cards=offers), left_open

    played, left_open = await tx.decide(decide)
    if next_due:
        await tx.amend_campaign(due_at=next_due)
    result = await record(tx, played)
    return SessionChange(result, await recap(tx, left_open) if left_open else None, tx.caller.here)


async def end(tx: Transaction) -> SessionChange:
    await require_first_delivery(tx)

    def decide(table: Table) -> Played:
        played = play(tx, with_audience(terms_of(tx, table, END, {})))
        return replace(played, cards=list(_offers(tx, played.addition.after, "end", table.session)))

    result = await record(tx, await tx.decide(decide))
    return SessionChange(replace(result, recap=None), await recap(tx), tx.caller.here)


async def start_if_due(tx: Transaction, takes_messages: Callable[[int], bool]) -> SessionChange | None:
    """For the calendar. Sessions missed while the bot was down count as one."""
    campaign = tx.campaign
    if campaign.due_at is None or campaign.due_at > tx.caller.now:
        return None
    due_at = await tx.decide(lambda table: next_session_at(table, tx.caller.now, campaign.due_at))
    linked = await tx.load(campaigns.channels_of, campaign.id)
    if not (due_at and linked):
        await tx.amend_campaign(due_at=due_at)
        return None
    usable = sorted(filter(takes_messages, linked), key=lambda id: id in campaign.places.private)
    # A campaign from before 1.2.0 may hold a whole forum, and is then told in the post that it last used.
    channel = usable[0] if usable else await tx.load(posts.latest_channel, campaign.id)
    tx.caller = replace(tx.caller, channel_id=channel or linked[0])
    return await start(tx, None, due_at)
