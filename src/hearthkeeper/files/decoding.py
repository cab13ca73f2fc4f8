"""Bytes to text, and text to one of our JSON documents."""

import codecs
import json
from contextlib import suppress
from typing import Any

from ..engine import Refusal
from ..engine.play.typed import parse_rating
from . import FORMAT

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Bytes that are accented letters on a classic Mac, and rare marks or nothing on Windows.
_MAC_LETTERS = frozenset(b"\x81\x87\x88\x89\x8d\x8e\x8f\x90\x9d\x9f")


MOST_CONTAINERS = 400_000
MOST_VALUES = 1_500_000


def marked_encoding(data: bytes) -> str | None:
    """What the first bytes show the encoding to be, if they do."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data[:200].count(0) > len(data[:200]) // 5:
        return "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    return encoding


def decode(data: bytes) -> tuple[str, str]:
    """The text, and a note for the reply if its encoding had to be guessed."""
    encoding = marked_encoding(data)
    with suppress(UnicodeError):
        return data.decode(encoding or "utf-8"), ""
    if encoding:
        raise Refusal("I can't read this file as text. Save it as UTF-8, and send it again.")
    guess, label = ("cp1252", "Windows") if _MAC_LETTERS.isdisjoint(data) else ("mac_roman", "Mac")
    return data.decode(
        guess, "replace"
    ), f"Read as Western {label} text. If accents look wrong, save it as UTF-8."


def require_few_values(text: str) -> None:
    """Count the brackets before parsing: JSON that is full of them takes many times its size in memory."""
    if text.count("[") + text.count("{") > MOST_CONTAINERS or text.count(",") > MOST_VALUES:
        raise Refusal("That file holds far more values than any export. Check that it is the right one.")


def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Being Python, this hook also lets other threads run while a large file is parsed.
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError("a key is given twice in one object")
    return found


def load_json(text: str) -> Any:
    require_few_values(text)
    try:
        return json.loads(text, object_pairs_hook=no_repeats)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This file is damaged, or is not JSON ({error}). Export it again.") from None


def require_known_format(document: Any) -> None:
    version = document.get("format", FORMAT) if isinstance(document, dict) else FORMAT
    version = parse_rating(str(version))
    if not version:
        raise Refusal("This file's `format` is not one of Hearthkeeper's. Export it again.")
    if version > FORMAT:
        raise Refusal(
            f"This file has a later format ({version}) than this bot reads ({FORMAT}). "
            "Ask whoever hosts the bot to upgrade it."
        )
