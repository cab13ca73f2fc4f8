"""The characters of one of our own JSON files: a sheet export, a campaign export, or one written by hand."""

from collections.abc import Iterator
from typing import Any

from ..engine import Refusal, Table
from ..engine.basics.names import clean, fold, quote
from .facts import Fact, role_of
from .json_documents import require_known_format

NOTE_CATEGORY = "note"


def json_facts(table: Table, document: Any, notes: list[str]) -> Iterator[Fact]:
    require_known_format(document)
    people = document if isinstance(document, list) else [document]
    rules = table.rules
    if isinstance(document, dict) and "characters" in document:
        campaign = document.get("campaign")
        system = (campaign if isinstance(campaign, dict) else document).get("system", rules.key)
        if system not in (rules.key, rules.extends):
            raise Refusal(f"That file is for {quote(str(system))}, and this campaign plays {rules.name}.")
        people = document["characters"]
        notes.extend(
            f"Skipped {quote(key)}." for key in document if key not in ("format", "system", "characters")
        )
    if not isinstance(people, list) or not all(isinstance(person, dict) for person in people):
        raise Refusal("That JSON holds no characters. Send a file from `/character export`.")
    for person in people:
        yield from _character({fold(key[:200]): (key, value) for key, value in person.items()}, notes)


def _words(value: Any) -> str:
    return "" if value is None else "…" if isinstance(value, dict | list) else clean(str(value)[:1000])


def _character(fields: dict[str, tuple[str, Any]], notes: list[str]) -> Iterator[Fact]:
    name = _words(fields.pop("name", ("", None))[1])
    for key, (label, value) in fields.items():
        if key in ("traits", "pools", "notes") and isinstance(value, dict):
            category = NOTE_CATEGORY if key == "notes" else ""
            yield from (
                Fact(f"{name}, {quote(k)}", name, _words(k), _words(v), category) for k, v in value.items()
            )
        elif key == "traits" and isinstance(value, list):
            for number, trait in enumerate(value, 1):
                where = f"{name}, trait {number}"
                if not isinstance(trait, dict):
                    raise Refusal(
                        f"{where} needs a `name` and a `rating`. Send a file from `/character export`."
                    )
                given = {role_of(k) or k: _words(v) for k, v in trait.items()}
                label = given.pop("character", "") or given.pop("trait", "")
                parts = given.pop("rating", ""), given.pop("category", ""), given.pop("favor", None)
                notes.extend(f"Skipped the field {quote(extra)}." for extra in given)
                yield Fact(where, name, label, *parts)
        elif key == "id" or isinstance(value, dict | list):
            notes.append(f"Skipped {quote(label)}.")
        elif key not in ("format", "system"):
            yield Fact(f"{name}, {quote(label)}", name, _words(label), _words(value))
