"""A session's recap, as the readers of a channel may see it."""

from dataclasses import dataclass, replace

from ...engine import Entry, Table, Text
from ...engine.play.card import Location
from ...engine.reports.recap import recap_text
from ...engine.secrecy.reader import Reader
from ...engine.state.subjects import play_of
from ..storage import cards, posts, subjects
from . import ledger
from .transaction import Transaction


@dataclass(frozen=True, slots=True)
class Recap:
    session: int
    text: Text


@dataclass(frozen=True, slots=True)
class PostedRecap:
    """What a recap that is already posted should now say."""

    at: Location
    recap: Recap


async def played_in(tx: Transaction, reader: Reader, session: int, most: int) -> list[int]:
    """The entries of a session's play that the reader may see, oldest first."""
    about = play_of(session)
    return await tx.load(subjects.page, tx.campaign.id, reader.index_tokens, about, 0, False, most)


async def recap(tx: Transaction, session: int | None = None, channel: int = 0) -> Recap:
    """Of the latest session and for the caller's channel, unless others are given."""
    campaign = tx.campaign
    reader = tx.reader_in(channel or tx.caller.here)
    table = await tx.decide(lambda table: table)
    number = table.session if session is None else session
    table.require_session(number)
    numbers = await played_in(tx, reader, number, campaign.entries)
    undone = await ledger.undone_since(tx, reader, min(numbers, default=campaign.entries))

    def outline(table: Table, entry: Entry) -> Entry | None:
        seen = reader.entry(table, entry)
        return seen and replace(seen, text=Text(seen.text.title), uses=(), as_known=None)

    happened = await ledger.read_entries(tx, [n for n in numbers if n not in undone], outline)
    ids = [card.id for card in await tx.load(cards.outlines, campaign.id) if reader.is_among(card.audience)]
    rows = await tx.load(cards.rows, campaign.id, ids)

    def tell() -> Text:
        waiting = filter(None, (reader.card(cards.parse(row)) for row in rows))
        titles = [
            card.shown.text.title for card in waiting if (card.request.session or table.session) == number
        ]
        return recap_text(number, happened, titles)

    return Recap(number, await tx.in_thread(tell))


async def posted_recap(tx: Transaction, table: Table, session: int) -> PostedRecap | None:
    """The recap that anything belonging to a session that is over must join."""
    if session > table.session or (session == table.session and not table.session_ended):
        return None
    at = await tx.load(posts.of_recap, tx.campaign.id, session)
    return at and PostedRecap(at, await recap(tx, session, at.channel))
