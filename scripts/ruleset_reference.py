"""The reference to a ruleset file, from the format's models. Keys that several tables share come once."""

import inspect
import json
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from hearthkeeper.engine.basics.words import listing
from hearthkeeper.engine.ruleset.fields import POOL_WORDS, TRAIT_WORDS, Part, Reads, Refers, Worded
from hearthkeeper.engine.ruleset.format import Ruleset
from hearthkeeper.engine.ruleset.growth_format import (
    ROLL_WORDS,
    Check,
    Earn,
    EarnResult,
    Variant,
    VariedCheck,
)
from hearthkeeper.engine.ruleset.sheet_format import TraitRule, TraitSet
from hearthkeeper.engine.ruleset.step_format import Need, StepRule
from hearthkeeper.engine.ruleset.walking import keys_of

from .markdown import table

_SHARED = {StepRule: "the [step keys](#step-keys)", Check: "the [keys of a check](#keys-of-a-check)"}
_ABOUT_A_TRAIT = "[about a trait](#words)"
# What these hold is not all in their types.
_HOLDS = {
    "costs": f"for each kind, a formula {_ABOUT_A_TRAIT}",
    "bases": "for each formula, a list of names",
    "at": "list of up to 100 numbers, or a list's name",
    "favors": "list (category, set or trait)",
    "lists": "text = list of up to 100 numbers; 30 entries at most",
    "by": "for each category, set or trait, up to 30, the keys of a check",
}
_REFERS = {"member": "trait", "earn": "`[earn]` table", "family": "name before a bracket"}


def _unwrapped(hint: Any) -> tuple[Any, list[Any]]:
    """A type without its marks and its `None`, and those marks."""
    if get_origin(hint) is Annotated:
        inner, *own = get_args(hint)
        bare, marks = _unwrapped(inner)
        limits = (limit for mark in own if isinstance(mark, FieldInfo) for limit in mark.metadata)
        return bare, [*marks, *own, *limits]
    if get_origin(hint) in (Union, UnionType):
        return _unwrapped(next(option for option in get_args(hint) if option is not NoneType))
    return hint, []


def _limit(marks: list[Any], name: str) -> int | None:
    return next((getattr(mark, name) for mark in marks if getattr(mark, name, None) is not None), None)


def _formula(reads: Reads, noun: str = "formula") -> str:
    words = list(reads.words)
    for common, about in (
        ((*ROLL_WORDS, *POOL_WORDS), "[about a roll](#words)"),
        (TRAIT_WORDS, _ABOUT_A_TRAIT),
    ):
        if set(common) <= set(words):
            noun = f"{noun} {about}"
            words = [word for word in words if word not in common]
            break
    extras = [f"`{word}`" for word in words]
    if reads.dice:
        extras.append("dice rolls")
    return f"{noun}, with {listing(extras)}" if extras else noun


def _holds(hint: Any) -> str:
    bare, marks = _unwrapped(hint)
    inner = get_args(bare)
    most = _limit(marks, "max_length")
    for mark in marks:
        if isinstance(mark, Reads):
            return _formula(mark)
        if isinstance(mark, Refers):
            return listing((_REFERS.get(to, to) for to in mark.to), "or")
    if get_origin(bare) is Literal:
        return listing((f'`"{word}"`' for word in inner if word), "or")
    if get_origin(bare) is dict:
        return f"{_holds(inner[0])} = {_holds(inner[1])}; {most} entries at most"
    if get_origin(bare) is tuple and inspect.isclass(inner[0]) and issubclass(inner[0], Need):
        _, that = _unwrapped(keys_of(inner[0])["that"])
        return _formula(
            next(mark for mark in that if isinstance(mark, Reads)), "[requirements](#requirements)"
        )
    if get_origin(bare) is tuple:
        return f"list ({_holds(inner[0])}) of {most} at most" if most else f"list ({_holds(inner[0])})"
    if bare is int:
        lowest = _limit(marks, "ge")
        highest = _limit(marks, "le")
        return f"{lowest:,} or more" if highest is None else f"{lowest:,} to {highest:,}"
    return "`true` or `false`" if bare is bool else "text"


def _table_in(key: str, hint: Any) -> tuple[str, type[Part], int | None] | None:
    """If the key holds tables with a section: their heading, their model, and how many there may be."""
    bare, marks = _unwrapped(hint)
    heading = "[{}]"
    if get_origin(bare) is dict:
        heading = "[{}.NAME]"
        bare = get_args(bare)[1]
    elif get_origin(bare) is tuple:
        heading = "[[{}]]"
        bare = get_args(bare)[0]
    if inspect.isclass(bare) and issubclass(bare, Part) and not issubclass(bare, Need | Variant):
        return heading.format(key), bare, _limit(marks, "max_length")
    return None


def _one_line(docstring: str | None) -> str:
    return " ".join((docstring or "").split())


def _rows(model: type[Part], keys: list[str]) -> str:
    rows = []
    for key in keys:
        field = model.model_fields[key]
        hint = keys_of(model)[key]
        is_plain = key not in _HOLDS or (model is Ruleset and key == "favors")
        default = "" if field.default in (None, "", (), {}) else f"`{json.dumps(field.default)}`"
        holds = _holds(hint) if is_plain else _HOLDS[key]
        if model in (Earn, EarnResult):  # they are about no trait, so the check refuses a counter
            holds = holds.replace("set, choice or counter", "set or choice")
        rows.append([f"`{key}`", holds, default, _one_line(field.description)])
    return table(["Key", "Holds", "If left out", "Means"], rows)


def _stated_elsewhere(model: type[Part]) -> tuple[set[str], list[str]]:
    """The keys that another section states, and the links to those sections."""
    bases: dict[type[Part], str] = {base: link for base, link in _SHARED.items() if issubclass(model, base)}
    if model is TraitSet:
        bases[TraitRule] = "the [keys of a trait](#traitsname)"
    if issubclass(model, VariedCheck):
        bases[VariedCheck] = "[`by`](#keys-of-a-check)"
    links = list(bases.values())
    if issubclass(model, Worded):
        bases[Worded] = ""
        links.append("[`in_words`](own-rules.md#say-it-in-words)")
    return {key for base in bases for key in keys_of(base)}, links


def _sections(headings: list[str], model: type[Part], most: int | None, path: str) -> Iterator[str]:
    elsewhere, links = _stated_elsewhere(model)
    own = {key: hint for key, hint in keys_of(model).items() if key not in elsewhere}
    inside = {key: found for key, hint in own.items() if (found := _table_in(f"{path}{key}", hint))}
    about = [_one_line(model.__doc__)]
    if most:
        about.append(f"A file may have {most}.")
    if links:
        about.append(f"It also takes {listing(links)}.")
    title = listing(f"`{heading}`" for heading in headings) or "The top of the file"
    yield f"### {title}\n\n{' '.join(about)}\n\n{_rows(model, [key for key in own if key not in inside])}"
    stated = set()
    for heading, inner, limit in inside.values():
        if inner not in stated:
            stated.add(inner)
            alike = [other for other, its_model, _ in inside.values() if its_model is inner]
            yield from _sections(alike, inner, limit, f"{heading.strip('[]')}.")


def ruleset_reference(part: str) -> str:
    shared: dict[str, type[Part]] = {"step": StepRule, "check": VariedCheck, "requirement": Need}
    if part in shared:
        return _rows(shared[part], [key for key in keys_of(shared[part]) if key != "in_words"])
    return "\n".join(_sections([], Ruleset, None, ""))
