"""Training and research."""

from ... import limits
from ...draft import Draft
from ...names import checked_name, clean
from ...refusal import Refusal
from ...sheet import Sheet, Slot, Trait
from ...table import Table
from ...terms import Scene, Terms
from ...traits import check_trait, claim_note, claim_trait, lookup_trait
from ...words import count, text
from .bases import BOOK, base_score, can_use, listed_base

STUDIED = ("skill", "power")


def train(
    scene: Scene, trait: str, teacher: str, category: str | None = None, base: str | None = None
) -> Terms:
    table, who = scene.table, scene.who
    found, notes = _subject(table, who, trait, category, base)
    master = table.lookup(name := checked_name(teacher, "teacher"))
    if master is None:
        return _study(
            scene, found, "train", 6, [*notes, f"Teacher: {name}, an NPC, better on the GM's word."]
        )
    if master.owner == who.owner:
        raise Refusal(f"{who.name} can't be their own teacher. Name someone else, or use `/research`.")
    theirs = lookup_trait(table, master, found.name)
    rating = theirs.rating if theirs and can_use(master, theirs) else 0
    if rating <= found.rating:
        raise Refusal(
            f"{master.name} has {found.name} {rating}, which is not higher than {who.name}'s {found.rating}. "
            "Name a better teacher, or use `/research`."
        )
    notes.append(f"Teacher: {master.name}, {found.name} {rating}.")
    return _study(scene, found, "train", 6, notes, master.slot("trait", found.name))


def research(scene: Scene, trait: str, category: str | None = None, base: str | None = None) -> Terms:
    found, notes = _subject(scene.table, scene.who, trait, category, base)
    return _study(scene, found, "research", 4, notes)


def _subject(
    table: Table, who: Sheet, name: str, category: str | None, base: str | None
) -> tuple[Trait, list[str]]:
    """The trait at the rating it starts from, and what the GM should know about that."""
    trait = claim_trait(
        table, who, name, category or ("skill" if base and not lookup_trait(table, who, name) else None)
    )
    if trait.category not in STUDIED:
        raise Refusal(
            f"Only skills and powers are trained or researched, and {trait.name} is a {trait.category}."
        )
    if trait.key in who.traits:
        if base:
            raise Refusal(f"{trait.name} is already on the sheet, at {trait.rating}. Leave `base` out.")
        return trait, []
    listed = BOOK.rules["power_base"] if trait.category == "power" else listed_base(trait)
    formula = listed or base
    if formula is None:
        raise Refusal(f"I don't know where {trait.name} starts. Give its `base`, like `15` or `POW*2`.")
    score = base_score(who, base or formula)
    if trait.category == "skill" and score != base_score(who, formula):
        raise Refusal(f"The base of {trait.name} is `{listed}`. Leave `base` out.")
    claim = ", the player's claim" if base else ""
    source = "" if (base or formula).isdigit() else f" (`{clean(base or formula)}`)"
    notes = [f"New {trait.category}, from a base of {score}{source}{claim}."]
    return trait.at(score), [*notes, claim_note(who, trait, category)]


def _study(scene: Scene, trait: Trait, verb: str, die: int, notes: list[str], *uses: Slot) -> Terms:
    table, who = scene.table, scene.who
    used, allowed = table.used(who, "downtime"), int(table.option("downtime_per_session"))
    if allowed and used >= allowed:
        raise Refusal(
            f"{who.name} has used this session's downtime ({count(allowed, 'time')}). "
            "Ask again after a GM's `/session start`."
        )
    check_trait(table, who, trait.at(trait.rating + 1))

    def settle(draft: Draft) -> str:
        gain = draft.roll(die)
        draft.say(
            *notes, f"🎲 d{die}: {gain}", draft.grow(who, trait, min(trait.rating + gain, limits.RATING))
        )
        draft.use(who, "downtime", 1)
        return f"{who.name} {'trains' if verb == 'train' else 'researches'} {trait.name}: +{gain}"

    gain_line = f"Adds 1d{die}, with no check (100%): {trait.rating + 1} to {trait.rating + die}"
    words = text(f"{who.name} asks to {verb} {trait.name} {trait.rating}%", [gain_line, *notes])
    return Terms(scene, words, settle, about=[who.slot("trait", trait.name)], uses=uses)
