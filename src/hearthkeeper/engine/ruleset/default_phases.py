"""The phases that any game with checks or lessons has, without its file saying so."""

import tomllib
from functools import cache
from importlib.resources import files

from .document import Document, merged
from .format import Ruleset


@cache
def default_phases() -> Document:
    # Read by its path, because importing `systems` would build every game.
    path = files("hearthkeeper.engine") / "systems" / "defaults" / "phases.toml"
    return tomllib.loads(path.read_text("utf-8"))


def document_with_phases(document: Document) -> Document:
    """The document laid over the default phases, so that it can add to them, alter them or take them out."""
    if any(isinstance(document.get(key), dict) for key in ("develop", "train", "research")):
        return merged(default_phases(), document)
    return document


def rules_with_phases(rules: Ruleset) -> Ruleset:
    """For a game that is written in Python, which no library has read. One that lists phases keeps those."""
    if not rules.has_checks_or_lessons or "phases" in rules.model_fields_set:
        return rules
    return rules.model_copy(update={"phases": Ruleset.model_validate(default_phases()).phases})
