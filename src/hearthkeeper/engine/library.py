"""The games that a bot knows, and the rules that campaigns adopt."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from .actions.options import TABLE_OPTIONS
from .basics.names import quote
from .game import Game, Rules
from .mechanics.marks import RESERVED
from .ruleset.default_phases import document_with_phases
from .ruleset.document import Document, merged, read_document, require_small, write_document
from .ruleset.format import Ruleset
from .ruleset.mistakes import Mistake, Mistakes, advice
from .ruleset.reading import checked_rules, trusted

ADOPTED_IN_MEMORY = 32  # any other is read again from its campaign when it is next played


@dataclass(eq=False)
class Library:
    documents: Mapping[str, Document]  # each whole, by key
    code: Mapping[str, type[Game]]  # for the games that have Python of their own
    add_ons: Sequence[Rules]
    award_commands: Mapping[str, str]
    other_names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # for a game's actions

    def game(self, key: str, document: Document | None = None) -> Game:
        """A built-in game; or, with a document, what a campaign of that game has adopted."""
        document = {"name": "", "extends": key, **self.documents[key]} if document is None else document
        rules = trusted(document_with_phases(document), key)
        game = self.code.get(rules.extends, Game)(rules, add_ons=self.add_ons)
        names = self.other_names.get(rules.extends, {}).items()
        game.actions = {
            **game.actions,
            **{new: replace(game.actions[old], name=new) for new, old in names if old in game.actions},
        }
        game.library = self
        game.document = document
        return game

    def adopted(self, origin: Game, stored: str) -> Game:
        return _adopted(self, origin, stored)

    def checked(self, text: str) -> str:
        """The file laid over the game that it extends, so that no later release can change it."""
        own = read_document(text)
        base = own.get("extends", "")
        if base != "" and not (isinstance(base, str) and base in self.documents):
            way_out = advice(str(base), self.documents)
            words = f"names {quote(str(base))}, which is no built-in game. {way_out}"
            raise Mistakes([Mistake(("extends",), words)])
        inherited = (
            {key: value for key, value in self.documents[base].items() if key != "name"} if base else {}
        )
        whole = merged(inherited, own)
        self.verify(whole)
        require_small(len(write_document(whole).encode()))
        return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))

    def verify(self, whole: Document) -> None:
        checked_rules(document_with_phases(whole), self._mistakes)

    def _mistakes(self, rules: Ruleset) -> Iterator[Mistake]:
        code = self.code.get(rules.extends, Game)
        options = {*TABLE_OPTIONS, *(key for add_on in self.add_ons for key in add_on.book.options)}
        marks = {
            *RESERVED,
            *code.own_marks,
            *(key for add_on in self.add_ons for key in getattr(add_on.book, "marks", ())),
        }
        for group, keys in (
            ("options", rules.options.keys() & options),
            ("tracks", rules.tracks.keys() & marks),
        ):
            yield from (
                Mistake((group, key), "is a name that I use myself. Choose another.") for key in sorted(keys)
            )
        yield from code.mistakes_in(rules)


@lru_cache(maxsize=ADOPTED_IN_MEMORY)
def _adopted(library: Library, origin: Game, stored: str) -> Game:
    game = library.game(origin.book.key, json.loads(stored))
    game.origin = origin
    return game
