"""A plan: the sends and edits that show what a use case did. `delivery.sending.deliver` carries it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...engine.play.card import Location
from ..services.caller import Caller
from ..storage.posts import Topic
from .forms import Form
from .replies import Reply


@dataclass(frozen=True, slots=True)
class Send:
    """A new message where the caller is."""

    reply: Reply
    shows: Topic | None = None  # if the message must be found again


@dataclass(frozen=True, slots=True)
class Update:
    """The message whose button was pressed becomes this."""

    reply: Reply


@dataclass(frozen=True, slots=True)
class OpenForm:
    form: Form


@dataclass(frozen=True, slots=True)
class Post:
    """A new message in another channel, which may be gone or closed to the bot."""

    channel: int
    reply: Reply
    shows: Topic | None = None
    then: "Callable[[Location], Plan] | None" = None
    otherwise: "Plan" = ()


@dataclass(frozen=True, slots=True)
class Edit:
    """An earlier message becomes this, unless it is gone, archived or closed to the bot."""

    at: Location
    reply: Reply
    then: "Plan" = ()
    otherwise: "Plan" = ()


@dataclass(frozen=True, slots=True)
class Refuse:
    """Give up, and tell the caller why."""

    message: str


Step = Refuse | Send | Update | OpenForm | Post | Edit
Plan = Sequence[Step]


def say_in(
    caller: Caller, channel: int, reply: Reply, shows: Topic | None = None, otherwise: Plan = ()
) -> Step:
    """Answering the caller needs no permission, so that is how anything for their own channel goes."""
    if channel == caller.here:
        return Send(reply, shows)
    return Post(channel, reply, shows, otherwise=otherwise)


def link(caller: Caller, at: Location) -> str:
    return f"https://discord.com/channels/{caller.guild_id}/{at.channel}/{at.message}"
