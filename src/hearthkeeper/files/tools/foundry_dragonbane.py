"""Foundry's dragonbane system."""

from bisect import bisect
from collections import Counter
from typing import Any

from .actor import Actor, maximum
from .found import Found
from .values import dig, flag, number, table_of, words

IDS = ("dragonbane",)
TYPES = ("character",)
_BASE_STEPS = (6, 9, 13, 16)
_LIMITS = (("hitPoints", "Hit Points", "con"), ("willPoints", "Willpower Points", "wil"))
_RAISED_BY = {"hitPoints": "Robust", "willPoints": "Focused"}  # by an ability's `secondaryAttribute`


def has_shape(system: dict[str, Any]) -> bool:
    return "agl" in table_of(system, "attributes") and "willPoints" in system


def read(actor: Actor) -> Found:
    found = actor.start("dragonbane", "Dragonbane", "skill", "ability", "kin", "profession")
    system = actor.system
    scores = {}
    for key in ("str", "con", "agl", "int", "wil", "cha"):
        stored = table_of(system, "attributes", key)  # from 1.9, `value` can be stale
        scores[key] = number(
            stored.get("value") if stored.get("base") is None else stored["base"], key.upper()
        )
        found.add(key.upper(), scores[key])
    abilities = actor.of_type("ability")
    for key, name, attribute in _LIMITS:
        raises = sum(ability.system.get("secondaryAttribute") == key for ability in abilities)
        score = scores[attribute]
        most = maximum(dig(system, key, "max"), score + 2 * raises if score else None, name)
        found.add(name, dig(system, key, "value"), most=most)
    found.leave_out("Movement", dig(system, "movement", "value") or system.get("movement"))
    for skill in actor.of_type("skill"):
        kind = skill.system.get("skillType")
        rating = number(skill.system.get("value"), skill.name) or 0
        score = scores.get(words(skill.system.get("attribute")))
        is_core = kind in ("core", "weapon")
        if rating < 1 and is_core and score:
            rating = 3 + bisect(_BASE_STEPS, score)
        category = "magic" if kind == "magic" else "skill"
        found.add(skill.name, rating, category, ticked=flag(skill.system.get("advance")), core=is_core)
    of_kin = [ability for ability in abilities if ability.system.get("abilityType") == "kin"]
    heroic = [ability for ability in abilities if ability.system.get("abilityType") != "kin"]
    standards = {own.name: _RAISED_BY.get(words(own.system.get("secondaryAttribute")), "") for own in heroic}
    for name, times in Counter(ability.name for ability in heroic).items():
        found.add(name, times, "heroic", standard=standards[name])
    found.note("Kin", actor.first_name_of("kin"))
    found.note("Kin abilities", ", ".join(ability.name for ability in of_kin))
    found.note("Profession", actor.first_name_of("profession"))
    return found
