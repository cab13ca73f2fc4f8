"""Writing traits on a sheet by hand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from .. import limits
from ..describe import describe
from ..draft import Draft
from ..names import checked_name, did_you_mean, fold, quote
from ..refusal import Refusal
from ..sheet import Change, Sheet, Trait
from ..terms import Scene, Terms
from ..traits import check_trait, checked_favor, claim_trait, find_trait, known_names, lookup_trait
from ..typed import Written, parse_traits
from ..words import choices


def write_traits(draft: Draft, scene: Scene, who: Sheet, written: Sequence[Written]) -> None:
    """Put traits on a sheet, then check each against the whole, so that their order does not matter."""
    if len(written) > limits.TRAITS:
        raise Refusal(f"That is {len(written)} traits, and a sheet holds {limits.TRAITS} at most.")
    before = draft.now(who.owner)
    traits: dict[str, tuple[Trait, Written]] = {}
    for item in written:
        with _located(item):
            trait = _read(scene, before, item)
            if trait.key in traits:
                raise Refusal(f"{trait.name} is given twice. Keep one of them.")
            traits[trait.key] = trait, item
    single = {t.category for t, _ in traits.values() if scene.table.category(t.category).single}
    for old in before.traits.values():
        if old.category in single and old.key not in traits:
            draft.remove(who, old)
    draft.put(who, [trait for trait, _ in traits.values()])
    for trait, item in traits.values():
        with _located(item):
            past_cap = scene.request.by_gm or trait.rating <= before.rating(trait.name)
            check_trait(scene.table, draft.now(who.owner), trait, past_cap)


def say_differences(draft: Draft, who: Sheet) -> bool:
    """Describe how the sheet's traits have changed. Returns whether any has."""
    after = draft.now(who.owner).traits
    keys = [key for key in {**who.traits, **after} if who.traits.get(key) != after.get(key)]
    changes = (Change(who.slot("trait", key), who.traits.get(key), after.get(key)) for key in sorted(keys))
    draft.say(*(describe(draft.table, change) for change in changes))
    return bool(keys)


@contextmanager
def _located(item: Written) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{item['where']}: {refusal}" if "where" in item else str(refusal)) from None


def _read(scene: Scene, who: Sheet, item: Written) -> Trait:
    table, name = scene.table, checked_name(item["name"], "trait")
    known = lookup_trait(table, who, name)
    category = item.get("category") or (None if known else item.get("fallback"))
    if not known and not category:
        raise Refusal(
            f"I don't know the trait {quote(name)}.{did_you_mean(name, known_names(table, who))} For a new "
            f"one, give its category, as in `{table.trait_categories[-1]}: {name} 1`. "
            f"The categories are {choices(table.trait_categories)}."
        )
    fixed = known and (known.key in table.game.book.new_sheet or table.category(known.category).single)
    if known and category and scene.request.by_gm and not fixed:
        trait = replace(known, category=table.trait_category(category).key)
    else:
        trait = claim_trait(table, who, name, category)
    rule = table.category(trait.category)
    if rule.single and (listed := table.game.book.listed.get(fold(name))):
        trait = replace(trait, name=listed.name)
    if item["rating"] is None and not rule.once:
        raise Refusal(f"{trait.name} needs a rating. Write it like `{trait.name} 2`.")
    favor = checked_favor(table, item.get("favor") or trait.favor)
    return replace(trait, rating=1 if item["rating"] is None else item["rating"], favor=favor)


def _rewrite(scene: Scene, written: Sequence[Written]) -> Terms:
    who = scene.who

    def settle(draft: Draft) -> str:
        write_traits(draft, scene, who, written)
        if not say_differences(draft, who):
            raise Refusal(f"{who.name}'s sheet already says that, so nothing changes. `/sheet` shows it.")
        return f"{who.name}'s sheet is updated"

    return scene.certain(f"{who.name} asks to change the sheet", settle)


def set_trait(
    scene: Scene, trait: str, rating: int, category: str | None = None, favor: str | None = None
) -> Terms:
    if category is None:
        claim_trait(scene.table, scene.who, trait, None)  # its refusal points to the `category` option
    return _rewrite(scene, [Written(name=trait, rating=rating, category=category, favor=favor)])


def edit(scene: Scene, traits: str) -> Terms:
    written = parse_traits(scene.table, traits)
    if not written:
        raise Refusal(f"List at least one trait, like `{scene.table.game.book.example}`.")
    return _rewrite(scene, written)


def fill(scene: Scene, traits: str) -> Terms:
    """The sheet form. It comes back with every line it offered, so only the altered ones count."""
    table, who = scene.table, scene.who

    def altered(item: Written) -> bool:
        known = lookup_trait(table, who, item["name"])
        if known is None or known.key != fold(item["name"]):
            return True
        return item["rating"] != known.rating or (item.get("favor") or known.favor) != known.favor

    terms = _rewrite(scene, [item for item in parse_traits(table, traits) if altered(item)])

    def settle(draft: Draft) -> str:
        draft.next_step = table.game.book.first_step if table.session == 1 else ""
        return terms.settle(draft)

    return replace(terms, settle=settle, new_sheet=who.traits == table.game.book.new_sheet)


def remove_trait(scene: Scene, trait: str) -> Terms:
    table, who = scene.table, scene.who
    found = find_trait(table, who, trait)
    if found.key not in who.traits:
        raise Refusal(f"{found.name} is not on {who.name}'s sheet. `/sheet` shows what is.")
    if found.key in table.game.book.new_sheet:
        raise Refusal(f"Every character has {found.name}. Change it with `/character set` instead.")

    def settle(draft: Draft) -> str:
        draft.remove(who, found)
        say_differences(draft, who)
        return f"{who.name} no longer has {found.name}"

    return scene.certain(f"{who.name} asks to remove {found.name}", settle)
