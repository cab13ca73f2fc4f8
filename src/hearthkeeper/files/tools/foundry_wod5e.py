"""Foundry's wod5e system, once called vtm5e. Progeny writes this format too."""

from typing import Any

from .actor import Actor
from .found import Found
from .values import dig, number, rows_of, table_of, words
from .vampire import GAME, add_disciplines, add_specialty

IDS = ("wod5e", "vtm5e")
TYPES = ("vampire", "ghoul", "mortal", "character")
_LEARNED_ONCE = ("rituals", "ceremonies")


def has_shape(system: dict[str, Any]) -> bool:
    return "willpower" in system and "brawl" in table_of(system, "skills")


def read(actor: Actor) -> Found:
    found = actor.start(*GAME, "specialty", "feature", "clan", "predatorType", "power")
    system = actor.system
    for key, attribute in (table_of(system, "attributes") or table_of(system, "abilities")).items():
        found.add(words(key).title(), dig(attribute, "value"))
    for key, skill in table_of(system, "skills").items():
        found.add(words(key).title(), dig(skill, "value"), "skill")
        for bonus in rows_of(skill, "bonuses"):
            add_specialty(found, key, bonus.get("source"))
    for name, specialty in actor.of_type("specialty"):
        add_specialty(found, specialty.get("skill"), name)
    clan = actor.first_name_of("clan") or words(
        dig(system, "clan", "value") or dig(system, "headers", "clan") or system.get("clan")
    )
    add_disciplines(
        found,
        clan,
        {k: dig(d, "value") for k, d in table_of(system, "disciplines").items() if k not in _LEARNED_ONCE},
    )
    for name, power in actor.of_type("power"):
        if power.get("discipline") in _LEARNED_ONCE:
            found.add(name, number(power.get("level"), name) or 1, "ritual")
        else:
            found.skipped.append("Discipline power")
    for name, feature in actor.of_type("feature"):
        found.add(
            name, feature.get("points"), "flaw" if feature.get("featuretype") == "flaw" else "advantage"
        )
    for name, path in (
        ("Blood Potency", ("blood", "potency")),
        ("Humanity", ("humanity", "value")),
        ("Hunger", ("hunger", "value")),
    ):
        found.add(name, dig(system, *path))
    changes = [number(row.get("value"), "XP") or 0 for row in rows_of(system, "experiences")]
    found.pools["xp"] = (number(dig(system, "exp", "value"), "XP") or 0) + sum(changes)
    found.earned["xp"] = (number(dig(system, "exp", "max"), "XP") or 0) + sum(n for n in changes if n > 0)
    found.note("Predator type", actor.first_name_of("predatorType") or dig(system, "headers", "predator"))
    return found
