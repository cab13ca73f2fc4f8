"""The one path: `propose` states the terms with no dice in reach, and `resolve` plays them out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from .dice import Dice, ScriptedDice
from .draft import Draft, Outcome
from .names import digest
from .refusal import Refusal
from .request import Gate, Request, action_of
from .sheet import Sheet, Slot
from .words import Text

if TYPE_CHECKING:
    from .table import Table


@dataclass(frozen=True, slots=True)
class Question:
    """A choice to make on the card. The answer becomes the request's option of this name."""

    option: str
    prompt: str
    menu: tuple[tuple[str, str], ...]  # value and label
    player: int | None = None  # who may answer, besides a GM
    typed: bool = False  # whether an answer may be typed instead
    answered: bool = False


@dataclass(frozen=True)
class Terms:
    """What the GM approves. The text must show everything that decides the outcome."""

    scene: Scene = field(compare=False, repr=False)
    text: Text
    settle: Callable[[Draft], str] = field(compare=False, repr=False)  # returns the result's title
    about: Sequence[Slot] = ()  # the traits it concerns, even if none changes
    uses: Sequence[Slot] = ()  # other values it rests on; `/undo` reads both
    question: Question | None = None
    new_sheet: bool = False

    @property
    def fingerprint(self) -> str:
        return digest(str(self.text))

    @property
    def unanswered(self) -> bool:
        return self.question is not None and not self.question.answered

    @property
    def needs_approval(self) -> bool:
        table, request = self.scene.table, self.scene.request
        match table.game.actions[request.action].gate:
            case Gate.CARD:
                return True
            case Gate.SHEET:
                return not (request.by_gm or (self.new_sheet and table.session == 1))
            case Gate.PLAY:
                return not (request.by_gm or table.option("play_rolls") == "free")
        return False


@dataclass(frozen=True)
class Scene:
    """A request at a table: the first argument of every action."""

    table: Table
    request: Request

    @property
    def anyone(self) -> Sheet | None:
        """The request's character, retired or not, if it has one."""
        return None if self.request.character is None else self.table.numbered(self.request.character)

    @property
    def maybe_who(self) -> Sheet | None:
        who = self.anyone
        return who and in_play(who)

    @property
    def who(self) -> Sheet:
        if who := self.maybe_who:
            return who
        raise Refusal("This needs a character. Name one in `character`.")

    @property
    def everyone(self) -> list[Sheet]:
        """The request's character, or else the party."""
        if self.request.character is not None:
            return [self.who]
        if not self.table.party:
            raise Refusal(
                "The party is empty: it is each player's active character, less those away and the "
                "GMs' own. Name a `character`, or add one with `/character create`."
            )
        return self.table.party

    @property
    def name(self) -> str:
        return "The party" if self.request.character is None else self.who.name

    @property
    def roller(self) -> str:
        """Who makes a play roll, which needs no character when it is plain numbers."""
        who = self.maybe_who
        return who.name if who else "The GM" if self.request.by_gm else "A player"

    def certain(self, title: str, settle: Callable[[Draft], str], uses: Sequence[Slot] = ()) -> Terms:
        """Terms for an action without dice: a trial run checks it and supplies the card's lines."""
        trial = Draft(self, ScriptedDice())
        return Terms(self, replace(trial.finish(settle(trial)).text, title=title), settle, uses=uses)


def in_play(who: Sheet) -> Sheet:
    if who.retired:
        raise Refusal(f"{who.name} is retired. `/character retire retired:False` brings a character back.")
    return who


def require_owner(request: Request, who: Sheet) -> None:
    if not request.by_gm and who.player != request.by:
        raise Refusal(f"{who.name} is someone else's character. Ask their player or a GM, or use your own.")


def propose(table: Table, request: Request) -> Terms:
    """Check a request against the table and state its terms, or raise a Refusal."""
    scene = Scene(table, request)
    if who := scene.anyone:
        require_owner(request, who)
    return action_of(table, request.action).propose(scene, **request.options)


def resolve(terms: Terms, dice: Dice) -> Outcome:
    """Roll what the terms call for. `table.after(outcome.changes)` is the table afterwards."""
    if terms.question and terms.unanswered:
        raise Refusal(f"This is waiting for a choice from the card's menu. {terms.question.prompt}")
    draft = Draft(terms.scene, dice)
    return draft.finish(terms.settle(draft))
