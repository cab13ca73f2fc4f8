"""What an edit by hand does to the traits that start from others, and to a reserve's limit."""

from collections.abc import Collection

from ..basics.messages import msg
from ..play.context import RequestContext
from ..play.draft import Draft
from ..play.following import is_before_play, kept_up, restarted
from ..play.personal import LIMIT_LIFT, limit_lift
from ..play.table import Table
from ..play.traits import blank_sheet, bounded, is_gauge, starts_full
from ..state.keys import Key
from ..state.sheet import Sheet, Trait


def is_blank(table: Table, who: Sheet) -> bool:
    return len(who.traits) == len(table.rules.new_sheet) and who.traits == blank_sheet(table).traits


def _was_asked_before_play(context: RequestContext, who: Sheet) -> bool:
    """A card that was asked for in time may be approved later."""
    table = context.table
    if not table.rules.worked_out_starts:
        return False
    if who.owner not in table.sheets:  # the request makes the character
        return True
    return context.pin(f"entering {who.owner}", lambda: is_before_play(table, who) or is_blank(table, who))


def moved_by_hand(
    context: RequestContext, before: Sheet, after: Sheet, written: Collection[str]
) -> list[Trait]:
    """The traits that move because an edit has moved what they start from."""
    table = context.table
    moved = [] if is_before_play(table, before) else kept_up(table, before, after, written)
    if _was_asked_before_play(context, before):
        moved += restarted(table, before, after, written)
    return list({trait.key: trait for trait in moved}.values())


def start_again(draft: Draft, before: Sheet, written: Collection[str]) -> None:
    if moved := moved_by_hand(draft.context, before, draft.now(before.owner), written):
        draft.put(before, moved)


def set_limit(draft: Draft, who: Sheet, trait: Trait, most: int) -> None:
    """Let a reserve such as Hit Points refill to `most`, where that is above the rules' own limit."""
    table = draft.table
    old_lift = limit_lift(who, trait)
    usual = table.game.cap(table, who, trait) - old_lift
    lift = max(0, bounded(most) - usual)
    if lift == old_lift:
        return
    draft.mark(who, Key(LIMIT_LIFT, trait=trait.key), lift or None)
    if lift:
        line = msg(
            "⚠ {trait} can reach {most}, where the rules give {usual}.",
            trait=trait.name,
            most=usual + lift,
            usual=usual,
        )
    else:
        line = msg("{trait} can reach {usual}, as the rules give.", trait=trait.name, usual=usual)
    draft.say(line)


def limit_reserves(draft: Draft, before: Sheet, written: Collection[str]) -> None:
    """A reserve that is entered above its cap keeps that limit, in whatever order the rest is entered."""
    table = draft.table
    if not _was_asked_before_play(draft.context, before):
        return
    for key in table.rules.worked_out_starts:
        now = draft.now(before.owner)
        trait = now.traits.get(key)
        if (
            trait is None
            or not (key in written or limit_lift(before, trait))
            or not starts_full(table, trait)
        ):
            continue
        own_limit = table.game.cap(table, before, trait) if limit_lift(before, trait) else 0
        corrects_the_limit = key in written and before.rating(key) == own_limit
        set_limit(draft, now, trait, trait.rating if corrects_the_limit else max(trait.rating, own_limit))


def limit_gauges(draft: Draft, who: Sheet, written: Collection[str]) -> list[str]:
    """Hold a file's gauges to the caps that other traits have lowered. Returns a note on each."""
    table = draft.table
    notes: list[str] = []
    now = draft.now(who.owner)
    for trait in (now.traits[key] for key in written if key in now.traits):
        if not is_gauge(table, trait):
            continue
        cap = table.game.cap(table, now, trait)
        if cap < trait.rating and cap < table.game.cap(table, blank_sheet(table), trait):
            draft.put(who, [trait.at(cap)])
            notes.append(
                msg(
                    "The file has {trait} {in_file}, and its cap is {cap}.",
                    trait=trait.name,
                    in_file=trait.rating,
                    cap=cap,
                )
            )
    return notes
