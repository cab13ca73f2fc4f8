"""Making campaigns, and who runs them where."""

from dataclasses import dataclass
from typing import NamedTuple

from ...engine import Game, Refusal, Table
from ...engine.names import checked_name, did_you_mean, fold, quote
from ...engine.words import choices
from ..storage import campaigns, cards
from ..storage.campaigns import Campaign, Gms
from .keeper import Unit

MOST_GMS = 20
MOST_CHANNELS = 50
MOST_CAMPAIGNS = 200


class Gm(NamedTuple):
    id: int
    is_role: bool = False


@dataclass(frozen=True, slots=True)
class Overview:
    campaign: Campaign
    table: Table
    channels: list[int]
    waiting: int


def overview(unit: Unit) -> Overview:
    campaign = unit.campaign
    channels = campaigns.channels_of(unit.connection, campaign.id)
    return Overview(campaign, unit.table, channels, len(cards.all_open(unit.connection, campaign.id)))


def _require_free_channel(unit: Unit) -> None:
    if unit.maybe_campaign:
        raise Refusal(
            f"This channel already belongs to {unit.campaign.name}. Use another channel, "
            "or free this one with `/campaign unlink`."
        )


def require_founder(unit: Unit) -> None:
    _require_free_channel(unit)
    if not unit.caller.manages_channels:
        raise Refusal(
            "Starting a campaign needs the Manage Channels permission. Ask someone who has it; "
            "they can name you in `gm`."
        )


def require_steward(unit: Unit, campaign: Campaign) -> None:
    if not (unit.caller.is_admin or unit.caller.is_among(campaign.gms)):
        raise Refusal(f"Only a GM of {campaign.name} or a server administrator can do that. Ask one of them.")


def taken_names(unit: Unit) -> dict[str, int]:
    return {fold(name): id for name, id in campaigns.names_in(unit.connection, unit.caller.guild_id).items()}


def found(unit: Unit, name: str, game: Game, gm: Gm | None) -> int:
    """Add an empty campaign in the caller's channel."""
    require_founder(unit)
    taken = taken_names(unit)
    if fold(name) in taken:
        raise Refusal(
            f"This server already has a campaign called {name}. Choose another name, or use `/campaign link`."
        )
    if len(taken) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server holds {MOST_CAMPAIGNS} campaigns at most. `/campaign delete` makes room.")
    gms = _with(Gms(), gm or Gm(unit.caller.user_id))
    id = campaigns.create(unit.connection, unit.caller.guild_id, name, game.book.key, gms)
    campaigns.link(unit.connection, id, unit.caller.channel_id)
    del unit.maybe_campaign
    return id


def create(unit: Unit, name: str, system: str, gm: Gm | None = None) -> Overview:
    if system not in unit.games:
        raise Refusal(f"{quote(system)} is not a game that I play. Use {choices(unit.games)}.")
    found(unit, checked_name(name, "campaign"), unit.games[system], gm)
    return overview(unit)


def linkable(unit: Unit) -> list[str]:
    """The campaigns that the caller may link. The others' names are not theirs to see."""
    names = campaigns.names_in(unit.connection, unit.caller.guild_id)
    if unit.caller.is_admin:
        return list(names)
    loaded = (campaigns.by_id(unit.connection, id) for id in names.values())
    return [campaign.name for campaign in loaded if campaign and unit.caller.is_among(campaign.gms)]


def link(unit: Unit, name: str) -> Overview:
    _require_free_channel(unit)
    campaign = campaigns.by_id(unit.connection, taken_names(unit).get(fold(name), 0))
    if campaign is None:
        near = did_you_mean(name, linkable(unit)) or " `/campaign create` starts one."
        raise Refusal(f"This server has no campaign called {quote(name)}.{near}")
    require_steward(unit, campaign)
    if len(campaigns.channels_of(unit.connection, campaign.id)) >= MOST_CHANNELS:
        raise Refusal(
            f"A campaign has {MOST_CHANNELS} channels at most. Use a thread, or `/campaign unlink` one."
        )
    campaigns.link(unit.connection, campaign.id, unit.caller.channel_id)
    del unit.maybe_campaign
    return overview(unit)


def unlink(unit: Unit) -> Overview:
    require_steward(unit, unit.campaign)
    campaigns.unlink(unit.connection, unit.caller.channel_id)
    return overview(unit)


def _with(gms: Gms, gm: Gm) -> Gms:
    return (
        gms._replace(roles=(*gms.roles, gm.id)) if gm.is_role else gms._replace(members=(*gms.members, gm.id))
    )


def add_gm(unit: Unit, gm: Gm) -> Gms:
    require_steward(unit, unit.campaign)
    gms = unit.campaign.gms
    if gm.id in (*gms.members, *gms.roles):
        raise Refusal("They are already a GM here. `/campaign show` lists the GMs.")
    if len(gms.members) + len(gms.roles) >= MOST_GMS:
        raise Refusal(f"A campaign has {MOST_GMS} GMs at most. Add a role instead, or remove someone.")
    campaigns.set_gms(unit.connection, unit.campaign.id, gms := _with(gms, gm))
    return gms


def remove_gm(unit: Unit, gm: Gm) -> Gms:
    require_steward(unit, unit.campaign)
    gms = unit.campaign.gms
    if gm.id not in (*gms.members, *gms.roles):
        raise Refusal("They are not on the list of GMs. `/campaign show` lists its members and roles.")
    if len(gms.members) + len(gms.roles) == 1:
        raise Refusal("The last GM can't be removed. Add another with `/campaign gm add` first.")
    members, roles = (tuple(id for id in ids if id != gm.id) for ids in (gms.members, gms.roles))
    campaigns.set_gms(
        unit.connection, unit.campaign.id, gms := Gms(members, roles, gms.holders if roles else ())
    )
    return gms
