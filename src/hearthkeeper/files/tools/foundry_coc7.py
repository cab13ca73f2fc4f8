"""Foundry's CoC7 system."""

import re
from fractions import Fraction
from typing import Any

from ...engine import Refusal
from ...engine.basics.names import quote
from .actor import Actor
from .found import Found
from .values import dig, flag, number, table_of, words

IDS = ("coc7",)
TYPES = ("character",)
_CHARACTERISTICS = ("str", "con", "siz", "dex", "app", "int", "pow", "edu")
_ADJUSTMENTS = ("base", "personal", "occupation", "archetype", "experiencePackage", "experience")
_FACTOR = re.compile(r"([*/]?) ?(?:@([a-z]{3})|([0-9]{1,4}(?:\.[0-9]{1,4})?)) ?")


def has_shape(system: dict[str, Any]) -> bool:
    return {"characteristics", "attribs"} <= system.keys()


def _base(name: str, written: Any, scores: dict[str, int]) -> int:
    """A number, or a product such as `@EDU`, `@DEX/2` or `1/2 @DEX`, rounded down."""
    text = words(written).lower()
    if "@" not in text:
        return number(written, name) or 0
    total = Fraction(1)
    factors = list(_FACTOR.finditer(text))
    if "".join(factor[0] for factor in factors) != text or any(f[2] and f[2] not in scores for f in factors):
        raise Refusal(
            f"I can't work out the base {quote(text)} of {name}. "
            "Give it a number in Foundry, and export again."
        )
    for sign, score, amount in (factor.groups() for factor in factors):
        value = Fraction(scores[score] if score else amount)
        total = total / (value or 1) if sign == "/" else total * value
    return int(total)


def read(actor: Actor) -> Found:
    found = actor.start("coc7", "Call of Cthulhu", "skill", "occupation")
    system = actor.system
    scores = {
        key: number(dig(system, "characteristics", key, "value"), key.upper()) for key in _CHARACTERISTICS
    }
    for key, score in scores.items():
        found.add(key.upper(), score)
    for key, name in (("san", "Sanity"), ("lck", "Luck"), ("hp", "Hit Points")):
        found.add(name, dig(system, "attribs", key, "value"))
    for name, skill in actor.of_type("skill"):
        group = words(skill.get("specialization"))
        parts = table_of(skill, "adjustments")
        name = (
            f"{group} ({words(skill.get('skillName')) or name})"
            if group and "(" not in name and name != group
            else name
        )
        points = sum(number(parts.get(key), name) or 0 for key in _ADJUSTMENTS[1:])
        if name.lower().endswith("(any)") and not points:
            found.skipped.append("empty skill slot")
            continue
        stored = number(parts.get("base"), name)
        base = (
            _base(name, skill.get("base"), {k: v or 0 for k, v in scores.items()})
            if stored is None
            else stored
        )
        found.add(name, base + points, "skill", ticked=flag(dig(skill, "flags", "developement")))
    found.note("Occupation", actor.first_name_of("occupation") or dig(system, "infos", "occupation"))
    found.note("Age", dig(system, "infos", "age"))
    return found
