"""Counts that start again in each session, such as a wait or the downtime used.

A mark holds the latest session's count: the session's number alone for what happens once, or else
`{session, used}`. A card may be approved sessions after it was asked for, so a second mark keeps the counts
of a few sessions before.
"""

from collections.abc import Collection
from typing import Any

from .keys import Key, read_key
from .sheet import Sheet

SESSIONS_KEPT = 10
EARLIER = "earlier-"


def earlier_key(key: str) -> Key:
    return read_key(key).sibling(EARLIER + read_key(key).what)


def _latest(who: Sheet, key: str) -> dict[int, int]:
    mark = who.mark(key)
    return {} if mark is None else {mark: 1} if isinstance(mark, int) else {mark["session"]: mark["used"]}


def _earlier(who: Sheet, key: str) -> dict[int, int]:
    return {row["session"]: row["used"] for row in who.mark(earlier_key(key), ())}


def used(who: Sheet, key: str, session: int) -> int:
    latest = _latest(who, key)
    return (_earlier(who, key) if session < max(latest, default=0) else latest).get(session, 0)


def counted(
    who: Sheet, key: str, session: int, amount: int | None = None, still_open: Collection[int] = ()
) -> dict[str, Any]:
    """The marks once `amount` more is used in that session. None is for what happens once.

    The count of a session that is `still_open` is kept however many have begun since.
    """
    counts = {**_earlier(who, key), **_latest(who, key)}
    counts[session] = counts.get(session, 0) + (1 if amount is None else amount)
    kept = {*sorted(counts)[-SESSIONS_KEPT:], *(n for n in still_open if n in counts)}
    *earlier, latest = ({"session": n, "used": counts[n]} for n in sorted(kept))
    return {key: latest["session"] if amount is None else latest, earlier_key(key): earlier or None}


def cleared(key: str) -> dict[str, Any]:
    return {key: None, earlier_key(key): None}
