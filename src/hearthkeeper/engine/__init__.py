"""The rules, with no Discord, database, clock or randomness of their own. See docs/engine.md.

The games themselves are in `hearthkeeper.engine.systems.GAMES`.
"""

from .basics.messages import joined, msg, plural
from .basics.refusal import Refusal
from .basics.words import Section, Text, section, text
from .dice import Dice, ScriptedDice
from .dice.chance import Bar, Odds, percent
from .game import Game, Rules
from .play.asking import ask
from .play.draft import Draft, Outcome
from .play.request import Action, Gate, Privacy, Request, Subject
from .play.table import Table
from .play.terms import ActionContext, Question, Terms, make_entry, propose, resolve
from .released import keep_import_paths
from .ruleset.book import Book, load_book, parse_book
from .ruleset.format import Ruleset
from .state.ledger import Entry, replay
from .state.sheet import CAMPAIGN, Change, Sheet, Slot, Trait

Scene = ActionContext  # its released name
keep_import_paths(__name__)

__all__ = [
    "CAMPAIGN",
    "Action",
    "ActionContext",
    "Bar",
    "Book",
    "Change",
    "Dice",
    "Draft",
    "Entry",
    "Game",
    "Gate",
    "Odds",
    "Outcome",
    "Privacy",
    "Question",
    "Refusal",
    "Request",
    "Rules",
    "Ruleset",
    "Scene",
    "ScriptedDice",
    "Section",
    "Sheet",
    "Slot",
    "Subject",
    "Table",
    "Terms",
    "Text",
    "Trait",
    "ask",
    "joined",
    "load_book",
    "make_entry",
    "msg",
    "parse_book",
    "percent",
    "plural",
    "propose",
    "replay",
    "resolve",
    "section",
    "text",
]
