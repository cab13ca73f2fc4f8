"""Foundry's dragonbane system."""

from bisect import bisect
from collections import Counter
from typing import Any

from .actor import Actor
from .found import Found
from .values import dig, flag, number, table_of, words

IDS = ("dragonbane",)
TYPES = ("character",)
_BASE_STEPS = (6, 9, 13, 16)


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
    found.add("Hit Points", dig(system, "hitPoints", "value"))
    found.add("Willpower Points", dig(system, "willPoints", "value"))
    for name, skill in actor.of_type("skill"):
        kind = skill.get("skillType")
        rating = number(skill.get("value"), name) or 0
        score = scores.get(words(skill.get("attribute")))
        if rating < 1 and kind in ("core", "weapon") and score:
            rating = 3 + bisect(_BASE_STEPS, score)
        found.add(name, rating, "magic" if kind == "magic" else "skill", ticked=flag(skill.get("advance")))
    abilities = actor.of_type("ability")
    for name, times in Counter(name for name, data in abilities if data.get("abilityType") != "kin").items():
        found.add(name, times, "heroic")
    found.note("Kin", actor.first_name_of("kin"))
    found.note(
        "Kin abilities", ", ".join(name for name, data in abilities if data.get("abilityType") == "kin")
    )
    found.note("Profession", actor.first_name_of("profession"))
    return found
