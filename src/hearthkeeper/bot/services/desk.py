"""What the GM's desk shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...engine import Refusal, Table
from ...engine.menus import buttons
from ...engine.menus.buttons import Buttons
from ...engine.play.selection import EVERY_SHEET
from ...engine.reports.sheets import at_a_glance
from ...engine.ruleset.sheet_format import Option
from ...engine.secrecy.reader import PUBLIC
from ..storage import cards
from ..storage import sessions as stored_sessions
from ..storage.campaigns import Gms
from . import sessions
from .asking import require_first_delivery
from .moves import moved_since
from .panels import Named, named
from .recaps import played_in
from .sessions import SessionChange
from .transaction import Transaction


class NotTheirDesk(Refusal):
    def __init__(self, gms: Gms) -> None:
        super().__init__("That desk is for the GMs.")
        self.gms = gms


class SessionState(NamedTuple):
    number: int
    title: str
    is_running: bool


@dataclass(frozen=True, slots=True)
class Desk:
    campaign: str
    session: SessionState
    waiting: int
    status: Sequence[str]
    party: Sequence[tuple[str, str]]  # each member's name and state
    characters: Sequence[Named]
    actions: Buttons
    needs_rules: bool
    entries: int  # the ledger's length
    moved: Sequence[str] = ()


class Setting(NamedTuple):
    key: str
    rule: Option
    value: str


async def require_gm(tx: Transaction) -> None:
    if not tx.is_gm:
        raise NotTheirDesk(tx.campaign.gms)


async def _has_begun(tx: Transaction) -> bool:
    """A campaign is in session 1 from the start, which runs once it is played in or started."""
    if await played_in(tx, PUBLIC, 1, most=1):
        return True
    return any(each.started for each in (await tx.load(stored_sessions.all_of, tx.campaign.id)).values())


def _session_of(table: Table, has_begun: bool) -> SessionState:
    is_running = has_begun and not table.session_ended
    return SessionState(table.session, table.campaign.details.get("title") or "", is_running)


async def _session(tx: Transaction) -> SessionState:
    has_begun = await _has_begun(tx)
    return await tx.decide(lambda table: _session_of(table, has_begun))


async def desk(tx: Transaction, entries_seen: int | None = None) -> Desk:
    await require_gm(tx)
    waiting = len(await tx.load(cards.outlines, tx.campaign.id))
    moved = [] if entries_seen is None else await moved_since(tx, entries_seen, None)
    has_begun = await _has_begun(tx)

    def read(table: Table) -> Desk:
        return Desk(
            tx.campaign.name,
            _session_of(table, has_begun),
            waiting,
            [line for line in table.game.campaign_status(table) if line],
            [(who.name, at_a_glance(table, who)) for who in table.party],
            named(table.characters),
            buttons.for_the_desk(table),
            not table.trait_categories,
            tx.campaign.entries,
            moved,
        )

    return await tx.decide(read, [EVERY_SHEET])


async def start_session(tx: Transaction, last: int, title: str) -> SessionChange | None:
    """None if the session that the desk showed as over is no longer the latest, or runs again."""
    await require_gm(tx)
    await require_first_delivery(tx)
    session = await _session(tx)
    return None if session.is_running or session.number != last else await sessions.start(tx, title or None)


async def end_session(tx: Transaction, number: int) -> SessionChange | None:
    """None if that is no longer the session that runs."""
    await require_gm(tx)
    await require_first_delivery(tx)
    session = await _session(tx)
    return await sessions.end(tx) if session.is_running and session.number == number else None


async def settings(tx: Transaction) -> list[Setting]:
    await require_gm(tx)
    table = await tx.decide(lambda table: table)
    return [Setting(key, rule, table.option(key)) for key, rule in table.game.options.items()]
