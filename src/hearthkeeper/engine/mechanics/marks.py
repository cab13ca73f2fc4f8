"""The marks that the mechanics keep on a sheet. An imported campaign is checked against their shapes."""

from ..ruleset.book import Mark
from ..ruleset.format import Ruleset

TALLY = {"session": "number", "used": "number"}
TRAIT = {"name": "text", "category": "text", "rating": "number", "favor": "text"}

_SHARED = {
    "wait": Mark("Wait for the next session", "number"),
    "tick": Mark("Tick", "text"),
    "ticked-in": Mark("", "number"),
    "checked": Mark("This session's check", "number"),
    "downtime": Mark("Downtime used", TALLY),
    "taught": Mark("Taught", "switch"),
    "results": Mark("Results toward growth", [{"result": "text", "roll": "text", "session?": "number"}]),
    "goal": Mark("", TRAIT),
    "named": Mark("", TRAIT),  # a trait that points are tied to before it is on the sheet
    "spent": Mark("", "amount"),  # points earned and spent before the sheet was imported
}
RESERVED = frozenset(_SHARED)


def marks_of(rules: Ruleset) -> dict[str, Mark]:
    steps = {
        key: Mark(track.label, "number", shown=True) for key, track in rules.tracks.items() if track.paid
    }
    return {**steps, **_SHARED}
