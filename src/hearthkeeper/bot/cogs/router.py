"""Finding what a button, menu or form does from its id: `hk:<campaign>:<verb>:<arguments>`.

This stands in for discord.py's DynamicItem, which does not cover forms, hands errors to no handler,
and drops an unknown click without a word.
"""

import re
from collections.abc import Awaitable, Callable

from discord import Interaction, InteractionType
from discord.ext.commands import Cog

from ...engine import Refusal
from ..ui.dispatcher import dispatcher_of
from ..ui.responder import Responder

Handler = Callable[..., Awaitable[None]]
ID = "([0-7]?[0-9a-f]{1,15})"
SEEN = "([0-9a-f]+)"
NUMBER = "(-?[0-9]{1,15})"
_ROUTES: list[tuple[re.Pattern[str], Handler]] = []


def route(pattern: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _ROUTES.append((re.compile(f"hk:{ID}:{pattern}"), handler))
        return handler

    return register


class Router(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        target = str(dict(interaction.data or {}).get("custom_id"))
        for pattern, handler in _ROUTES:
            if found := pattern.fullmatch(target):
                campaign, *arguments = found.groups()
                return await _serve(interaction, handler, arguments, int(campaign, 16))
        await _serve(interaction, _unknown, [], None)


async def _serve(
    interaction: Interaction, handler: Handler, arguments: list[str], campaign: int | None
) -> None:
    await dispatcher_of(interaction).serve(
        interaction, lambda responder: handler(responder, *arguments), campaign
    )


async def _unknown(responder: Responder) -> None:
    raise Refusal("I don't know that button. Use the command again, or look in `/pending`.")
