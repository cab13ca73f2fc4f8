"""Where cards and results were posted.

Losing this costs only a link or a later edit, so it is saved in batches.
"""

import asyncio
import logging
from contextvars import Context

from sqlalchemy import Connection, bindparam, exists, insert, select, update

from .database import Database, Unavailable
from .schema import NO_SERVER, campaigns, messages, requests
from .statements import Prepared, change

log = logging.getLogger(__name__)

SAVE_AFTER = 1.0
Place = tuple[int, int]  # a channel and a message

_campaign, _key, _channel, _message = (
    bindparam(n, type_=messages.c.number.type) for n in ("campaign", "key", "channel", "message")
)
_CARD = Prepared(
    update(requests)
    .where(requests.c.campaign_id == _campaign, requests.c.id == _key)
    .values(channel_id=_channel, message_id=_message)
)
_unnoted = ~exists().where(messages.c.campaign_id == _campaign, messages.c.number == _key)
_RESULT = Prepared(
    insert(messages).from_select(
        ["campaign_id", "number", "channel_id", "message_id"],
        select(campaigns.c.id, _key, _channel, _message).where(campaigns.c.id == _campaign, _unnoted),
    )
)


class Posts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.cards: dict[tuple[int, int], Place] = {}  # not yet saved, by campaign and card
        self.results: dict[tuple[int, int], Place] = {}  # and by campaign and entry
        self._timer: asyncio.TimerHandle | None = None
        self._saving: asyncio.Task[None] | None = None

    def note(self, kind: dict[tuple[int, int], Place], campaign: int, key: int, place: Place) -> None:
        kind[campaign, key] = place
        if not self._timer:  # in a context of its own: the batch is no part of the command that began it
            self._timer = Context().run(asyncio.get_running_loop().call_later, SAVE_AFTER, self._start_saving)

    def _start_saving(self) -> None:
        self._saving = asyncio.create_task(self.save())

    async def save(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, batches = (
            None,
            [(_CARD, self.cards, dict(self.cards)), (_RESULT, self.results, dict(self.results))],
        )

        def write(connection: Connection) -> None:
            for statement, _, batch in batches:
                if rows := [
                    {"campaign": c, "key": k, "channel": at[0], "message": at[1]}
                    for (c, k), at in batch.items()
                ]:
                    change(connection, statement, *rows)

        try:
            if self.cards or self.results:
                await self._database.write(NO_SERVER, write)
        except Unavailable as error:
            log.warning("Could not note where messages were posted: %s", error)
        finally:
            for _, unsaved, batch in batches:
                for key in batch:
                    unsaved.pop(key, None)
