"""Grow: what can be raised or bought now, best first, and then what is nearest."""

from collections import Counter
from collections.abc import Sequence

from ....engine.basics.words import count, one_of
from ....engine.menus.new_traits import NewKind
from ....engine.reports.growable import Way
from ...services.panels import Growth
from ..markdown import clip, escape, escaped
from ..replies import Pick, Reply
from .character import back_to
from .parts import action_buttons, paged_menu, panel, pick

_MOST_LISTED = 5
_MOST_NEAREST = 3


def _line(way: Way) -> str:
    return f"**{escape(way.trait.name)}** · {escape(way.words)}"


def _lines(growth: Growth) -> list[str]:
    ready = [way for way in growth.ways if not way.obstacle]
    later = [way for way in growth.ways if way.obstacle]
    lines = [*escaped([growth.points] if growth.points else []), *map(_line, ready[:_MOST_LISTED])]
    if len(ready) > _MOST_LISTED:
        lines.append(f"…and {count(len(ready) - _MOST_LISTED, 'more is', 'more are')} in the menu.")
    if not ready:
        why = later[0].obstacle if later else growth.summary
        lines.append(escape(clip(f"Nothing can grow just now. {why}", 700)))
    if later and len(ready) < _MOST_LISTED:
        lines += ["", "Nearest:", *map(_line, later[:_MOST_NEAREST])]
    return lines


def _way_picks(ways: Sequence[Way]) -> list[Pick]:
    times = Counter(way.trait.key for way in ways)
    picks = []
    for way in ways:
        name = way.trait.name
        label = f"{name} (buy)" if times[way.trait.key] > 1 and way.action == "buy" else name
        note = f"Not yet · {way.words}" if way.obstacle else way.words
        picks.append(pick(f"{way.action}:{name}", label, note))
    return picks


def _new_pick(kind: NewKind) -> Pick:
    one = one_of(kind.category.label)
    if kind.parent:
        return pick(f"{kind.action}::{kind.parent}", f"{kind.parent}: new {one}")
    return pick(f"{kind.action}:{kind.category.key}:", f"New {one}")


def growth_panel(growth: Growth, page: int = 0, new_page: int = 0) -> Reply:
    who = growth.who
    seen = f"{who.owner}:{growth.entries}"
    return panel(
        f"Grow: {who.name}",
        _lines(growth),
        menus=[
            paged_menu("Raise or buy", f"raise:{seen}", _way_picks(growth.ways), page),
            paged_menu("Something new", f"learn:{seen}", [*map(_new_pick, growth.new)], new_page),
        ],
        buttons=[*action_buttons(growth.actions, "character", who.owner), back_to(who.owner, who.name)],
    )
