"""The most that a character earns in a week, and the marks that count toward it."""

import re
from collections.abc import Mapping

from ..state.keys import Key, option_key, read_key
from ..state.sheet import Sheet, Slot
from .context import RequestContext
from .table import Table

WEEKLY_CAP = "weekly_cap"
EARNED_IN_WEEK = "earned in week"
_WEEKS_KEPT = 6  # a claim counts in the week that it was made, and may be approved later
_ONE_CAP = r"([^ ,]+) ([0-9]{1,10})"
AS_STORED = re.compile(f"{_ONE_CAP}(?:, {_ONE_CAP})*")


def stored_caps(caps: Mapping[str, int]) -> str:
    return ", ".join(f"{pool} {most}" for pool, most in caps.items())


def _caps(table: Table) -> dict[str, int]:
    if WEEKLY_CAP in table.rules.options:  # a file's own option of that name
        return {}
    stored = table.campaign.details.get(option_key(WEEKLY_CAP), "")
    return {pool: int(most) for pool, most in re.findall(_ONE_CAP, stored)}


def weekly_cap_on(context: RequestContext, who: Sheet, pool: str) -> int | None:
    """None if this request's points in that pool are not counted."""
    cap = _caps(context.table).get(pool)
    action = context.action
    if cap is None or action is None or not who.name or context.table.game.pool(pool).shared:
        return None
    return cap if action.in_session and action.is_capped else None


def week_key(pool: str, week: str) -> Key:
    return Key(EARNED_IN_WEEK, name=f"{pool} {week}")


def is_a_weeks_count(slot: Slot) -> bool:
    """Like a pool, it is added to, so an undo takes its own part off whatever has come since."""
    return slot.kind == "mark" and read_key(slot.key).what == EARNED_IN_WEEK


def with_count(who: Sheet, pool: str, week: str, count: int) -> dict[str, int | None]:
    """The marks to write. Those of weeks long past go, unless a secret made them."""
    weeks = [key for key in who.every("mark", EARNED_IN_WEEK) if key.startswith(week_key(pool, ""))]
    old = (key for key in weeks[:-_WEEKS_KEPT] if who.slot("mark", key) not in who.covers)
    return {**dict.fromkeys(old), week_key(pool, week): max(0, count) or None}
