"""A session, told from its ledger entries."""

from collections.abc import Sequence

from ..basics.words import Text, count, section, text
from ..state.ledger import Entry

_HEADINGS = {
    "news": "News",
    "growth": "What grew",
    "award": "Awards",
    "near-miss": "Near misses",
    "setback": "Setbacks",
}


def recap_text(number: int, entries: Sequence[Entry], still_open: Sequence[str]) -> Text:
    """`entries` are the session's, less those undone."""
    titles = [
        c.after for e in entries for c in e.changes if c.slot.kind == "detail" and c.slot.key == "title"
    ]
    highlights = [highlight for entry in entries for highlight in entry.highlights]
    rolls = [entry for entry in entries if entry.dice]
    dice = count(sum(len(entry.dice) for entry in rolls), "die", "dice")
    points_moved = [
        f"• {entry.text.title}"
        for entry in entries
        if not entry.highlights and not entry.corrects and any(c.slot.kind == "pool" for c in entry.changes)
    ]
    return text(
        f"Session {number} recap" + (f": {titles[-1]}" if titles and titles[-1] else ""),
        [
            f"{count(len(rolls), 'roll')}, {dice} in all." if rolls else "",
            "" if highlights or points_moved else "A quiet session: no awards, and nothing grew.",
        ],
        [
            *(
                section(heading, (f"• {h.line}" for h in highlights if h.topic == topic))
                for topic, heading in _HEADINGS.items()
            ),
            section("Points spent or moved", points_moved),
            section("Still open", (f"• {title}" for title in still_open)),
        ],
    )
