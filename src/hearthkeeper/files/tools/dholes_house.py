"""The Dhole's House, a character creator for Call of Cthulhu."""

from typing import Any

from ...engine import Refusal
from ...engine.basics.names import quote
from .found import Found
from .values import dig, number, rows_of, table_of, words

_NAMES = {
    **{key: key for key in ("STR", "CON", "SIZ", "DEX", "APP", "INT", "POW", "EDU", "Luck", "Sanity")},
    "HitPts": "Hit Points",
}


def read(document: Any) -> Found | None:
    if not (sheet := table_of(document, "Investigator")):
        return None
    if not (version := words(dig(sheet, "Header", "Version")) or "0.5").startswith("0.5"):
        raise Refusal(
            f"That Dhole's House file is of version {quote(version)}, and I know only 0.5. "
            "Send a CSV of its skills instead."
        )
    found = Found(
        "coc7", "Call of Cthulhu", "the Dhole's House", words(dig(sheet, "PersonalDetails", "Name"))
    )
    for key, name in _NAMES.items():
        found.add(name, dig(sheet, "Characteristics", key))
    for skill in rows_of(sheet, "Skills", "Skill"):
        name = words(skill.get("name"))
        narrowed = words(skill.get("subskill"))
        if name == "Language (Own)":
            found.note("Own language", "" if narrowed == "None" else narrowed)
        elif narrowed == "None":
            found.skipped.append("empty skill slot")
            continue
        elif narrowed:
            name = narrowed if name == "Misc" else f"{name.removesuffix(' (Other)')} ({narrowed[:50]})"
        found.add(name, number(skill.get("value"), name), "skill")
    found.note("Occupation", dig(sheet, "PersonalDetails", "Occupation"))
    found.note("Age", dig(sheet, "PersonalDetails", "Age"))
    found.skipped += ["weapon"] * len(rows_of(sheet, "Weapons", "weapon"))
    return found
