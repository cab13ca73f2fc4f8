"""Reading a campaign file back. It is accepted only if its ledger, replayed, gives its sheets.

The file is never whole in memory: it is unpacked as a stream, and its ledger waits in a temporary file.
"""

import codecs
import gzip
import io
import json
import lzma
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import IO, Any

from ..engine import (
    CAMPAIGN,
    Entry,
    Game,
    Refusal,
    Request,
    ScriptedDice,
    Sheet,
    Slot,
    Table,
    make_entry,
    propose,
    resolve,
)
from ..engine.basics import limits
from ..engine.basics.names import checked_name, clean, quote
from ..engine.state.codec import dump_entry, load_entry, load_sheet
from ..engine.state.ledger import differing
from ..engine.state.sheet import overlay
from ..engine.state.veil import Veil
from .campaign_checks import Checker, EntryModel, check_table
from .decoding import marked_encoding, require_known_format
from .json_stream import JsonStream

MOST_UPLOAD = 50 * 1024 * 1024
MOST_BYTES = 200 * 1024 * 1024
MOST_ENTRIES = 1_000_000
_MOST_SLOTS = 400_000
_MOST_HEAD = 30_000_000
_CHUNK = 64 * 1024
_PARTS = ("format", "campaign", "characters", "ledger")


@dataclass(frozen=True, slots=True)
class Archive:
    name: str
    table: Table
    ledger: Iterator[Entry]  # checked, and to be read once
    veil: Veil = field(default_factory=Veil)
    secrets: frozenset[int] = frozenset()


def _damaged(cause: object) -> Refusal:
    return Refusal(f"This file is damaged: {clean(str(cause)[:300])}. Nothing was imported. Export it again.")


def require_sane_upload(size: int) -> None:
    if size > MOST_UPLOAD:
        raise Refusal("That file is over 50 MB. Compress it with gzip, and send that.")


def _unpacked(data: bytes) -> Iterator[bytes]:
    if data.startswith(b"\xfd7zXZ"):
        unpacker = lzma.LZMADecompressor(memlimit=70 * 1024 * 1024)
        while not unpacker.eof:
            yield unpacker.decompress(data, _CHUNK)
            data = b""
            if unpacker.needs_input and not unpacker.eof:
                raise EOFError
    else:
        source = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(b"\x1f\x8b") else io.BytesIO(data)
        yield from iter(lambda: source.read(_CHUNK), b"")


def _text(data: bytes, usual: str) -> Iterator[str]:
    decoder, size = None, 0
    try:
        for chunk in _unpacked(data):
            if (size := size + len(chunk)) > MOST_BYTES:
                raise Refusal(
                    "That file comes to over 200 MB, far more than a campaign. Check that it is the export."
                )
            decoder = decoder or codecs.getincrementaldecoder(marked_encoding(chunk) or usual)()
            yield decoder.decode(chunk)
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        raise _damaged("it can't be unpacked") from None


def _not_whole() -> Refusal:
    return Refusal(
        "That is not a whole campaign file. "
        "Send one from `/campaign export`; for a sheet, use `/character import`."
    )


def _split(stream: JsonStream, spool: IO[bytes]) -> dict[str, Any]:
    """The file's head, with its characters as text. Each ledger entry goes to the spool, as a line."""
    head: dict[str, Any] = {}
    held = 0
    if stream.peek() != "{":
        raise _not_whole()
    for key in stream.keys():  # noqa: SIM118  # it is no dict
        if key in head or len(head) > 100:
            raise ValueError("a key is given twice, or it has too many")
        if key not in ("characters", "ledger"):
            value = stream.piece()[0]
            head[key] = value if key in _PARTS else None
            require_known_format(head)
            continue
        head[key] = []
        for number, (value, text) in enumerate(stream.elements(), 1):
            if not isinstance(value, dict) or number > (
                MOST_ENTRIES if key == "ledger" else limits.CHARACTERS
            ):
                raise ValueError(f"its {key} holds what no export does")
            if key == "ledger":
                spool.write(text.replace("\n", " ").encode("utf-8", "surrogatepass") + b"\n")
            elif (held := held + len(text)) > _MOST_HEAD:
                raise ValueError("its sheets are far larger than any campaign's")
            else:
                head[key].append(text)
    if stream.peek():
        raise ValueError("there is more after its end")
    if not head.keys() >= {*_PARTS}:
        raise _not_whole()
    return head


def read_campaign(data: bytes, games: Mapping[str, Game], importer: int, at: str) -> Archive:
    # A thread that makes many small reads keeps winning the interpreter back, and starves the event loop.
    spool = tempfile.TemporaryFile(buffering=4 << 20)  # noqa: SIM115  # the reader of the ledger closes it
    try:
        try:
            head = _split(JsonStream(_text(data, "utf-8")), spool)
        except UnicodeDecodeError:  # saved again by an old editor
            spool.truncate(spool.seek(0))
            head = _split(JsonStream(_text(data, "cp1252")), spool)
        if (system := head["campaign"]["system"]) not in games:
            raise Refusal(
                f"That campaign plays {quote(system)}, which this bot doesn't know. "
                "Ask its host to upgrade it."
            )
        return _archive(head, spool, games[system], importer, at)
    except Refusal:
        spool.close()
        raise
    except (ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError) as error:
        spool.close()
        raise _damaged(
            error if isinstance(error, ValueError) else "a part of it is missing or has the wrong form"
        ) from None


