"""Making campaigns, and who runs them where."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ...engine import Game, Refusal, Table
from ...engine.basics.names import checked_name, did_you_mean, fold, loose, quote
from ...engine.basics.words import choices
from ..storage import campaigns, cards
from ..storage.campaigns import Campaign, Gms, Places
from .transaction import Transaction

MOST_GMS = 20
MOST_CHANNELS = 50
MOST_CAMPAIGNS = 200

Purpose = Literal["approvals", "log"]


class Gm(NamedTuple):
    id: int
    is_role: bool = False


@dataclass(frozen=True, slots=True)
class Overview:
    campaign: Campaign
    table: Table
    channels: list[int]
    waiting: int


def overview(tx: Transaction) -> Overview:
    campaign, sight = tx.campaign, tx.sight_of(openly=True)
    waiting = sum(map(sight.sees_card, cards.all_open(tx.connection, campaign.id)))
    return Overview(campaign, sight.table, campaigns.channels_of(tx.connection, campaign.id), waiting)


def _require_free_channel(tx: Transaction) -> None:
    if tx.campaign_if_any and tx.caller.channel_id in campaigns.channels_of(tx.connection, tx.campaign.id):
        raise Refusal(
            f"This channel already belongs to {tx.campaign.name}. Use another channel, "
            "or free this one with `/campaign unlink`."
        )


def require_founder(tx: Transaction) -> None:
    _require_free_channel(tx)
    if not tx.caller.manages_channels:
        raise Refusal(
            "Starting a campaign needs the Manage Channels permission. Ask someone who has it; "
            "they can name you in `gm`."
        )


def require_steward(tx: Transaction, campaign: Campaign) -> None:
    if not (tx.caller.is_admin or tx.caller.is_among(campaign.gms)):
        raise Refusal(f"Only a GM of {campaign.name} or a server administrator can do that. Ask one of them.")


def taken_names(tx: Transaction) -> dict[str, int]:
    return {fold(name): id for name, id in campaigns.names_in(tx.connection, tx.caller.guild_id).items()}


def require_room(tx: Transaction, name: str) -> None:
    """Refuse a new campaign of that name in the caller's channel, unless it may be made."""
    require_founder(tx)
    taken = taken_names(tx)
    if fold(name) in taken:
        raise Refusal(
            f"This server already has a campaign called {name}. Choose another name, or use `/campaign link`."
        )
    if len(taken) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server holds {MOST_CAMPAIGNS} campaigns at most. `/campaign delete` makes room.")


def first_gms(tx: Transaction, gm: Gm | None) -> Gms:
    return _with(Gms(), gm or Gm(tx.caller.user_id))


def _game(tx: Transaction, typed: str) -> Game:
    """By key, by name, or by the start of just one name."""
    names = {word: game for key, game in tx.games.items() for word in (key, game.book.name)}
    wanted = loose(typed)
    exact = [game for word, game in names.items() if loose(word) == wanted]
    found = exact[:1] or list(
        dict.fromkeys(game for word, game in names.items() if len(wanted) > 3 and wanted in loose(word))
    )
    if len(found) != 1:
        raise Refusal(
            f"{quote(typed)} is not a game that I play.{did_you_mean(typed, names)} Use {choices(tx.games)}."
        )
    return found[0]


def create(tx: Transaction, name: str, system: str, gm: Gm | None = None) -> Overview:
    game, name = _game(tx, system), checked_name(name, "campaign")
    require_room(tx, name)
    id = campaigns.create(tx.connection, tx.caller.guild_id, name, game.book.key, first_gms(tx, gm))
    campaigns.link(tx.connection, id, tx.caller.channel_id)
    tx.now_holds(None)
    return overview(tx)


def linkable(tx: Transaction) -> list[str]:
    """The campaigns that the caller may link. The others' names are not theirs to see."""
    every = campaigns.gms_in(tx.connection, tx.caller.guild_id)
    return [name for name, gms in every.items() if tx.caller.is_admin or tx.caller.is_among(gms)]


def _set_places(tx: Transaction, campaign: Campaign, places: Places) -> None:
    campaigns.amend(tx.connection, campaign.id, places=places)
    tx.now_holds(replace(campaign, places=places))


def _marked(places: Places, channel: int, private: bool) -> Places:
    return places._replace(
        private=(*(id for id in places.private if id != channel), *([channel] if private else []))
    )


