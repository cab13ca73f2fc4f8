"""Engine values as plain JSON data. Databases and exports hold these shapes, so keys are only ever added."""

from collections.abc import Mapping
from typing import Any

from ..basics.words import Section, Text
from .keys import read_key
from .ledger import Entry, Highlight
from .reads import Kind
from .sheet import Change, Sheet, Slot, Trait

Json = dict[str, Any]

# Entries from 1.0.0 don't say whether they are play rolls. These are the kinds that were.
_PLAY_IN_FORMAT_1 = ("roll", "fast check", "fast opposed", "fast attack")


def plain(value: Any) -> Json:
    """A dataclass's fields."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def dump_sheet(sheet: Sheet) -> Json:
    return {
        "traits": [plain(sheet.traits[key]) for key in sorted(sheet.traits)],
        "pools": dict(sorted(sheet.pools.items())),
        "marks": dict(sorted(sheet.marks.items())),
        "details": dict(sorted(sheet.details.items())),
    }


def load_sheet(owner: int, data: Mapping[str, Any]) -> Sheet:
    traits = (Trait(**trait) for trait in data["traits"])
    parts: list[Json] = [
        {read_key(k): v for k, v in data[part].items()} for part in ("pools", "marks", "details")
    ]
    pools, marks, details = parts
    held: Json = {key: points for key, points in pools.items() if points}
    return Sheet(owner, {trait.key: trait for trait in traits}, held, marks, details)


def _load_slot(owner: int, kind: Kind, key: str) -> Slot:
    return Slot(owner, kind, key if kind == "trait" else read_key(key))


def dump_text(text: Text) -> Json:
    return {
        "title": text.title,
        "lines": text.lines,
        "sections": [[s.heading, s.lines] for s in text.sections],
    }


def load_text(data: Mapping[str, Any]) -> Text:
    sections = tuple(Section(heading, tuple(lines)) for heading, lines in data["sections"])
    return Text(data["title"], tuple(data["lines"]), sections)


def dump_entry(entry: Entry) -> Json:
    data = plain(entry)
    data["by"] = str(entry.by)
    data["approved_by"] = None if entry.approved_by is None else str(entry.approved_by)
    data["text"] = dump_text(entry.text)
    data["changes"] = [dump_change(change) for change in entry.changes]
    return data


def load_entry(data: Mapping[str, Any]) -> Entry:
    converted: Json = {
        "by": int(data["by"]),
        "approved_by": None if data["approved_by"] is None else int(data["approved_by"]),
        "text": load_text(data["text"]),
        "dice": tuple(data["dice"]),
        "changes": tuple(map(load_change, data["changes"])),
        "owners": tuple(data["owners"]),
        "about": tuple(_load_slot(*slot) for slot in data["about"]),
        "uses": tuple(_load_slot(*slot) for slot in data["uses"]),
        "play": data["kind"] in _PLAY_IN_FORMAT_1 if data.get("play") is None else data["play"],
        "audience": None if data.get("audience") is None else tuple(data["audience"]),
        "reveals": tuple(data.get("reveals", ())),
        "highlights": tuple(Highlight(*pair) for pair in data["highlights"]),
    }
    return Entry(**{**data, **converted})


def dump_change(change: Change) -> Json:
    before, after = (plain(v) if isinstance(v, Trait) else v for v in (change.before, change.after))
    return {**change.slot._asdict(), "before": before, "after": after}


def load_change(data: Mapping[str, Any]) -> Change:
    before, after = (
        Trait(**v) if v and data["kind"] == "trait" else v for v in (data["before"], data["after"])
    )
    return Change(_load_slot(data["owner"], data["kind"], data["key"]), before, after)
