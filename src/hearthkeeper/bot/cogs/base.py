"""What every command shares: how it is declared, and how it reaches the dispatcher."""

import inspect
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import wraps
from typing import Any

import discord
from discord import app_commands

from ...engine import Odds, Refusal
from ...files import File
from ..services import asking
from ..services.results import Opened, Result
from ..services.transaction import Transaction
from ..ui.chart import draw_chart
from ..ui.dispatcher import dispatcher_of
from ..ui.flows import show
from ..ui.replies import Reply, from_text
from ..ui.responder import Responder
from . import suggest
from .completion import Suggester, as_callback, without_labels

AnyCommand = app_commands.Command[Any, ..., None]
Callback = Callable[..., Coroutine[Any, Any, None]]
Build = Callable[[Transaction], Reply]

_USUAL: dict[str, tuple[str, Suggester | None]] = {
    "character": ("Whose? Your active character, if left out", suggest.characters),
    "trait": ("Which trait", suggest.traits),
    "category": ("What kind of trait, if it is a new one", suggest.categories),
    "favor": ("Whether a new trait is favored", suggest.favors),
    "reason": ("Why, for the table and the ledger", None),
    "modifier": ("Added to the roll; may be negative", None),
    "secret": ("Show it only to that player and the GMs", None),
}
_SECRET = inspect.Parameter(
    "secret", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=bool | None
)


def slash(
    description: str,
    /,
    group: app_commands.Group | None = None,
    called: str | None = None,
    secret: bool = False,
    **options: str | tuple[str, Suggester],
) -> Callable[[Callback], AnyCommand]:
    """Declare a command, whose function takes a Responder and then the options.

    Each option here is its description, with its autocomplete if it has one. The usual ones, such as
    `character` and `trait`, need no mention. `secret` adds the option of that name.
    """

    def declare(callback: Callback) -> AnyCommand:
        suggesters: dict[str, Suggester] = {}

        @wraps(callback)
        async def dispatched(*cog_and_interaction: Any, **given: Any) -> None:
            *cog, interaction = cog_and_interaction

            async def work(responder: Responder) -> None:
                await without_labels(responder, suggesters)
                await callback(
                    *cog, responder, **{k: v for k, v in responder.options.items() if k != "secret"}
                )

            await dispatcher_of(interaction).serve(
                interaction, work, options={k: v for k, v in given.items() if v is not None}
            )

        signature = inspect.signature(callback)
        vars(dispatched)["__signature__"] = signature.replace(
            parameters=[*signature.parameters.values(), *[_SECRET] * secret]
        )
        command: AnyCommand = (group or app_commands).command(
            name=called or callback.__name__, description=description
        )(dispatched)
        descriptions = {}
        for option in command.parameters:
            words, suggester = _USUAL.get(option.name, ("", None))
            given = options.get(option.name, words)
            descriptions[option.name], suggester = given if isinstance(given, tuple) else (given, suggester)
            if suggester:
                suggesters[option.name] = suggester
                command.autocomplete(option.name)(as_callback(suggester, option.name))
        return app_commands.describe(**descriptions)(command)

    return declare


async def request(responder: Responder, action: str | None = None, /, **overrides: Any) -> None:
    """Hand the command's options to the engine action of the same name, and show what comes of it."""
    await show(responder, await submit(responder, action, **{**responder.options, **overrides}))


async def submit(responder: Responder, action: str | None, /, **options: Any) -> Result | Opened:
    command = responder.interaction.command
    if isinstance(player := options.get("player"), discord.Member | discord.User):
        if player.bot:
            raise Refusal("A bot can't play a character. Name a person in `player`.")
        options["player"] = player.id
    return await responder.write(
        asking.submit, action or (command.qualified_name if command else ""), options
    )


async def look(responder: Responder, build: Build) -> None:
    """Answer from one read: in the channel if everyone there would get the same answer, and
    otherwise in private."""

    def for_whom(tx: Transaction) -> Reply:
        own = build(tx)
        if (
            own.private
            or not tx.loaded
            or (tx.sight_of(openly=True).table is tx.true_table and not tx.campaign.veil.secrets)
        ):
            return own
        tx.openly = True
        try:
            return own if build(tx) == own else replace(own, private=True)
        except Refusal:
            return replace(own, private=True)

    await responder.send(await responder.read(for_whom))


async def turn(responder: Responder, build: Build) -> None:
    """Rebuild the clicked message, for those who can see it."""

    def as_shown(tx: Transaction) -> Reply:
        tx.openly = not responder.from_private_message
        return build(tx)

    await responder.update(await responder.read(as_shown))


async def change(responder: Responder, build: Build) -> None:
    """Answer from one write, once it is committed."""
    await responder.send(await responder.write(build))


async def show_odds(responder: Responder, odds: Odds) -> None:
    charts = (
        [File("odds.png", await responder.services.slowly(responder.caller, draw_chart, odds))]
        if odds.bars
        else []
    )
    await responder.send(from_text(odds.text, private=True, files=charts))
