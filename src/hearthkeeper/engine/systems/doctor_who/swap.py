"""Giving up Story Points now for Character and Skill Points later."""

import re

from ...basics.names import fold
from ...basics.refusal import Refusal
from ...basics.words import count, listing, text
from ...play.draft import Draft, require_room
from ...play.lookup import find_trait
from ...play.table import Table
from ...play.terms import Scene, Terms
from ...play.typed import split_list
from ...state.sheet import Sheet, Trait
from .bad_traits import LEVELS, NOTHING, new_bad_trait, on_offer

PAID_IN = ("character_points", "skill_points")
_LEVEL = re.compile(r"(?i)^(major|minor)\b[ :]*|[ :=(]+(major|minor|[0-9]+)\)?$")


def _read_bad_traits(table: Table, who: Sheet, typed: str) -> list[Trait]:
    """`Clumsy, Obsession major`. A trait is Minor unless it says `major` or `2`."""
    traits = []
    for item in () if fold(typed) in NOTHING else split_list(typed):
        found = _LEVEL.search(item := item[:200])
        level = {"minor": 1, "1": 1, "major": 2, "2": 2}.get((found[1] or found[2]).lower()) if found else 1
        if level is None:
            raise Refusal("A Bad Trait is Minor or Major. Write them like `Clumsy, Obsession major`.")
        traits.append(new_bad_trait(table, who, _LEVEL.sub("", item, count=1), level))
        who = who.changed(who.slot("trait", traits[-1].name), traits[-1])
    return traits


def swap(scene: Scene, points: int, bad_traits: str = "") -> Terms:
    table, who = scene.table, scene.who
    story = find_trait(table, who, "Story Points")
    if points < 1:
        raise Refusal("Give `points` as 1 or more: the Story Points to give up.")
    if points >= story.rating:
        way_out = (
            f"Swap {story.rating - 1} at most." if story.rating > 1 else "Gain more with `/advance` first."
        )
        raise Refusal(
            f"{who.name} has {count(story.rating, 'Story Point')}, and the last must remain. {way_out}"
        )
    taken = _read_bad_traits(table, who, bad_traits)
    if len(taken) > points:
        raise Refusal(
            f"Each Story Point allows one Bad Trait. List {points} at most, or give up more points."
        )
    pay = {"character_points": points + sum(trait.rating for trait in taken), "skill_points": points}
    waiting = who.mark("swaps", ())
    for pool in PAID_IN:
        require_room(table, who, pool, pay[pool] + sum(earlier[pool] for earlier in waiting))
    lines = [
        f"Now: Story Points {story.rating} → {story.rating - points}, for good",
        f"Now: gains {listing(f'{t.name} ({LEVELS[t.rating]})' for t in taken)}" if taken else "",
    ]

    def settle(draft: Draft) -> str:
        first, second = draft.roll(6), draft.roll(6)
        draft.put(who, [story.at(story.rating - points), *taken])
        draft.mark(who, "swaps", [*waiting, {"years": first + second, **pay}])
        draft.say(*lines, f"🎲 {first} + {second}: {payout(pay)} arrive after {first + second} years")
        draft.highlight("growth", f"{who.name}: gave up {count(points, 'Story Point')} for {payout(pay)}")
        draft.next_step = "`/growth years` passes the time."
        return f"{who.name} gives up {count(points, 'Story Point')}"

    offer = (
        "Each point may take one of these in `bad_traits`, for 1 more Character Point (Major: 2): "
        f"{', '.join(on_offer(table, who))}."
    )
    later = [f"After 2d6 years (2 to 12): {payout(pay)}", "" if taken else offer]
    words = text(f"{who.name} asks to give up {count(points, 'Story Point')}", [*lines, *later])
    return Terms(scene, words, settle, about=[who.slot("trait", story.name)])


def payout(pay: dict[str, int]) -> str:
    return (
        f"{count(pay['character_points'], 'Character Point')} and {count(pay['skill_points'], 'Skill Point')}"
    )


def pass_years(draft: Draft, who: Sheet, years: int) -> None:
    """Count every swap down, and pay those whose time has come."""
    swaps = [{**waiting, "years": waiting["years"] - years} for waiting in who.marks.get("swaps", ())]
    for due in (waiting for waiting in swaps if waiting["years"] <= 0):
        draft.say("A swap pays out: " + " · ".join(draft.add(who, pool, due[pool]) for pool in PAID_IN))
        draft.highlight("award", f"{who.name}: {payout(due)} from a swap")
        draft.next_step = "`/buy` spends Character and Skill Points."
    draft.mark(who, "swaps", [waiting for waiting in swaps if waiting["years"] > 0] or None)
