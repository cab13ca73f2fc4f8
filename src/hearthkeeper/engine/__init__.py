"""The rules, with no Discord, database, clock or randomness of their own. See docs/engine.md.

The games themselves are in `hearthkeeper.engine.systems.GAMES`.
"""

from .book import Book, load_book, parse_book
from .dice import Dice, ScriptedDice
from .draft import Draft, Outcome
from .game import Game, Rules
from .ledger import Entry, make_entry, replay
from .odds import Bar, Odds, percent
from .refusal import Refusal
from .request import Action, Gate, Request, Subject, ask
from .sheet import CAMPAIGN, Change, Sheet, Slot, Trait
from .table import Table
from .terms import Question, Scene, Terms, propose, resolve
from .words import Section, Text, section, text

__all__ = [
    "CAMPAIGN",
    "Action",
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
    "Question",
    "Refusal",
    "Request",
    "Rules",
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
    "load_book",
    "make_entry",
    "parse_book",
    "percent",
    "propose",
    "replay",
    "resolve",
    "section",
    "text",
]
