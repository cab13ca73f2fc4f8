"""What every command shares: how it is declared, and how it reaches the desk."""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import Interaction, app_commands

from ...engine import Refusal
from ..services import asking
from ..services.keeper import Unit
from ..ui.desk import Work, desk_of
from ..ui.exchange import Exchange
from ..ui.flows import show
from ..ui.replies import Reply
from . import suggest

AnyCommand = app_commands.Command[Any, ..., None]

_USUAL: dict[str, tuple[str, suggest.Suggester | None]] = {
    "character": ("Whose? Your active character, if left out", suggest.characters),
    "trait": ("Which trait", suggest.traits),
    "category": ("What kind of trait, if it is a new one", suggest.categories),
    "favor": ("Whether a new trait is favored", suggest.favors),
    "reason": ("Why, for the table and the ledger", None),
    "modifier": ("Added to the roll; may be negative", None),
}


def slash(
    description: str,
    /,
    group: app_commands.Group | None = None,
    called: str | None = None,
    **options: str | tuple[str, suggest.Suggester],
) -> Callable[[Callable[..., Coroutine[Any, Any, None]]], AnyCommand]:
    """Declare a command. Each option is its description, with its autocomplete if it has one.

    The usual options, such as `character` and `trait`, need no mention.
    """

    def declare(callback: Callable[..., Coroutine[Any, Any, None]]) -> AnyCommand:
        name = called or callback.__name__
        command: AnyCommand = (group or app_commands).command(name=name, description=description)(callback)
        descriptions = {}
        for option in command.parameters:
            words, suggester = _USUAL.get(option.name, ("", None))
            given = options.get(option.name, words)
            descriptions[option.name], suggester = given if isinstance(given, tuple) else (given, suggester)
            if suggester:
                command.autocomplete(option.name)(suggest.as_callback(suggester, option.name))
        return app_commands.describe(**descriptions)(command)

    return declare


async def serve(interaction: Interaction, work: Work) -> None:
    await desk_of(interaction).serve(interaction, work)


async def request(interaction: Interaction, action: str | None = None, /, **overrides: Any) -> None:
    """Hand the command's options to the engine action of the same name."""
    await serve(
        interaction,
        lambda exchange: submit(exchange, action, **{**dict(iter(interaction.namespace)), **overrides}),
    )


async def submit(exchange: Exchange, action: str | None, /, **options: Any) -> None:
    command = exchange.interaction.command
    if isinstance(player := options.get("player"), discord.Member | discord.User):
        if player.bot:
            raise Refusal("A bot can't play a character. Name a person in `player`.")
        options["player"] = player.id
    name = action or (command.qualified_name if command else "")
    await show(exchange, await exchange.write(asking.submit, name, options))


async def look(interaction: Interaction, build: Callable[[Unit], Reply]) -> None:
    """Answer from one read of the campaign."""

    async def work(exchange: Exchange) -> None:
        await exchange.send(await exchange.read(build))

    await serve(interaction, work)


async def change(interaction: Interaction, build: Callable[[Unit], Reply]) -> None:
    """Answer from one write, once it is committed."""

    async def work(exchange: Exchange) -> None:
        await exchange.send(await exchange.write(build))

    await serve(interaction, work)
