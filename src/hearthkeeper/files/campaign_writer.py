"""A whole campaign as one JSON file. docs/files.md describes the format."""

import gzip
import json
import lzma
from collections.abc import Sequence
from dataclasses import dataclass

from ..engine import Entry, Refusal, Table
from ..engine.codec import Json, dump_sheet
from ..engine.reports.sheets import pools_of
from . import FORMAT, File, file_stem

SESSION_KINDS = ("session start", "session end")


@dataclass(frozen=True, slots=True)
class Snapshot:
    name: str
    table: Table
    session_entries: Sequence[Entry]  # those of SESSION_KINDS that are not undone
    ledger: Sequence[str]  # each entry's JSON, as stored


def _sessions(snapshot: Snapshot) -> list[Json]:
    blank = {"title": None, "started": None, "ended": None}
    sessions: dict[int, Json] = {n: {"number": n, **blank} for n in range(1, snapshot.table.session + 1)}
    title = None
    for entry in snapshot.session_entries:
        title = next((change.after for change in entry.changes if change.slot.key == "title"), title)
        row, previous = sessions.get(entry.session, {}), sessions.get(entry.session - 1, {})
        if entry.kind == "session end":
            row["ended"] = entry.at
        else:
            row.update(title=title, started=entry.at, ended=None)
            previous["ended"] = previous.get("ended") or entry.at
    return list(sessions.values())


def write_campaign(snapshot: Snapshot, size_limit: int) -> File:
    """Plain JSON if that fits the limit, and otherwise compressed."""
    table = snapshot.table
    rules = sorted(table.house_rules.items())
    head = {
        "format": FORMAT,
        "campaign": {
            "name": snapshot.name,
            "system": table.game.book.key,
            "session": table.session,
            "entries": len(snapshot.ledger),
            "options": {key: table.option(key) for key in table.game.options},
            "house_rules": [{"category": c, "kind": k, "favor": f, "needed": v} for (c, k, f), v in rules],
            "sheet": dump_sheet(table.campaign),
        },
        "characters": [
            {"id": who.owner, "name": who.name, **dump_sheet(who), "pools": pools_of(table, who)}
            for who in table.characters
        ],
        "sessions": _sessions(snapshot),
    }
    opening = json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}")
    data = (opening + ',\n "ledger": [\n' + ",\n".join(snapshot.ledger) + "\n ]\n}\n").encode()
    name = f"{file_stem(snapshot.name)}.json"
    if len(data) <= size_limit:
        return File(name, data)
    if len(packed := gzip.compress(data, 6, mtime=0)) <= size_limit:
        return File(f"{name}.gz", packed)
    if len(packed := lzma.compress(data, preset=5)) <= size_limit:
        return File(f"{name}.xz", packed)
    raise Refusal(
        "Even compressed, this campaign is too large for Discord to carry. "
        "Whoever hosts the bot can copy it with `hearthkeeper backup`."
    )
