"""Foundry's deltagreen system."""

import re
from typing import Any

from .actor import Actor
from .found import Found
from .values import dig, flag, number, rows_of, table_of, words

IDS = ("deltagreen",)
TYPES = ("agent",)
_UNSET_SANITY = 100


def has_shape(system: dict[str, Any]) -> bool:
    return "statistics" in system and ("typedSkills" in system or "skills" in system)


def read(actor: Actor) -> Found:
    found = actor.start("delta-green", "Delta Green")
    system = actor.system
    for key in ("str", "con", "dex", "int", "pow", "cha"):
        found.add(key.upper(), dig(system, "statistics", key, "value"))
    sanity = number(dig(system, "sanity", "value"), "Sanity")
    power = number(dig(system, "statistics", "pow", "value"))
    found.add("Sanity", power * 5 if power and (sanity is None or sanity >= _UNSET_SANITY) else sanity)
    found.add("Hit Points", dig(system, "health", "value"))
    found.add("Willpower Points", dig(system, "wp", "value"))
    for key, skill in table_of(system, "skills").items():
        # The key is the same in every language, where the label may be translated.
        name = "Heavy Machinery" if key == "heavy_machiner" else words(key).replace("_", " ").title()
        found.add(name, dig(skill, "proficiency"), "skill", ticked=flag(dig(skill, "failure")))
    for skill in table_of(system, "typedSkills").values():
        group = re.sub("(?<=[a-z])(?=[A-Z])", " ", words(dig(skill, "group")))
        label = words(dig(skill, "label"))
        name = f"{group} ({label[:50]})" if group and label else group or label
        found.add(name, dig(skill, "proficiency"), "skill", ticked=flag(dig(skill, "failure")))
    found.note("Profession", dig(system, "biography", "profession"))
    found.note("Employer", dig(system, "biography", "employer"))
    found.note(
        "Special training", ", ".join(words(row.get("name")) for row in rows_of(system, "specialTraining"))
    )
    return found
