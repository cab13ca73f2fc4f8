"""`hearthkeeper rules try`: lines from the keyboard or a pipe, and the bot's answers as text."""

import importlib
import io
import random
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from .given_dice import GivenDice
from .pressers import PLAYER
from .trial import Trial, open_trial
from .world import GM, PEOPLE

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_SEEDS = 10_000  # few enough to type again


class _Input:
    """Ctrl-C, a kill and a closed terminal all end the input, so that the database is always cleared away."""

    def __init__(self) -> None:
        self.is_typed = sys.stdin.isatty()
        self.was_stopped = False
        self._is_waiting = False
        if self.is_typed:
            with suppress(ImportError):  # Windows edits a line by itself
                importlib.import_module("readline")  # gives `input` the arrow keys and a history
        elif isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # as Notepad saves a script

    def _stop(self, number: int, frame: FrameType | None) -> None:
        """A command that has begun is left to finish."""
        self.was_stopped = True
        if self._is_waiting:
            self._is_waiting = False
            raise EOFError

    @contextmanager
    def catching_signals(self) -> Iterator[None]:
        before = {number: signal.signal(number, self._stop) for number in _STOP_SIGNALS}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def next_line(self, prompt: str) -> str | None:
        """This blocks the event loop, which has nothing to do between commands."""
        try:
            self._is_waiting = True
            return None if self.was_stopped else input(prompt if self.is_typed else "")
        except EOFError:
            if self.is_typed:
                print()
            return None
        finally:
            self._is_waiting = False


async def _play_lines(trial: Trial, lines: _Input) -> None:
    while not trial.is_over:
        prompt = trial.prompt
        typed = lines.next_line(prompt)
        if typed is None:
            return
        if typed.strip() and not lines.is_typed:
            print(f"{prompt}{typed.strip()}")
        turn = await trial.play(typed)
        if turn.shown:
            print(turn)


async def try_rules(rules: str | bytes, seed: int | None, approve: bool) -> int:
    """Returns the exit status. `rules` is a built-in game's key, or a file."""
    if seed is None:
        seed = random.randrange(_SEEDS)
    dice = GivenDice(seed)
    lines = _Input()
    with lines.catching_signals():
        async with open_trial(rules, dice, approve) as trial:
            print(f"A campaign is ready, and nothing in it is kept. The dice follow --seed {seed}.")
            print(f"You play {PEOPLE[PLAYER]}, and {PEOPLE[GM]} gives the GM's commands and decides cards.")
            if lines.is_typed:
                print("Start with `press My character` or `press GM desk`. `help` says more; Ctrl-D stops.")
            print()
            await _play_lines(trial, lines)
    if dice.faces:
        print(f"  ! These dice were never rolled: {dice.waiting}.")
    is_cut_short = lines.was_stopped and not lines.is_typed
    return 130 if is_cut_short else 0
