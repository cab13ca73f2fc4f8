"""Mistakes in a ruleset file, each with its key and what to write instead."""

import difflib
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from ..basics.names import clean, quote
from ..basics.refusal import Refusal
from ..basics.words import choices, count

Path = tuple[str | int, ...]
MOST_LISTED = 100
_KINDS = {
    "string": 'text in quotes, like `"Skills"`',
    "int": "a whole number, like `5`",
    "bool": "`true` or `false`",
    "tuple": 'a list in square brackets, like `["Sail", "Haggle"]`',
    "dict": "a table of keys, each with its value",
    "model": "a table of keys, each with its value",
}


def written_path(path: Path) -> str:
    """A key as a file would write it, such as `traits."Hit Points".cap`. A list counts from 1."""

    def part(key: str | int) -> str:
        if isinstance(key, int):
            return f"[{key + 1}]"
        return f".{key}" if re.fullmatch(r"[\w-]{1,40}", key) else f'."{clean(key)[:40]}"'

    return "".join(map(part, path)).removeprefix(".")


class Mistake(NamedTuple):
    path: Path
    words: str

    def __str__(self) -> str:
        return f"`{written_path(self.path)}` {self.words}" if self.path else self.words


class Mistakes(Refusal):
    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = list(dict.fromkeys(mistakes))
        lines = [f"• {mistake}" for mistake in self.mistakes[:MOST_LISTED]]
        more = [f"The first {MOST_LISTED} are listed."] if len(self.mistakes) > MOST_LISTED else []
        super().__init__(
            "\n".join([f"These rules have {count(len(self.mistakes), 'mistake')}:", *lines, *more])
        )


def advice(typed: str, names: Iterable[str], otherwise: str = "") -> str:
    """The nearest name; or else the first few."""
    known = list(names)[:300]
    if near := difflib.get_close_matches(typed[:40].casefold(), known, 1):
        return f"Did you mean `{near[0]}`?"
    return otherwise or (f"Use {choices(known[:30])}." if known else "Add one, or take this out.")


def _keys_at(model: type[BaseModel], path: Sequence[str | int]) -> list[str]:
    def part_in(annotation: Any) -> type[BaseModel] | None:
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            return annotation
        return next(filter(None, map(part_in, get_args(annotation))), None)

    steps = list(path)
    while steps:
        annotation = model.model_fields[str(steps.pop(0))].annotation
        if getattr(annotation, "__origin__", None) in (dict, tuple):
            del steps[:1]
        model = part_in(annotation) or model
    return [key for key, field in model.model_fields.items() if not field.exclude]


def _advice_for_key(model: type[BaseModel], path: Path) -> str:
    key = str(path[-1])
    here = _keys_at(model, path[:-1])
    if key in ("price", "roll") and "costs" in here:
        return f"Write `costs.{key}`."
    near = advice(key, here)
    if key in _keys_at(model, ()) and not near.startswith("Did you mean"):
        return "If it is for the whole game, move it to the top of the file, above the first `[table]`."
    return near


def explained(model: type[BaseModel], error: ErrorDetails, path: Path) -> Mistake:
    """One of pydantic's errors, for someone who has never programmed."""
    kind = error["type"]
    context = error.get("ctx", {})
    value = error["input"]
    if kind == "extra_forbidden":
        return Mistake(path, f"is not a key here. {_advice_for_key(model, path)}")
    if kind == "value_error":
        return Mistake(path, f"{context['error']}.")
    if kind == "tuple_type" and isinstance(value, dict) and path[-1] in ("results", "needs", "also"):
        return Mistake(
            path, f"is a list of tables. Start each with two brackets: `[[{written_path(path)}]]`."
        )
    if kind == "literal_error":
        allowed = [word for word in re.findall(r"'(\w*)'", context["expected"]) if word]
        return Mistake(path, f"can't be {quote(str(value))}. {advice(str(value), allowed)}")
    if "ge" in context or "le" in context:
        return Mistake(
            path,
            f"must be {context['ge']:,} or more."
            if "ge" in context
            else f"must be {context['le']:,} or less.",
        )
    if "max_length" in context:
        return Mistake(
            path,
            (
                "is too long. "
                f"Cut it to {context['max_length']} {'characters' if isinstance(value, str) else 'items'}."
            ),
        )
    wanted = _KINDS.get(kind.partition("_")[0])
    return Mistake(path, f"must be {wanted}." if wanted else "is not complete. See its entry in the manual.")
