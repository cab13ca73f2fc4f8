"""One ledger entry of a campaign file. A file is anyone's to edit, so every part of it is checked."""

import json
import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr
from typing_extensions import TypedDict

from ..engine import Entry, Privacy, Text
from ..engine.basics import limits
from ..engine.basics.messages import PLACEHOLDER
from ..engine.ruleset.fields import KEY
from ..engine.state.codec import load_entry
from ..engine.state.ledger import Topic
from ..engine.state.reads import Kind

_CONTROL = re.compile(r"[\x00-\x1f]")
_MOST_NESTED = 40
_MOST_GROWTH = 10  # how many times longer than the entry its text may come out
_LONGEST_TITLE = 2000
_LONGEST_HEADING = 200

_Count = Annotated[StrictInt, Field(ge=0, le=10**7)]
_UserId = Annotated[StrictStr, Field(pattern=r"^[0-9]{1,18}$|^[1-8][0-9]{18}$")]
_Line = Annotated[StrictStr, Field(pattern=r"^[^\x00-\x1f]*$")]
_Short = Annotated[_Line, Field(max_length=2000)]
_Token = Annotated[StrictStr, Field(pattern=r"^[up][0-9]{1,19}$")]
_Typed = Annotated[StrictStr, Field(max_length=6000)]  # the most that a command's option holds
_Whole = Annotated[StrictInt, Field(ge=-(2**53), le=2**53)]
_Words = Any  # checked by `_length`


def _in_utc(moment: str) -> str:
    when = datetime.fromisoformat(moment)
    if when.tzinfo is None or not 1970 < when.year < 9999:
        raise ValueError("not a moment")
    return f"{when.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _as_a_key(key: str) -> str:
    if not KEY.fullmatch(key):
        raise ValueError("not a key")
    return key


class _Text(TypedDict):
    title: _Words
    lines: list[_Words]
    sections: list[tuple[_Words, list[_Words]]]


class _Change(TypedDict):
    owner: _Count
    kind: Kind
    key: _Short
    before: Any
    after: Any
    uncounted: NotRequired[Annotated[StrictInt, Field(ge=-(10**15), le=10**15)]]


class _Attempt(TypedDict):
    what: _Typed
    modifier: _Whole
    difficulty: _Typed | None
    edge: _Whole


class _Offer(TypedDict):
    owner: Annotated[_Count, Field(ge=1)]
    key: Annotated[StrictStr, AfterValidator(_as_a_key)]
    label: _Words
    words: _Words
    rolled: _Words
    attempt: _Attempt
    price: Annotated[dict[_Short, Annotated[StrictInt, Field(ge=1, le=limits.POOL)]], Field(max_length=10)]


class _Messages(TypedDict):
    text: _Text
    highlights: list[tuple[Topic, _Words]]


class _AsKnown(_Messages):
    sheets: dict[Annotated[StrictStr, Field(pattern=r"^[0-9]{1,7}$")], list[_Token]]
    changes: list[_Change]
    dice: list[_Count]
    about: list[tuple[_Count, Literal["trait"], _Short]]
    offers: NotRequired[list[_Offer]]


class _Entry(BaseModel):
    """The keys without a default are those that format 1 promises."""

    model_config = ConfigDict(defer_build=True)

    id: _Count
    at: Annotated[StrictStr, AfterValidator(_in_utc)]
    session: _Count
    kind: Annotated[_Line, Field(max_length=80)]
    character: _Short | None
    by: _UserId
    approved_by: _UserId | None
    dice: list[_Count]
    changes: list[_Change]
    reason: _Short = ""
    text: _Text | None = None
    messages: _Messages | None = None
    owners: list[_Count] = []
    about: list[tuple[_Count, Literal["trait"], _Short]] = []
    uses: list[tuple[_Count, Kind, _Short]] = []
    highlights: list[tuple[Topic, _Words]] = []
    origin: _Count | None = None
    undoes: _Count | None = None
    play: StrictBool | None = None
    audience: list[_Token] | None = None
    reveals: list[_Count] = []
    private: StrictBool = False
    as_known: _AsKnown | None = None
    privacy: Privacy | None = None
    in_session: StrictBool | None = None
    corrects: StrictBool | None = None
    offers: list[_Offer] = []
    post: _UserId | None = None


def _plain_length(text: Any) -> int:
    if not isinstance(text, str) or _CONTROL.search(text):
        raise ValueError("not a line of text")
    return len(text)


def _length(words: Any, depth: int = 0) -> int:
    """Checks a message, and gives about how long it comes out. Nested ones could fill the memory."""
    if depth > _MOST_NESTED:
        raise ValueError("nested too deeply")
    match words:
        case int() if depth and abs(words) < 10**30:
            return len(str(words))
        case {"say": template}:
            lengths = {name: _length(part, depth + 1) for name, part in words.get("with", {}).items()}
            forms = (template, words.get("plural", ""))
            return max(
                _plain_length(t) + sum(lengths[name] for name, _ in PLACEHOLDER.findall(t)) for t in forms
            )
        case {"join": separator, "parts": list(parts)}:
            between = _plain_length(separator) + _plain_length(words.get("last", ""))
            return sum(between + _length(part, depth + 1) for part in parts)
        case {"character": int(owner), "name": name} if 0 < owner <= 10**7:
            return _plain_length(name)
        case {"person": str(id), "name": name} if re.fullmatch("[0-9]{1,19}", id):
            return _plain_length(name)
    return _plain_length(words)


def _total_length(part: Any) -> int:
    text = part["text"]
    below = [words for heading, lines in text["sections"] for words in (heading, *lines)]
    highlights = (line for _, line in part["highlights"])
    offered = (offer[key] for offer in part.get("offers", ()) for key in ("label", "words", "rolled"))
    return sum(map(_length, [text["title"], *text["lines"], *below, *highlights, *offered]))


def _require_short_headings(text: Text) -> None:
    if len(text.title) > _LONGEST_TITLE or any(
        len(part.heading) > _LONGEST_HEADING for part in text.sections
    ):
        raise ValueError("a title or heading is too long")


def read_entry(line: str | bytes, was_checked: bool = False) -> Entry:
    """Where it has `messages`, the English beside them is made from those again."""
    data = vars(_Entry.model_validate(json.loads(line)))
    title = ": ".join(filter(None, [data["character"], data["kind"]]))
    data["text"] = data["text"] or {"title": title, "lines": [], "sections": []}
    data.update(data.pop("messages") or {})
    if was_checked:
        return load_entry(data)
    if sum(_total_length(part) for part in (data, data["as_known"]) if part) > _MOST_GROWTH * len(line):
        raise ValueError("its text is far too long")
    entry = load_entry(data)
    _require_short_headings(entry.text)
    if entry.as_known:
        _require_short_headings(entry.as_known.text)
    return entry
