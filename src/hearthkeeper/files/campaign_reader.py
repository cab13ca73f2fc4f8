"""Reading a campaign file back. It is accepted only if its ledger, replayed, gives its sheets."""

import gzip
import io
import json
import lzma
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..engine import (
    CAMPAIGN,
    Entry,
    Game,
    Refusal,
    Request,
    ScriptedDice,
    Table,
    make_entry,
    propose,
    replay,
    resolve,
)
from ..engine.codec import dump_entry, load_entry, load_sheet
from ..engine.ledger import differing
from ..engine.names import checked_name, clean, quote
from .campaign_checks import EntryModel, check_change, check_table
from .decoding import decode, load_json

MOST_BYTES = 200 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Archive:
    name: str
    table: Table
    ledger: list[Entry]


def _damaged(cause: object) -> Refusal:
    return Refusal(f"This file is damaged: {clean(str(cause))[:300]}. Nothing was imported. Export it again.")


def _unpack(data: bytes) -> bytes:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        elif data.startswith(b"\xfd7zXZ"):
            unpacker = lzma.LZMADecompressor(memlimit=MOST_BYTES)
            data = unpacker.decompress(data, MOST_BYTES + 1)
            if not unpacker.eof and len(data) <= MOST_BYTES:
                raise EOFError
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        raise _damaged("it can't be unpacked") from None
    require_sane_size(len(data))
    return data


def require_sane_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            "That file comes to over 200 MB, far more than a campaign. Check that it is the export."
        )


def read_campaign(data: bytes, games: Mapping[str, Game], importer: int, at: str) -> Archive:
    document = load_json(decode(_unpack(data))[0])
    if (
        not isinstance(document, dict)
        or not {"format", "campaign", "characters", "ledger"} <= document.keys()
    ):
        raise Refusal(
            "That is not a whole campaign file. Send one from `/campaign export`; for a sheet, "
            "use `/character import`."
        )
    try:
        system = document["campaign"]["system"]
        if system not in games:
            raise Refusal(
                f"That campaign plays {quote(system)}, which this bot doesn't know. "
                "Ask its host to upgrade it."
            )
        return _archive(document, games[system], importer, at)
    except ValueError as error:
        raise _damaged(error) from None
    except (KeyError, TypeError, AttributeError, IndexError, RecursionError):
        raise _damaged("a part of it is missing or has the wrong form") from None


def _archive(document: dict[str, Any], game: Game, importer: int, at: str) -> Archive:
    campaign, raw = document["campaign"], document["ledger"]
    if not isinstance(raw, list):
        raise TypeError
    raw.reverse()  # popping lets each entry's JSON go as soon as it is read
    ledger = [_entry(game, raw.pop(), place) for place in range(1, len(raw) + 1)]
    name = checked_name(campaign["name"], "campaign")
    if "sheet" not in campaign and not any("id" in who for who in document["characters"]):
        return _from_sheets(name, Table(game), document["characters"], ledger, importer, at)
    table = Table(game, replay(ledger))
    stated = {who["id"]: load_sheet(who["id"], who) for who in document["characters"]}
    wrong = differing(table.sheets, {**stated, CAMPAIGN: load_sheet(CAMPAIGN, campaign["sheet"])})
    wrong += [who["name"] for who in document["characters"] if who["name"] != stated[who["id"]].name]
    rules = {(r["category"], r["kind"], r["favor"]): r["needed"] for r in campaign["house_rules"]}
    options = all(table.option(key) == value for key, value in campaign["options"].items())
    if wrong or len(ledger) != campaign["entries"] or rules != table.house_rules or not options:
        raise ValueError(
            f"its ledger does not add up to what it says of {wrong[0] if wrong else 'the campaign'}"
        )
    check_table(table)
    return Archive(name, table, ledger)


def _entry(game: Game, raw: Any, place: int) -> Entry:
    try:
        data = EntryModel.model_validate(raw).model_dump()
        title = ": ".join(filter(None, [data["character"], data["kind"]]))
        entry = load_entry({**data, "text": data["text"] or {"title": title, "lines": [], "sections": []}})
        for change in entry.changes:
            check_change(game, change)
        if max(entry.undoes or 0, entry.origin or 0) >= entry.id:
            raise ValueError("it refers to a later entry")
    except (ValueError, KeyError, TypeError, Refusal):
        raise ValueError(f"ledger entry {place} has a missing or impossible value") from None
    return entry


def _from_sheets(name: str, empty: Table, characters: Any, ledger: list[Entry], by: int, at: str) -> Archive:
    """A file with only the promised keys names no players, so its sheets come in as the importer's."""
    if any(entry.changes for entry in ledger):
        raise ValueError("its characters have lost their ids")
    notes = [
        replace(e, id=n, session=1, owners=(), undoes=None, origin=None) for n, e in enumerate(ledger, 1)
    ]
    if not characters:
        return Archive(name, empty, notes)
    sheets = [{"name": who["name"], "traits": who["traits"], "pools": who["pools"]} for who in characters]
    terms = propose(empty, Request("character import", by, by_gm=True, options={"sheets": sheets}))
    outcome = resolve(terms, ScriptedDice())
    opening = make_entry(terms, outcome, id=len(notes) + 1, at=at, approved_by=None)
    checked = _entry(empty.game, json.loads(json.dumps(dump_entry(opening))), opening.id)
    return Archive(name, empty.after(checked.changes), [*notes, checked])
