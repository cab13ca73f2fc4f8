"""How a campaign with many tables keeps them: each open session, its seats, and each character's own time.

Sessions are numbered across the campaign and overlap, so no one number says whose waits still hold. Each
character keeps the sessions that bind them: those they sat in, until they are seated again after one's end.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .keys import Key, read_key
from .sheet import CAMPAIGN, Change, Sheet

MANY_SINCE = Key("many tables since")
"""The campaign's detail that is there while it has many tables: the session that it was in at the switch."""
BOUND_BY = Key("bound by")
"""A character's detail: the sessions whose waits and limits hold for them."""
SITTING = "table"
SEAT = "seat"
NO_SESSION = 0
"""The session of an entry that was made outside any table."""


class Sitting(NamedTuple):
    """An open session, at one of many tables."""

    session: int
    channel: int
    gm: int
    place: int = 0  # its channel again, if that is private
    title: str = ""
    size: int = 0  # 0 is any
    condition: str = ""

    @property
    def key(self) -> Key:
        """By its channel, so that a later session there stands in the way of undoing this one's end."""
        return Key(SITTING, name=str(self.channel))

    @property
    def stored(self) -> dict[str, Any]:
        return {**self._asdict(), "channel": str(self.channel), "gm": str(self.gm), "place": str(self.place)}


def load_sitting(stored: Mapping[str, Any]) -> Sitting:
    return Sitting(**{**stored, **{part: int(stored[part]) for part in ("channel", "gm", "place")}})


def has_many_tables(campaign: Sheet) -> bool:
    return MANY_SINCE in campaign.details


def open_sittings(campaign: Sheet) -> dict[int, Sitting]:
    """By session, oldest first."""
    every = sorted(map(load_sitting, campaign.every("detail", SITTING).values()))
    return {sitting.session: sitting for sitting in every}


def sitting_in(campaign: Sheet, channel: int) -> Sitting | None:
    stored = campaign.details.get(Key(SITTING, name=str(channel)))
    return load_sitting(stored) if stored else None


def seat_key(session: int, owner: int) -> Key:
    """One for each character, so that one seat can be undone whoever has joined since."""
    return Key(SEAT, name=f"{session}:{owner}")


def read_seat(key: str) -> tuple[int, int]:
    """Its session and its character."""
    session, _, owner = read_key(key).name.partition(":")
    return int(session), int(owner)


def seated_in(campaign: Sheet, session: int) -> list[int]:
    start = f"{Key(SEAT, name=str(session))}:"
    return sorted(read_seat(key)[1] for key in campaign.details if key.startswith(start))


def changes_to(what: str, changes: Iterable[Change]) -> list[Change]:
    """Those to one kind of the campaign's details, such as a SITTING or a SEAT."""
    settings = (change for change in changes if change.slot[:2] == (CAMPAIGN, "detail"))
    return [change for change in settings if read_key(change.slot.key).what == what]


def sitting_changed_by(changes: Iterable[Change]) -> Sitting | None:
    """As they leave it; or as it last was, if they close it."""
    for change in changes_to(SITTING, changes):
        return load_sitting(change.after or change.before)
    return None


def binding(campaign: Sheet, who: Sheet) -> list[int]:
    """Oldest first. Until a character is first seated, it is the session that the whole campaign was in."""
    since: int = campaign.details[MANY_SINCE]
    return [session for session in who.details.get(BOUND_BY, ()) if session >= since] or [since]
