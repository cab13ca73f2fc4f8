"""Writing traits by hand. A request holds the changes that were asked for, never a copy of the sheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypedDict

from ..basics import limits
from ..basics.messages import msg
from ..basics.names import checked_name, did_you_mean, quote, unquoted
from ..basics.refusal import Refusal
from ..basics.words import choices
from ..play.context import RequestContext
from ..play.describe import describe
from ..play.draft import Draft
from ..play.lookup import checked_favor, claim_trait, known_names, lookup_trait, namesake
from ..play.table import Table
from ..play.traits import blank_sheet, check_trait, starting_traits
from ..play.typed import Written
from ..state.reads import unrecorded
from ..state.sheet import Change, Sheet, Trait


class Edit(TypedDict):
    """One trait's change, as plain data. What is None is left as the sheet has it."""

    name: str
    category: str
    rating: int | None
    favor: str | None
    was: int | None  # its rating when this was asked for; None if it was not on the sheet
    where: str


@contextmanager
def _refusals_prefixed_with(where: str) -> Iterator[None]:
    """Start any refusal with its place in the file, such as a row."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}" if where else str(refusal)) from None


def _unknown_trait(table: Table, who: Sheet, name: str, rating: int | None) -> Refusal:
    advice = table.category_advice
    if kinds := table.open_categories:
        example = f"{kinds[0]}: {name} {1 if rating is None else rating}"
        advice = f"For a new one, give its category, as in `{example}`. That may be {choices(kinds[:30])}."
    return Refusal(
        f"I don't know the trait {quote(name)}.{did_you_mean(name, known_names(table, who))} {advice}"
    )


def _read_trait(context: RequestContext, who: Sheet, item: Written) -> Trait:
    table = context.table
    name = checked_name(item["name"], "trait")
    known = lookup_trait(table, who, name) or lookup_trait(table, who, unquoted(name)[0])
    category = item.get("category") or (None if known else item.get("fallback"))
    if not known and not category:
        raise _unknown_trait(table, who, name, item["rating"])
    moved_to = table.trait_category(category) if known and category and context.request.by_gm else None
    fixed = known and (known.key in table.rules.new_sheet or table.category(known.category).single)
    if (
        known
        and moved_to
        and not (
            fixed or moved_to.single or (known.key not in who.traits and namesake(table, who, name, moved_to))
        )
    ):
        trait = replace(known, category=moved_to.key)
    else:
        trait = claim_trait(table, who, name, category, sure="where" in item)
    rule = table.category(trait.category)
    if rule.single and (listed := table.rules.listed_trait(name)):
        trait = replace(trait, name=listed.name)
    if item["rating"] is None and not rule.once:
        raise Refusal(f"{trait.name} needs a rating. Write it like `{trait.name} 2`.")
    favor = checked_favor(table, item.get("favor") or trait.favor)
    return replace(trait, rating=1 if item["rating"] is None else item["rating"], favor=favor)


def read_traits(context: RequestContext, who: Sheet, written: Sequence[Written]) -> list[Edit]:
    """What was written, as edits to this sheet. Whatever the sheet already says is left out."""
    if len(written) > limits.TRAITS:
        raise Refusal(f"That is {len(written)} traits, and a sheet holds {limits.TRAITS} at most.")
    table = context.table
    traits: dict[str, tuple[Trait, str]] = {}
    with unrecorded():
        for item in written:
            with _refusals_prefixed_with(where := item.get("where", "")):
                trait = _read_trait(context, who, item)
                if trait.key in traits:
                    raise Refusal(f"{trait.name} is given twice. Keep one of them.")
                traits[trait.key] = trait, where
        # A trait that follows or starts from others would move with them, so giving it is a change too.
        after = who.with_values((who.slot("trait", key), trait) for key, (trait, _) in traits.items())
        drifting = {trait.key for trait in table.game.derived(who, after)}
        drifting |= table.rules.trait_rules.keys() if is_blank(table, who) else set()
    edits = []
    for key, (trait, where) in traits.items():
        held = who.traits.get(key)
        if held != trait or key in drifting:
            rating = None if held and held.rating == trait.rating and key not in drifting else trait.rating
            favor = None if held and held.favor == trait.favor else trait.favor
            was = held.rating if held else None
            if not held and key not in drifting and is_unlearned(table, who, trait):
                # This asks for no change, so it must not overwrite what is learned while the card waits.
                rating = None
                favor = None
                was = trait.rating
            edits.append(
                Edit(
                    name=trait.name, category=trait.category, rating=rating, favor=favor, was=was, where=where
                )
            )
    return edits


def is_unlearned(table: Table, who: Sheet, trait: Trait) -> bool:
    """Whether this is just what the character has without the trait on their sheet."""
    with unrecorded():
        listed = table.rules.listed.get(trait.key)
        return listed is not None and table.game.unlearned(who, listed) == trait and not is_blank(table, who)


def is_blank(table: Table, who: Sheet) -> bool:
    return len(who.traits) == len(table.rules.new_sheet) and who.traits == blank_sheet(table).traits


def _edited(table: Table, who: Sheet, edit: Edit) -> Trait:
    held = who.trait(edit["name"]) or Trait(edit["name"], edit["category"], edit["was"] or 0)
    rating = held.rating if edit["rating"] is None else edit["rating"]
    return Trait(
        held.name,
        table.trait_category(edit["category"]).key,
        rating,
        checked_favor(table, edit["favor"] or held.favor),
    )


def moved_since(who: Sheet, edits: Sequence[Edit]) -> list[str]:
    """A warning for each rating that these edits would overwrite, if it has moved since they were asked."""
    warnings: list[str] = []
    for edit in edits:
        if edit["rating"] is None:
            continue
        held = who.trait(edit["name"])
        if held and held.rating not in (edit["was"], edit["rating"]):
            warnings.append(
                msg(
                    "⚠ {trait} has become {now} since this was asked for, and this would make it {asked}.",
                    trait=held.name,
                    now=held.rating,
                    asked=edit["rating"],
                )
            )
    return warnings


def write_traits(draft: Draft, who: Sheet, edits: Sequence[Edit], past_cap: bool = False) -> None:
    """Put traits on a sheet, then check each against the whole, so that their order does not matter."""
    table = draft.table
    before = draft.now(who.owner)
    traits = [_edited(table, before, edit) for edit in edits]
    keys = {t.key for t in traits}
    single = {t.category for t in traits if table.category(t.category).single}
    for old in before.traits.values():
        if old.category in single and old.key not in keys:
            draft.remove(who, old)
    draft.put(who, traits)
    if is_blank(table, before):
        started = starting_traits(table, draft.now(who.owner), frozenset(keys))
        draft.put(who, [t for key, t in started.traits.items() if t != draft.now(who.owner).traits[key]])
    for trait, edit in zip(traits, edits, strict=True):
        with _refusals_prefixed_with(edit["where"]):
            free = past_cap or draft.context.request.by_gm or trait.rating <= before.rating(trait.name)
            check_trait(table, draft.now(who.owner), trait, free)


def say_differences(draft: Draft, who: Sheet) -> bool:
    """Describe how the sheet's traits have changed. Returns whether any has."""
    after = draft.now(who.owner).traits
    keys = [key for key in {**who.traits, **after} if who.traits.get(key) != after.get(key)]
    changes = (Change(who.slot("trait", key), who.traits.get(key), after.get(key)) for key in sorted(keys))
    draft.say(*(describe(draft.table, change) for change in changes))
    return bool(keys)
