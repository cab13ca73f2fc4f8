"""A throwaway campaign that is played one typed line at a time: `rules try`, without its terminal."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import simcord

from ..engine.basics.names import did_you_mean, quote
from .choosing import place_of
from .given_dice import GivenDice
from .open_form import OpenForm
from .plain_text import boxed
from .pressers import PLAYER, picker_of, presser_of
from .screen import Screen, Shown
from .seat import Seat
from .trial_help import help_on
from .typing_in import Command, Mistyped
from .uploads import upload_for
from .world import GM, PEOPLE, World, demo_world

_TABLE = "table"
_CHANNELS = (_TABLE, "approvals", "log")
_DICE_AT_THE_END = re.compile(r"\s*\(dice:([^()]*)\)$", re.IGNORECASE)


class NotAdopted(Exception):
    """The bot would not start a campaign with these rules. The message has its answer."""


@dataclass
class Turn:
    """One line, and what came of it."""

    typed: str
    shown: list[str] = field(default_factory=list)  # in the order printed, with the faults
    faults: list[str] = field(default_factory=list)  # what was wrong with the line or its dice

    def __str__(self) -> str:
        return "\n".join(self.shown)

    def note(self, words: str) -> None:
        self.shown.append(f"  {words}")

    def fault(self, words: str) -> None:
        self.faults.append(words)
        self.note(f"! {words}")


def _is_skipped(typed: str) -> bool:
    return not typed.strip() or typed.lstrip().startswith("#")


def _is_for_a_gm(command: Command) -> bool:
    return command.description.startswith("GM:") or command.qualified_name.startswith(("campaign", "pending"))


class Trial:
    def __init__(self, world: World, dice: GivenDice, approve: bool) -> None:
        self.person: str | None = None  # nobody stands for both the player and the GM
        self.is_over = False
        self._world = world
        self._dice = dice
        self._approves = approve
        self._screen = Screen(world, _TABLE)
        self._form: OpenForm | None = None
        self._turn = Turn("")
        self._verbs: dict[str, Callable[[str], Awaitable[None]]] = {
            "press": self._press,
            "pick": self._pick,
            "fill": self._fill,
            "submit": self._submit,
            "as": self._become,
            "approve": self._set_approving,
            "dice": self._give_dice,
            "help": self._help,
            "quit": self._quit,
            "exit": self._quit,
        }

    @property
    def prompt(self) -> str:
        return f"{PEOPLE[self.person]}> " if self.person else "> "

    async def start(self, rules: str | bytes) -> None:
        """`rules` is a built-in game's key, or a file, which is imported as a GM would."""
        gm = self._seat(GM)
        system = rules if isinstance(rules, str) else "custom"
        await gm.actor.slash(gm.channel, "campaign create", name="Trial", system=system)
        welcome = self._screen.look(GM)[-1]
        if welcome.is_private:
            raise NotAdopted("\n".join(welcome.lines))
        if isinstance(rules, str):
            return
        await gm.actor.slash(gm.channel, "rules import", file=("rules.toml", rules))
        preview = self._screen.look(GM)[-1]
        if not any(button.label == "Adopt" for button in preview.buttons):
            raise NotAdopted("\n".join(preview.lines))
        await gm.actor.click(preview.message, label="Adopt")
        self._screen.look(GM)

    async def play(self, typed: str) -> Turn:
        self._turn = Turn(typed.strip())
        if _is_skipped(typed):
            return self._turn
        await self._world.keep_time()
        try:
            await self._do(self._turn.typed)
        except Mistyped as fault:
            self._turn.fault(str(fault))
        except simcord.SetupError as error:  # such as a value outside an option's limits
            self._turn.fault(f"Discord would not send that: {error}")
        return self._turn

    def _seat(self, person: str) -> Seat:
        return Seat(self._world, _TABLE, person)

    async def _do(self, typed: str) -> None:
        if faces := _DICE_AT_THE_END.search(typed):
            self._dice.give(faces[1])
            try:
                await self._do(typed[: faces.start()] or f"dice {faces[1]}")
            except Mistyped:
                self._dice.faces.clear()  # they were meant for this line, and not for the next
                raise
            return
        if typed.startswith("/"):
            await self._send(typed)
            return
        verb, *rest = typed.split(maxsplit=1)
        if verb.lower() not in self._verbs:
            raise Mistyped(self._not_a_verb(verb))
        await self._verbs[verb.lower()]("".join(rest))

    def _not_a_verb(self, word: str) -> str:
        if any(name.split()[0] == word.lower() for name in self._seat(GM).commands):
            return f"The bot's commands start with a slash, as in /{word.lower()}."
        return f"I don't know {quote(word)}.{did_you_mean(word, self._verbs)} `help` lists what you can type."

    async def _send(self, typed: str) -> None:
        command = self._seat(GM).command_in(typed)
        person = self.person or (GM if _is_for_a_gm(command) else PLAYER)
        seat = self._seat(person)
        line = await seat.read(typed)
        await self._show(person, await seat.run(line, upload_for(line)))

    async def _press(self, typed: str) -> None:
        shown, button = self._screen.button(typed, self.person)
        await self._click(self.person or presser_of(shown, button), shown, button.custom_id)

    async def _click(self, person: str, shown: Shown, custom_id: str | None) -> None:
        await self._show(person, await self._world.people[person].click(shown.message, custom_id=custom_id))

    async def _pick(self, typed: str) -> None:
        shown, menu, values = self._screen.choices(typed, self.person)
        person = self.person or picker_of(shown)
        actor = self._world.people[person]
        await self._show(person, await self._world.pick(actor, shown.message, menu, values))

    def _open_form(self) -> OpenForm:
        if self._form is None:
            raise Mistyped("No form is open. A button opens one, as in `press Fill in the sheet`.")
        return self._form

    async def _fill(self, typed: str) -> None:
        form = self._open_form()
        form.fill(typed)
        if form.has_one_box:
            await self._submit("")

    async def _submit(self, typed: str) -> None:
        form = self._open_form()
        if typed:
            raise Mistyped("`submit` takes no words. Give them with `fill`.")
        actor = self._world.people[form.person]
        await self._show(form.person, await actor.submit_modal(form.opening, form.values()))

    async def _show(self, person: str, result: simcord.InteractionResult) -> None:
        changed = self._screen.look(person)
        for shown in changed:
            self._turn.shown.append(boxed(await self._screen.in_full(shown)))
        # As in Discord, a form is gone once anything else is done.
        self._form = OpenForm(result, result.modal, person) if result.modal else None
        if self._form:
            self._turn.shown.append(boxed(self._form.lines()))
        elif not changed:
            self._turn.note("Nothing changed.")
        dice_faults = self._dice.take_faults()
        for words in dice_faults:
            self._turn.fault(words)
        if self._approves and not dice_faults:
            await self._approve(changed)

    async def _approve(self, changed: list[Shown]) -> None:
        """A private message may be a list of older cards, and one with a choice to make has no Approve."""
        for shown in changed:
            button = next((each for each in shown.buttons if each.label == "Approve"), None)
            if button and not shown.is_private and self._screen.is_current(shown):
                self._turn.note(f"{PEOPLE[GM]} presses Approve")
                await self._click(GM, shown, button.custom_id)

    async def _become(self, typed: str) -> None:
        name, _, line = typed.partition(":")
        choices: dict[str, str | None] = {label: key for key, label in PEOPLE.items()}
        choices["both"] = None
        if name.strip().lower() == "player":
            name = PEOPLE[PLAYER]
        before = self.person
        self.person = list(choices.values())[place_of(name, list(choices), "person")]
        if line.strip():
            try:
                await self._do(line.strip())
            finally:
                self.person = before

    async def _set_approving(self, typed: str) -> None:
        if typed.lower() not in ("on", "off"):
            raise Mistyped(
                "Type `press Approve` for one card, or `approve on` or `approve off` for all to come."
            )
        self._approves = typed.lower() == "on"

    async def _give_dice(self, typed: str) -> None:
        if not typed:
            raise Mistyped("Give the faces of the next roll, as in `dice 2 6`.")
        self._dice.give(typed)

    async def _help(self, typed: str) -> None:
        for line in await help_on(typed, self._seat(self.person or PLAYER)):
            self._turn.note(line)

    async def _quit(self, typed: str) -> None:
        self.is_over = True


@asynccontextmanager
async def open_trial(rules: str | bytes, dice: GivenDice, approve: bool = False) -> AsyncIterator[Trial]:
    async with demo_world(_CHANNELS, dice) as world:
        trial = Trial(world, dice, approve)
        await trial.start(rules)
        yield trial
