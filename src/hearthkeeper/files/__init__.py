"""Sheets and campaigns as files: bytes in, bytes out."""

import re
from typing import NamedTuple

FORMAT = 1
"""Raised only for a change that an earlier release would misread. Added keys do not raise it."""


class File(NamedTuple):
    name: str
    data: bytes


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-").lower()[:60] or "hearthkeeper"
