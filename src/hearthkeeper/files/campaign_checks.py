"""What a campaign file may hold. A file is anyone's to edit, so every value is checked."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, StrictInt, StrictStr

from ..engine import CAMPAIGN, Change, Game, Table, Trait, limits
from ..engine.actions.house_rules import checked_value
from ..engine.book import COST_WORDS, GIVEN
from ..engine.draft import Topic
from ..engine.formula import parse_formula
from ..engine.names import clean, fold
from ..engine.sheet import Kind

_Count = Annotated[StrictInt, Field(ge=0, le=10**7)]
_UserId = Annotated[StrictStr, Field(pattern=r"^[0-9]{1,18}$|^[1-8][0-9]{18}$")]
_Line = Annotated[StrictStr, Field(pattern=r"^[^\x00-\x1f]*$")]
_Short = Annotated[_Line, Field(max_length=2000)]


def _in_utc(moment: str) -> str:
    when = datetime.fromisoformat(moment)
    if when.tzinfo is None or not 1970 < when.year < 9999:
        raise ValueError("not a moment")
    return f"{when.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


class _Text(BaseModel):
    title: _Short
    lines: list[_Line]
    sections: list[tuple[Annotated[_Line, Field(max_length=200)], list[_Line]]]


class _Change(BaseModel):
    owner: _Count
    kind: Kind
    key: _Short
    before: Any
    after: Any


class EntryModel(BaseModel):
    """The keys without a default are those that format 1 promises."""

    id: _Count
    at: Annotated[StrictStr, AfterValidator(_in_utc)]
    session: Annotated[_Count, Field(ge=1)]
    kind: Annotated[_Line, Field(max_length=80)]
    character: _Short | None
    by: _UserId
    approved_by: _UserId | None
    dice: list[_Count]
    changes: list[_Change]
    reason: _Short = ""
    text: _Text | None = None
    owners: list[_Count] = []
    about: list[tuple[_Count, Literal["trait"], _Short]] = []
    uses: list[tuple[_Count, Kind, _Short]] = []
    highlights: list[tuple[Topic, _Line]] = []
    origin: _Count | None = None
    undoes: _Count | None = None


def _is_name(value: Any) -> bool:
    return (
        isinstance(value, str) and value == clean(value) and bool(fold(value)) and len(value) <= limits.NAME
    )


def fits(shape: Any, value: Any) -> bool:
    """Whether a value has the shape that a book declares for a mark."""
    if isinstance(shape, list):
        return isinstance(value, list) and all(fits(shape[0], item) for item in value)
    if isinstance(shape, dict):
        return (
            isinstance(value, dict)
            and value.keys() == shape.keys()
            and all(fits(shape[k], value[k]) for k in shape)
        )
    if shape == "number":
        return type(value) is int and 0 <= value <= 10**7
    return isinstance(value, bool) if shape == "switch" else isinstance(value, str) and value == clean(value)


def _allowed_detail(game: Game, owner: int, key: str, value: Any) -> bool:
    what, *rest = key.split(":")
    match owner == CAMPAIGN, what, rest:
        case (False, "name", []) | (True, "title", []):
            return _is_name(value)
        case False, "player", []:
            return isinstance(value, str) and value.isascii() and value.isdigit() and int(value) < 2**63
        case (False, "away" | "retired", []) | (True, "ended", []):
            return value is True
        case (False, "chosen", []) | (True, "session", []):
            return type(value) is int and 1 <= value <= 10**5
        case True, "option", [option]:
            return isinstance(value, str) and checked_value(option, game.options[option], value) == value
        case True, "cost", [category, kind, favor]:
            formula = isinstance(value, str) and (
                value == GIVEN or parse_formula(value, COST_WORDS).source == value
            )
            return (
                formula and _is_name(category) and kind in game.book.cost_kinds and favor in game.book.favors
            )
    return False


def _allowed(game: Game, change: Change, value: Any) -> bool:
    owner, kind, key = change.slot
    if kind == "pool":
        return type(value) is int and -limits.POINTS * game.pool(key).debt <= value <= limits.POINTS
    if kind == "mark":
        shape = game.marks[key.partition("@")[0].partition(":")[0]].shape
        return value is None or fits(shape, value)
    if value is None:
        return change.before is not None or change.after is not None
    if kind == "detail":
        return _allowed_detail(game, owner, key, value)
    named = (
        isinstance(value, Trait) and _is_name(value.name) and _is_name(value.category) and value.key == key
    )
    return (
        named
        and type(value.rating) is int
        and 0 <= value.rating <= limits.RATING
        and value.favor in game.book.favors
    )


def check_change(game: Game, change: Change) -> None:
    if not (_allowed(game, change, change.before) and _allowed(game, change, change.after)):
        raise ValueError(f"it holds an impossible value for {change.slot.key[:80]}")


def check_table(table: Table) -> None:
    names = [fold(who.name) for who in table.characters]
    if len(set(names)) < len(names) or "party" in names:
        raise ValueError("two characters share a name, or one is called party")
    if len(names) > limits.CHARACTERS or any(len(who.traits) > limits.TRAITS for who in table.characters):
        raise ValueError("it holds more characters or traits than a campaign may")
    if not all(who.player for who in table.characters):
        raise ValueError("a character has no player")
