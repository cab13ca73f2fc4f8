"""D&D Beyond. It stores the parts of each score and of Hit Points, never their totals."""

from typing import Any

from .dnd import ABILITIES, GAME, LEFT_OUT, modifier
from .found import Found
from .values import dig, flag, number, rows_of, table_of, words

_USUAL_CAP = 20


def _in_use(item: dict[str, Any]) -> bool:
    needs = table_of(item, "definition")
    worn = flag(item.get("equipped")) or not (
        flag(needs.get("canEquip", True)) or flag(needs.get("isConsumable"))
    )
    return worn and (flag(item.get("isAttuned")) or not flag(needs.get("canAttune")))


def _modifiers(sheet: dict[str, Any]) -> list[dict[str, Any]]:
    """An item's count only while it is equipped, and attuned if it must be."""
    used = {dig(item, "definition", "id") for item in rows_of(sheet, "inventory") if _in_use(item)}
    groups = (
        (group, row) for group in table_of(sheet, "modifiers") for row in rows_of(sheet, "modifiers", group)
    )
    return [row for group, row in groups if group != "item" or row.get("componentId") in used]


def _score(sheet: dict[str, Any], modifiers: list[dict[str, Any]], id: int, name: str) -> int | None:
    def stored(part: str) -> int | None:
        return next(
            (number(row.get("value"), name) for row in rows_of(sheet, part) if number(row.get("id")) == id),
            None,
        )

    def values(kind: str, sub: str, stat: int | None = None) -> list[int]:
        own = (
            m
            for m in modifiers
            if (m.get("type"), m.get("subType")) == (kind, sub) and stat in (None, m.get("statId"))
        )
        return [number(m.get("value"), name) or 0 for m in own]

    base = stored("stats")
    key = f"{name.lower()}-score"
    if stored("overrideStats") or base is None:
        return stored("overrideStats")
    cap = max(base, _USUAL_CAP + sum(values("bonus", "ability-score-maximum", id)))
    return max(
        [min(base + sum(values("bonus", key)), cap) + (stored("bonusStats") or 0), *values("set", key)]
    )


def _hit_points(sheet: dict[str, Any], modifiers: list[dict[str, Any]], con: int) -> int | None:
    """`baseHitPoints` is the dice alone.

    A bonus for each level counts one class's levels, if it is that class's.
    """
    classes = rows_of(sheet, "classes")
    base = number(sheet.get("baseHitPoints"), "Hit Points")
    if (override := number(sheet.get("overrideHitPoints"), "Hit Points")) or base is None:
        return override
    level = sum(number(row.get("level")) or 0 for row in classes)

    def levels_for(feature: Any) -> int:
        for row in classes:
            features = (*rows_of(row, "classFeatures"), *rows_of(row, "subclassDefinition", "classFeatures"))
            if any(feature == (dig(own, "definition", "id") or own.get("id")) for own in features):
                return number(row.get("level")) or 0
        return level

    each = (m for m in modifiers if (m.get("type"), m.get("subType")) == ("bonus", "hit-points-per-level"))
    return (
        base
        + con * level
        + sum((number(m.get("value")) or 0) * levels_for(m.get("componentId")) for m in each)
    )


def read(document: Any) -> Found | None:
    places = (table_of(document), table_of(document, "data"), table_of(document, "character"))
    sheet = next((place for place in places if {"stats", "classes", "modifiers"} <= place.keys()), None)
    if sheet is None:
        return None
    found = Found(*GAME, "D&D Beyond", words(sheet.get("name")), remarks=[LEFT_OUT])
    modifiers = _modifiers(sheet)
    scores = {name: _score(sheet, modifiers, id, name) for id, name in enumerate(ABILITIES, 1)}
    for name, score in scores.items():
        found.add(name, score)
    for row in rows_of(sheet, "classes"):
        found.add(words(dig(row, "definition", "name")), row.get("level"), "class")
    found.add("Hit Points", _hit_points(sheet, modifiers, modifier(scores["Constitution"])))
    for feat in rows_of(sheet, "feats"):
        found.add(words(dig(feat, "definition", "name")), 1, "feat")
    found.pools["xp"] = number(sheet.get("currentXp"), "XP") or 0
    found.note("Species", dig(sheet, "race", "fullName"))
    found.note("Background", dig(sheet, "background", "definition", "name"))
    return found
