"""The words by which a file may name a pool."""

from ..engine import Sheet, Table
from ..engine.basics.names import loose
from ..engine.play.lookup import lookup_trait

XP_SPELLED_OUT = ("experiencepoints", "experience", "exp")


def pool_names(table: Table) -> dict[str, str]:
    """Each pool's key, by its `loose` names. The game's own words keep their meaning."""
    names = {loose(word): key for key, pool in table.rules.pools.items() for word in (key, pool.label)}
    if "xp" in names:
        for word in XP_SPELLED_OUT:
            if lookup_trait(table, Sheet(0), word) is None:
                names.setdefault(word, names["xp"])
    return names
