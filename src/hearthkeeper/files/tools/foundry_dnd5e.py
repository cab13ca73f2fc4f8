"""Foundry's dnd5e system.

Its maximum Hit Points are stored only when overridden, so they are added up here.
"""

from contextlib import suppress
from typing import Any

from ...engine import Refusal
from .actor import Actor
from .dnd import ABILITIES, GAME, LEFT_OUT, modifier
from .found import Found
from .values import dig, flag, number, rows_of, table_of, words

IDS = ("dnd5e",)
TYPES = ("character",)
_ADDS = (2, "2", "add")  # an effect's mode


def has_shape(system: dict[str, Any]) -> bool:
    return "str" in table_of(system, "abilities") and "acr" in table_of(system, "skills")


def _from_levels(data: dict[str, Any], con: int) -> int | None:
    """Each level holds `max`, `avg` or what was rolled."""
    die = (
        number(words(dig(data, "hd", "denomination") or data.get("hitDice")).removeprefix("d"), "a hit die")
        or 8
    )
    steps = data.get("advancement")
    rows = [
        row
        for row in (steps.values() if isinstance(steps, dict) else rows_of(data, "advancement"))
        if dig(row, "type") == "HitPoints"
    ]
    taken = table_of(rows[0], "value").values() if rows else ()
    gains = [
        die if value == "max" else die // 2 + 1 if value == "avg" else number(value, "Hit Points") or 0
        for value in taken
    ]
    return sum(max(1, gain + con) for gain in gains) if gains else None


def _bonus(found: Found, actor: Actor, kind: str) -> int:
    """The stored bonus, and those that effects add, as the Tough feat's does."""
    holders = (
        actor.raw,
        *(
            item
            for item in rows_of(actor.raw, "items")
            if item.get("type") in ("feat", "race", "class", "subclass")
        ),
    )
    effects = (
        effect
        for holder in holders
        for effect in rows_of(holder, "effects")
        if not flag(effect.get("disabled"))
    )
    changes = (
        change
        for effect in effects
        for change in rows_of(effect, "changes") or rows_of(effect, "system", "changes")
    )
    added = [
        c.get("value")
        for c in changes
        if c.get("key") == f"system.attributes.hp.bonuses.{kind}" and c.get("mode", c.get("type")) in _ADDS
    ]
    total = 0
    for value in (dig(actor.system, "attributes", "hp", "bonuses", kind), *added):
        with suppress(Refusal):
            total += number(value) or 0
            continue
        found.remarks.append(
            f"Hit Points leave out a bonus that is a formula ({words(value)[:40]}). "
            "`/character set` corrects them."
        )
    return total


def read(actor: Actor) -> Found:
    found = Found(*GAME, "Foundry VTT", actor.name, remarks=[LEFT_OUT])
    system = actor.system
    for name in ABILITIES:
        found.add(name, dig(system, "abilities", name[:3].lower(), "value"))
    con = modifier(number(dig(system, "abilities", "con", "value")))
    level = 0
    gains: list[int | None] = []
    for name, data in actor.of_type("class"):
        levels = number(data.get("levels"), name) or 1
        key = words(data.get("identifier"))
        # The key is the same in every language, where the name may be translated.
        found.add(key.title() if key.isalpha() else name, levels, "class")
        level += levels
        gains.append(_from_levels(data, con))
    most = number(dig(system, "attributes", "hp", "max"), "Hit Points")
    if most is None and any(gains):
        most = (
            sum(filter(None, gains)) + level * _bonus(found, actor, "level") + _bonus(found, actor, "overall")
        )
    elif most is None:
        most = number(dig(system, "attributes", "hp", "value"), "Hit Points")
        found.remarks.append("The file has no maximum for Hit Points, so these are the current ones.")
    found.add("Hit Points", most)
    for name, data in actor.of_type("feat"):
        if dig(data, "type", "value") == "feat":
            found.add(name, 1, "feat")
    found.pools["xp"] = number(dig(system, "details", "xp", "value"), "XP") or 0
    found.note("Species", actor.first_name_of("race"))
    found.note("Background", actor.first_name_of("background"))
    return found
