"""What the readers of Vampire sheets share."""

from ...engine.basics.names import loose
from .found import Found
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
_EVERY = sorted({name for names in _IN_CLAN.values() for name in names} - {"Thin-Blood Alchemy"})


def add_disciplines(found: Found, clan: str, ratings: dict[str, object]) -> None:
    """Those of the clan are favored, even at 0, since that sets their price."""
    own = next((names for name, names in _IN_CLAN.items() if loose(name) in loose(clan)), ())
    caitiff = "caitiff" in loose(clan)
    held = {loose(name): (name, 0) for name in (_EVERY if caitiff else own)}
    for key, value in ratings.items():
        if rating := number(value, key):
            name = _DISCIPLINES.get(key, words(key).title())
            held[loose(name)] = name, rating
    for key, (name, rating) in held.items():
        found.add(
            name,
            rating,
            "discipline",
            favor="caitiff" if caitiff else "favored" if key in map(loose, own) else None,
        )
    if held and not (own or caitiff):
        found.remarks.append(
            "I don't know this clan's Disciplines. Mark them with `/character set favor:favored`."
        )
    found.note("Clan", clan)


def add_specialty(found: Found, skill: object, name: object) -> None:
    whole = f"{words(skill).title()} ({words(name)[:55].replace('(', '[').replace(')', ']')})"
    if words(skill) and words(name) and all(loose(whole) != loose(trait["name"]) for trait in found.traits):
        found.add(whole, 1, "specialty")
