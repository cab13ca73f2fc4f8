"""A table's hint, such as "As Bob, `/advance Occult`", in parts that the page can make buttons of."""

import re
from typing import NamedTuple

from .world import PEOPLE

_BY_FIRST_NAME = {name.split()[0]: key for key, name in PEOPLE.items()}
_BUTTON = re.compile(rf"(`[^`]+`|\b[Aa]s (?:{'|'.join(_BY_FIRST_NAME)})\b)")


class Part(NamedTuple):
    text: str
    person: str = ""  # whom pressing it switches to; plain text has nobody
    is_command: bool = False


def parts_of(hint: str) -> list[Part]:
    """A command is for whoever was last named."""
    parts = []
    person = "gm"
    for text in filter(None, _BUTTON.split(hint)):
        if not _BUTTON.fullmatch(text):
            parts.append(Part(text))
        elif text.startswith("`"):
            parts.append(Part(text.strip("`"), person, is_command=True))
        else:
            person = _BY_FIRST_NAME[text.split()[1]]
            parts.append(Part(text, person))
    return parts