def _entry(raw: Any) -> Entry:
    data = vars(EntryModel.model_validate(raw))
    title = ": ".join(filter(None, [data["character"], data["kind"]]))
    return load_entry({**data, "text": data["text"] or {"title": title, "lines": [], "sections": []}})


def _entries(spool: IO[bytes], checker: Checker | None = None) -> Iterator[Entry]:
    spool.seek(0)
    for place, line in enumerate(spool, 1):
        try:
            entry = _entry(json.loads(line))
            if checker:
                checker.check(entry)
        except (ValueError, KeyError, TypeError, Refusal):
            raise ValueError(f"ledger entry {place} has a missing or impossible value") from None
        yield entry


def _and_close(spool: IO[bytes]) -> Iterator[Entry]:
    with spool:
        yield from _entries(spool)


def _replayed(entries: Iterator[Entry]) -> tuple[dict[int, Sheet], int, set[int]]:
    """The sheets, the ledger's length, and its unrevealed secrets."""
    values: dict[Slot, Any] = {}
    secrets, length = set[int](), 0
    for length, entry in enumerate(entries, 1):
        if entry.id != length:
            raise ValueError(f"entry #{length} is missing")
        for change in entry.changes:
            if values.get(change.slot, 0 if change.slot.kind == "pool" else None) != change.before:
                raise ValueError(f"entry #{entry.id} does not follow from those before it")
            values[change.slot] = change.after
        if len(values) > _MOST_SLOTS:
            raise ValueError("it holds more values than a campaign may")
        secrets.difference_update(entry.reveals)
        secrets.update([entry.id] if entry.audience is not None else [])
    return overlay({}, values), length, secrets


def _archive(head: dict[str, Any], spool: IO[bytes], game: Game, importer: int, at: str) -> Archive:
    campaign, checker = head["campaign"], Checker(game)
    name, people = checked_name(campaign["name"], "campaign"), map(json.loads, head["characters"])
    if "sheet" not in campaign and not any("id" in json.loads(who) for who in head["characters"]):
        return _from_sheets(name, checker, list(people), spool, importer, at)
    sheets, length, secrets = _replayed(_entries(spool, checker))
    table, unstated = Table(game, sheets), dict(sheets)
    wrong = differing(
        {CAMPAIGN: unstated.pop(CAMPAIGN, Sheet(CAMPAIGN))},
        {CAMPAIGN: load_sheet(CAMPAIGN, campaign["sheet"])},
    )
    for who in people:
        stated = load_sheet(who["id"], who)
        if stated != unstated.pop(who["id"], None) or who["name"] != stated.name:
            wrong.append(stated.name)
    wrong += differing(unstated, {})
    rules = {(r["category"], r["kind"], r["favor"]): r["needed"] for r in campaign["house_rules"]}
    options = all(table.option(key) == value for key, value in campaign["options"].items())
    if wrong or length != campaign["entries"] or rules != table.house_rules or not options:
        raise ValueError(
            f"its ledger does not add up to what it says of {wrong[0] if wrong else 'the campaign'}"
        )
    check_table(table)
    veil = Veil()
    for entry in _entries(spool) if secrets else ():
        veil = veil.after(entry if entry.id in secrets else replace(entry, audience=None))
    return Archive(name, table, _and_close(spool), veil, frozenset(secrets))


def _from_sheets(
    name: str, checker: Checker, characters: list[Any], spool: IO[bytes], by: int, at: str
) -> Archive:
    """A file with only the promised keys names no players, so its sheets come in as the importer's."""
    empty, length, opening = Table(checker.game), 0, []
    for length, entry in enumerate(_entries(spool, checker), 1):  # noqa: B007
        if entry.changes:
            raise ValueError("its characters have lost their ids")
    if characters:
        sheets = [
            {
                "name": who["name"],
                "traits": [{**trait, "where": who["name"]} for trait in who["traits"]],
                "pools": who["pools"],
            }
            for who in characters
        ]
        terms = propose(empty, Request("character import", by, by_gm=True, options={"sheets": sheets}))
        made = make_entry(terms, resolve(terms, ScriptedDice()), id=length + 1, at=at, approved_by=None)
        opening = [_entry(json.loads(json.dumps(dump_entry(made))))]
        checker.check(opening[0])
    notes = (
        replace(entry, id=n, session=1, owners=(), undoes=None, origin=None, audience=None, reveals=())
        for n, entry in enumerate(_and_close(spool), 1)
    )
    return Archive(name, empty.after(opening[0].changes if opening else ()), chain(notes, opening))
