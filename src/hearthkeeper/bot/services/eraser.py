"""Taking one person out of stored entries, sheets and cards. Only the bot's own references to them change."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...engine import Sheet
from ...engine.state.codec import Json, dump_text, load_text
from ...engine.state.sheet import Cover, user_token
from ..storage.cards import Card, Shown
from ..storage.entries import Stored
from ..storage.schema import to_json

NOBODY = 0
NOBODYS_NAME = "A former player"

# Entries from before 1.2.0 hold finished sentences. These two are the only ones that name a person.
_NOW_PLAYS = " now plays "
_HANDED_TO = " is to be handed to "


class Eraser:
    def __init__(self, user: int, names: Iterable[str]) -> None:
        self._user = user
        self._id = str(user)
        self._token = user_token(user)
        self._mention = re.compile(f"<@!?{user}>")
        self._names = set(names)

    def may_be_in(self, stored: Stored) -> bool:
        """A quick look, to spare most entries from being parsed."""
        traces = (self._id, _NOW_PLAYS, _HANDED_TO)
        return any(trace in stored.body for trace in traces) or self._id in (stored.audience or "")

    def stands_alone(self, stored: Stored) -> bool:
        """Whether it can be rewritten with no regard to the sheets or to other entries."""
        entry = json.loads(stored.body)
        known = entry.get("as_known") or {"changes": []}
        holds_them = any(self._change(change) != change for change in (*entry["changes"], *known["changes"]))
        return not holds_them and _NOW_PLAYS not in stored.body and _HANDED_TO not in stored.body

    def entries(self, batch: Iterable[Stored]) -> list[Stored]:
        """Those that change. An undo or a reveal repeats a title, so they must come with their target."""
        parsed = [(stored, json.loads(stored.body)) for stored in batch]
        retitled = self._old_titles([entry for _, entry in parsed])
        rewritten = []
        for stored, entry in parsed:
            body = to_json(self._entry(entry, retitled))
            audience = stored.audience and stored.audience.replace(
                f'"{self._token}"', f'"{user_token(NOBODY)}"'
            )
            if (body, audience) != (stored.body, stored.audience):
                rewritten.append(Stored(stored.number, body, audience))
        return rewritten

    def _old_titles(self, entries: list[Json]) -> dict[int, dict[str, str]]:
        """By entry, each finished sentence in it that names the person, and what that becomes."""
        retitled: dict[int, dict[str, str]] = {}
        sentences = [entry for entry in entries if isinstance(entry["text"]["title"], str)]
        for entry in sentences:
            title = entry["text"]["title"]
            ending = f"{_NOW_PLAYS}{entry['character']}"
            handed_over = any((c["key"], c["after"]) == ("player", self._id) for c in entry["changes"])
            if entry["kind"] == "character transfer" and handed_over and title.endswith(ending):
                self._names.add(title.removesuffix(ending))  # they may have gone by another name then
                retitled[entry["id"]] = {title: NOBODYS_NAME + ending}
        for entry in sentences:
            title = entry["text"]["title"]
            start = f"Denied: {entry['character']}{_HANDED_TO}"
            if entry["kind"] == "denied" and title in (start + name for name in self._names):
                retitled[entry["id"]] = {title: start + NOBODYS_NAME}
        for entry in entries:
            for repeated in (entry["undoes"], *entry.get("reveals", ())):
                retitled.setdefault(entry["id"], {}).update(retitled.get(repeated, {}))
        return retitled

    def _entry(self, entry: Json, retitled: dict[int, dict[str, str]]) -> Json:
        sentences = retitled.get(entry["id"], {})
        erased = {**entry, **self._telling(entry, sentences), "reason": self._words(entry["reason"], {})}
        erased.update(
            {key: self._ids(entry[key]) for key in ("by", "approved_by", "audience") if key in entry}
        )
        if known := entry.get("as_known"):
            sheets = {owner: self._ids(tokens) for owner, tokens in known["sheets"].items()}
            erased["as_known"] = {**known, **self._telling(known, sentences), "sheets": sheets}
        return erased

    def _telling(self, part: Json, sentences: dict[str, str]) -> Json:
        return {
            "text": self._words(part["text"], sentences),
            "highlights": self._words(part["highlights"], sentences),
            "changes": [self._change(change) for change in part["changes"]],
        }

    def _words(self, words: Any, sentences: dict[str, str]) -> Any:
        if isinstance(words, list | tuple):
            return [self._words(part, sentences) for part in words]
        if isinstance(words, dict) and words.get("person") == self._id:
            return {"person": str(NOBODY), "name": NOBODYS_NAME}
        if isinstance(words, dict):
            return {key: self._words(part, sentences) for key, part in words.items()}
        if not isinstance(words, str):
            return words
        for old, new in sentences.items():
            if words.endswith(old):
                words = words.removesuffix(old) + new
        return self._mention.sub(NOBODYS_NAME, words)

    def _ids(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self._ids(item) for item in value]
        if value == self._token:
            return user_token(NOBODY)
        return str(NOBODY) if value == self._id else value

    def _value(self, kind: str, key: str, value: Any) -> Any:
        """One of a sheet's values. A mark that lists people holds their ids as text."""
        if kind == "detail" and key.startswith("note:") and value:
            return [value[0], self._words(value[1], {})]
        if (kind, key) == ("detail", "player") or (kind == "mark" and isinstance(value, list)):
            return self._ids(value)
        return value

    def _change(self, change: Json) -> Json:
        ends = {end: self._value(change["kind"], change["key"], change[end]) for end in ("before", "after")}
        return {**change, **ends}

    def sheet(self, sheet: Sheet) -> Sheet:
        covers = {
            slot: Cover(
                {
                    self._ids(token): self._value(slot.kind, slot.key, value)
                    for token, value in cover.values.items()
                },
                cover.earned,
            )
            for slot, cover in sheet.covers.items()
        }
        marks = {key: self._value("mark", key, value) for key, value in sheet.marks.items()}
        details = {key: self._value("detail", key, value) for key, value in sheet.details.items()}
        return replace(sheet, marks=marks, details=details, covers=covers)

    def is_party_to(self, card: Card) -> bool:
        """Whether they asked for it, or it would hand them a character."""
        return self._user in (card.request.by, card.request.options.get("player"))

    def card(self, card: Card) -> Card:
        request = card.request
        sentences = {}
        if request.options.get("player") == self._user and (name := request.options.get("player_name")):
            sentences = {_HANDED_TO + name: _HANDED_TO + NOBODYS_NAME}

        def erased(shown: Shown) -> Shown:
            return shown._replace(text=load_text(self._words(dump_text(shown.text), sentences)), brief="")

        if self.is_party_to(card) or card.status != "open":
            request = replace(request, options={}, pinned={})
        by = NOBODY if request.by == self._user else request.by
        question = card.question
        if question and question.player == self._user:
            question = replace(question, player=None)
        return replace(
            card,
            request=replace(request, by=by, reason=self._words(request.reason, {})),
            shown=erased(card.shown),
            question=question,
            audience=card.audience and tuple(self._ids(card.audience)),
            as_known=card.as_known and erased(card.as_known),
            secret_sheets={owner: tuple(self._ids(tokens)) for owner, tokens in card.secret_sheets.items()},
            decided_by=NOBODY if card.decided_by == self._user else card.decided_by,
            note=self._words(card.note, {}),
        )
