"""What the readers of Vampire sheets share."""

from collections.abc import Mapping

from ...engine.basics.names import loose, quote
from .found import LEFT_OUT, Found
from .values import number, words

GAME = "v5", "Vampire: The Masquerade, 5th edition"
_DISCIPLINES = {"sorcery": "Blood Sorcery", "alchemy": "Thin-Blood Alchemy"}
_IN_CLAN = {
    "Banu Haqim": ("Blood Sorcery", "Celerity", "Obfuscate"),
    "Brujah": ("Celerity", "Potence", "Presence"),
    "Gangrel": ("Animalism", "Fortitude", "Protean"),
    "Hecata": ("Auspex", "Fortitude", "Oblivion"),
    "Lasombra": ("Dominate", "Oblivion", "Potence"),
    "Malkavian": ("Auspex", "Dominate", "Obfuscate"),
    "Ministry": ("Obfuscate", "Presence", "Protean"),
    "Nosferatu": ("Animalism", "Obfuscate", "Potence"),
    "Ravnos": ("Animalism", "Obfuscate", "Presence"),
    "Salubri": ("Auspex", "Dominate", "Fortitude"),
    "Toreador": ("Auspex", "Celerity", "Presence"),
    "Tremere": ("Auspex", "Blood Sorcery", "Dominate"),
    "Tzimisce": ("Animalism", "Dominate", "Protean"),
    "Ventrue": ("Dominate", "Fortitude", "Presence"),
    "Thin-blood": ("Thin-Blood Alchemy",),
}
EVERY_DISCIPLINE = sorted({name for names in _IN_CLAN.values() for name in names} - {"Thin-Blood Alchemy"})
HOW_TO_FAVOR = "Mark them with `/character set favor:favored`."


def clan_favors(clan: str) -> dict[str, str]:
    """The favor that a clan gives each of its Disciplines. Empty for a clan that is not known here."""
    if "caitiff" in loose(clan):
        return dict.fromkeys(EVERY_DISCIPLINE, "caitiff")
    own = next((names for name, names in _IN_CLAN.items() if loose(name) in loose(clan)), ())
    return dict.fromkeys(own, "favored")


def favor_of_the_rest(favors: Mapping[str, str]) -> str:
    """The favor of a Discipline that is not among a known clan's `favors`."""
    return "caitiff" if "caitiff" in favors.values() else "normal"


def add_disciplines(found: Found, favors: Mapping[str, str], ratings: Mapping[str, object]) -> None:
    """Those of the clan are favored, even at 0, since that sets their price."""
    held = {loose(name): (name, 0) for name in favors}
    for key, value in ratings.items():
        if rating := number(value, key):
            name = _DISCIPLINES.get(key, words(key).title())
            held[loose(name)] = name, rating
    favor_of = {loose(name): favor for name, favor in favors.items()}
    otherwise = favor_of_the_rest(favors) if favors else None
    if otherwise:
        found.other_favors["discipline"] = otherwise
    for key, (name, rating) in held.items():
        found.add(name, rating, "discipline", favor=favor_of.get(key, otherwise))
    if held and not favors:
        found.notes.say(f"I don't know this clan's Disciplines. {HOW_TO_FAVOR}")


def skip_power(found: Found, name: str) -> None:
    found.notes.name("A Discipline's powers stay in that tool: {}.", quote(name or "no name"))


def add_specialty(found: Found, skill: object, name: object) -> None:
    if not words(name):
        return
    narrowed = words(name)[:55].replace("(", "[").replace(")", "]")
    whole = f"{words(skill).title()} ({narrowed})"
    if not words(skill):
        found.notes.name(LEFT_OUT, f"the specialty {quote(narrowed)} (no skill)")
    elif all(loose(whole) != loose(trait.name) for trait in found.traits):
        found.add(whole, 1, "specialty")