def link(tx: Transaction, name: str, private: bool | None = None) -> Overview:
    campaign, here = campaigns.by_id(tx.connection, taken_names(tx).get(fold(name), 0)), tx.caller.channel_id
    linked = campaigns.channels_of(tx.connection, campaign.id) if campaign else []
    if here not in linked or private is None:
        _require_free_channel(tx)
    if campaign is None:
        near = did_you_mean(name, linkable(tx)) or " `/campaign create` starts one."
        raise Refusal(f"This server has no campaign called {quote(name)}.{near}")
    require_steward(tx, campaign)
    if here not in linked:
        if len(linked) >= MOST_CHANNELS:
            raise Refusal(
                f"A campaign has {MOST_CHANNELS} channels at most. Use a thread, or `/campaign unlink` one."
            )
        campaigns.link(tx.connection, campaign.id, here)
    _set_places(tx, campaign, campaign.places if private is None else _marked(campaign.places, here, private))
    return overview(tx)


def unlink(tx: Transaction, channel: int | None = None) -> Overview:
    """This channel, or another of the campaign's, which may since have been deleted."""
    campaign, channel = tx.campaign, channel or tx.caller.channel_id
    require_steward(tx, campaign)
    if channel not in campaigns.channels_of(tx.connection, campaign.id):
        raise Refusal(f"{campaign.name} is not played in that channel. Pick one from the list.")
    campaigns.unlink(tx.connection, channel)
    if channel != campaign.places.approvals:
        _set_places(tx, campaign, _marked(campaign.places, channel, False))
    return overview(tx)


def require_route(tx: Transaction, purpose: Purpose, channel: int, private: bool) -> None:
    tx.require_gm("choose where cards go")
    campaign = tx.campaign
    places, linked = campaign.places, campaigns.channels_of(tx.connection, campaign.id)
    if private and (purpose != "approvals" or not channel):
        raise Refusal("`private` is for an approvals `channel`. The log never holds a secret.")
    if private and channel in linked and not any(id != channel and id not in places.private for id in linked):
        raise Refusal(
            "That is where the campaign is played, so every secret would show. "
            "Choose a channel for GMs alone."
        )


def send_to(tx: Transaction, purpose: Purpose, channel: int, private: bool = False) -> Places:
    """0 takes the channel off."""
    require_route(tx, purpose, channel, private)
    campaign = tx.campaign
    places, linked = campaign.places, campaigns.channels_of(tx.connection, campaign.id)
    if purpose == "approvals":
        places = places if places.approvals in linked else _marked(places, places.approvals, False)
        places = _marked(places, channel, private)
    used = (
        (*(id for id in places.used if id != channel), channel)[-MOST_CHANNELS:] if channel else places.used
    )
    places = places._replace(approvals=channel) if purpose == "approvals" else places._replace(log=channel)
    _set_places(tx, campaign, places._replace(used=used))
    return tx.campaign.places


def _with(gms: Gms, gm: Gm) -> Gms:
    return (
        gms._replace(roles=(*gms.roles, gm.id)) if gm.is_role else gms._replace(members=(*gms.members, gm.id))
    )


def add_gm(tx: Transaction, gm: Gm) -> Gms:
    require_steward(tx, tx.campaign)
    gms = tx.campaign.gms
    if gm.id in (*gms.members, *gms.roles):
        raise Refusal("They are already a GM here. `/campaign show` lists the GMs.")
    if len(gms.members) + len(gms.roles) >= MOST_GMS:
        raise Refusal(f"A campaign has {MOST_GMS} GMs at most. Add a role instead, or remove someone.")
    campaigns.amend(tx.connection, tx.campaign.id, gms=(gms := _with(gms, gm)))
    return gms


def without(gms: Gms, gone: Collection[int]) -> Gms:
    members, roles, holders = (tuple(id for id in ids if id not in gone) for ids in gms)
    return Gms(members, roles, holders if roles else ())


def remove_gm(tx: Transaction, id: int) -> Gms:
    require_steward(tx, tx.campaign)
    gms = tx.campaign.gms
    if id not in (*gms.members, *gms.roles):
        raise Refusal("They are not on the list of GMs. `/campaign show` lists its members and roles.")
    if len(gms.members) + len(gms.roles) == 1:
        raise Refusal("The last GM can't be removed. Add another with `/campaign gm add` first.")
    campaigns.amend(tx.connection, tx.campaign.id, gms=(gms := without(gms, [id])))
    return gms
