"""Reading the table."""

from ...engine import Request, Scene, Sheet, Table
from ...engine.names import fold
from ...engine.request import character_for
from ...engine.terms import in_play, require_owner
from .keeper import Unit


def table(unit: Unit) -> Table:
    return unit.table


def maybe_table(unit: Unit) -> Table | None:
    return unit.table if unit.caller.guild_id and unit.maybe_campaign else None


def character(unit: Unit, name: str | None) -> tuple[Table, Sheet]:
    """Any sheet in the campaign may be read by anyone in its channel."""
    found = unit.table
    return found, character_for(found, unit.caller.user_id, name)


def character_or_party(unit: Unit, name: str | None) -> tuple[Table, list[Sheet]]:
    found = unit.table
    if name and fold(name) == "party":
        return found, Scene(found, Request("character export", unit.caller.user_id)).everyone
    return found, [character_for(found, unit.caller.user_id, name)]


def numbered(unit: Unit, owner: int) -> tuple[Table, Sheet]:
    found = unit.table
    return found, found.numbered(owner)


def editable(unit: Unit, owner: int) -> tuple[Table, Sheet]:
    found, who = numbered(unit, owner)
    require_owner(Request("character fill", unit.caller.user_id, unit.is_gm), in_play(who))
    return found, who
