"""A spreadsheet's `Clan`, which says what its Disciplines cost."""

from ..engine import Sheet, Table
from ..engine.actions.imports import Imported
from ..engine.basics.names import quote
from ..engine.basics.words import listing
from ..engine.play.lookup import lookup_trait
from ..engine.play.typed import Written, parse_rating
from .facts import NO_RATING, Fact, heading_key
from .favors import items_by_trait, reset_favors
from .notes import Notes
from .tools.vampire import EVERY_DISCIPLINE, HOW_TO_FAVOR, clan_favors, favor_of_the_rest

CLAN = "clan"


def clan_in(fact: Fact) -> str:
    """The clan that a fact names, in two cells or as `Clan: Brujah`."""
    label, _, after_colon = fact.label.partition(":")
    clan = fact.value or after_colon.strip()
    if fact.category or heading_key(label) != CLAN:
        return ""
    if clan.lower() in NO_RATING or parse_rating(clan) is not None:
        return ""
    return clan


def has_disciplines(table: Table) -> bool:
    rules = table.rules
    return "favored" in rules.favors and any(map(rules.listed_trait, EVERY_DISCIPLINE))


def favor_clan(table: Table, who: Sheet, sheet: Imported, clan: str, said: set[str], notes: Notes) -> None:
    """Favor the clan's Disciplines, even at 0. `said` holds the keys of those whose favor the file states."""
    rules = table.rules
    favors = clan_favors(clan)
    fits = all(rules.listed_trait(name) and favor in rules.favors for name, favor in favors.items())
    if not (favors and fits):
        notes.name(f"I don't know the Disciplines of {{}} in these rules. {HOW_TO_FAVOR}", quote(clan))
        return
    in_file = items_by_trait(table, who, sheet)
    favored = []
    for name, favor in favors.items():
        trait = lookup_trait(table, who, name)
        if trait is None or trait.key in said:
            continue
        favored.append(trait.name)
        if trait.key in in_file:
            in_file[trait.key]["favor"] = favor
        else:
            sheet["traits"].append(Written(name=trait.name, rating=trait.rating, favor=favor, where="Clan"))
    listed = filter(None, map(rules.listed_trait, favors))
    for category in sorted({trait.category for trait in listed}):
        reset_favors(table, who, sheet, category, favor_of_the_rest(favors))
    if favored:
        notes.say(f"The clan {quote(clan)} sets the price of {listing(favored)}.")
