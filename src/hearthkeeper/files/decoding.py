"""Bytes to text. chardet says which encoding they have."""

from typing import NamedTuple

import chardet

from ..engine import Refusal

_UNICODE = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
# One accented name is too little to tell code pages apart. With any second one on offer, even the classic
# Mac's, a Windows file's José can come out as JosÈ.
_WINDOWS = "cp1252"
_GUESSED = (
    "That file is not Unicode, so I guessed Western Windows text. "
    "If accents look wrong, save it as UTF-8 (in Excel, CSV UTF-8) and send it again."
)


class Encoding(NamedTuple):
    name: str
    notes: list[str]  # for the reply, if it was a guess


class Decoded(NamedTuple):
    text: str
    notes: list[str]


def not_text() -> Refusal:
    return Refusal(
        "I can't read this file as text. Save it as UTF-8 (in Excel, CSV UTF-8) and send it again."
    )


def encoding_of(data: bytes) -> Encoding:
    name = chardet.detect(
        data,
        max_bytes=len(data) + 1,  # the only accent may be at the very end
        include_encodings=(*_UNICODE, _WINDOWS),
        compat_names=False,
    )["encoding"]
    if name is None:
        raise not_text()
    return Encoding(name, [_GUESSED] if name == _WINDOWS else [])


def decode(data: bytes) -> Decoded:
    encoding = encoding_of(data)
    try:
        return Decoded(data.decode(encoding.name), encoding.notes)
    except UnicodeError:
        raise not_text() from None
