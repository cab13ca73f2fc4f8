"""A whole campaign as one JSON file. docs/files.md describes the format."""

import json
import lzma
import tempfile
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..engine import Entry, Refusal, Table
from ..engine.reports.sheets import pools_of
from ..engine.state.codec import Json, dump_sheet
from . import FORMAT, File, file_stem
from .campaign_reader import MOST_UPLOAD

SESSION_KINDS = ("session start", "session end")


@dataclass(frozen=True, slots=True)
class Snapshot:
    name: str
    table: Table
    session_entries: Sequence[Entry]  # those of SESSION_KINDS that are not undone
    ledger: Iterable[str]  # each entry's JSON, as stored
    entries: int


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
    table, size_limit = snapshot.table, min(size_limit, MOST_UPLOAD // 2)
    rules = sorted(table.house_rules.items())
    head = {
        "format": FORMAT,
        "campaign": {
            "name": snapshot.name,
            "system": table.rules.key,
            "session": table.session,
            "entries": snapshot.entries,
            "options": {key: table.option(key) for key in table.game.options},
            "house_rules": [{"category": c, "kind": k, "favor": f, "needed": v} for (c, k, f), v in rules],
            "sheet": dump_sheet(table.campaign),
        },
        "sessions": _sessions(snapshot),
    }
    people = (
        {"id": who.owner, "name": who.name, **dump_sheet(who), "pools": pools_of(table, who)}
        for who in table.characters
    )
    lists = {
        "characters": (json.dumps(who, ensure_ascii=False, indent=1) for who in people),
        "ledger": snapshot.ledger,
    }
    name = f"{file_stem(snapshot.name)}.json"
    with tempfile.TemporaryFile() as plain:  # so that a long ledger is never whole in memory
        plain.write(json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}").encode())
        for key, items in lists.items():
            plain.write(f',\n "{key}": ['.encode())
            plain.writelines(f"{',' * bool(n)}\n{item}".encode() for n, item in enumerate(items))
            plain.write(b"\n ]")
        plain.write(b"\n}\n")
        if plain.tell() <= size_limit:
            plain.seek(0)
            return File(name, plain.read())
        for ending, packer in (
            (".gz", lambda: zlib.compressobj(6, wbits=31)),
            (".xz", lambda: lzma.LZMACompressor(preset=4)),
        ):
            plain.seek(0)
            packing = packer()
            packed = b"".join(
                [*map(packing.compress, iter(lambda: plain.read(1 << 16), b"")), packing.flush()]
            )
            if len(packed) <= size_limit:
                return File(name + ending, packed)
    raise Refusal(
        "Even compressed, this campaign is too large for Discord to carry. "
        "Whoever hosts the bot can copy it with `hearthkeeper backup`."
    )
