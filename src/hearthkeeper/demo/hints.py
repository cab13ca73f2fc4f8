"""A table's hint, such as "As Bob, `/advance Occult`", in parts that the page can make buttons of."""

import re
from typing import NamedTuple

from .world import PEOPLE

_BY_FIRST_NAME = {name.split()[0]: key for key, name in PEOPLE.items()}
_BUTTON = re.compile(rf"(`[^`]+`|\b[Aa]s (?:{'|'.join(_BY_FIRST_NAME)})\b|#[a-z-]+)")


class Part(NamedTuple):
    text: str
    person: str = ""  # whom pressing it switches to; plain text has nobody
    is_command: bool = False
    channel: str = ""  # where pressing it leads, if not to the table's first


def parts_of(hint: str) -> list[Part]:
    """A command is for whoever was last named, in the channel last named."""
    parts = []
    person = "gm"
    channel = ""
    for text in filter(None, _BUTTON.split(hint)):
        if not _BUTTON.fullmatch(text):
            parts.append(Part(text))
        elif text.startswith("`"):
            parts.append(Part(text.strip("`"), person, is_command=True, channel=channel))
        elif text.startswith("#"):
            channel = text.removeprefix("#")
            parts.append(Part(text, person, channel=channel))
        else:
            person = _BY_FIRST_NAME[text.split()[1]]
            parts.append(Part(text, person, channel=channel))
    return parts
