"""A ruleset file as Notepad or a phone saves it."""

from ..engine import Refusal
from ..engine.ruleset.document import require_small
from .decoding import decode


def read_rules(data: bytes) -> str:
    require_small(len(data) // 4)
    if data.startswith(
        (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
    ):
        raise Refusal(
            "That is a document, a picture or an archive. Save the rules as plain text, and send that."
        )
    text = decode(data)[0]
    if text.lstrip().startswith('{"') or text.lstrip().startswith("{\n"):
        raise Refusal("That is JSON, not a ruleset. `/rules export` gives a file to start from.")
    return text
