"""Time at the table: sessions, phases, and lifting one character's limits."""

from ..basics.names import checked_name, fold
from ..basics.refusal import Refusal
from ..mechanics.develop import AWAY_PHASE
from ..play.describe import amount_of
from ..play.draft import Draft
from ..play.terms import Scene, Terms
from ..state import tallies
from ..state.keys import read_key

_LIMITS = ("wait", "checked", "downtime")


def _share_pots(draft: Draft) -> None:
    """What doesn't divide evenly stays in the pot."""
    table = draft.table
    for pool, held in table.campaign.pools.items():
        if (
            pool in table.rules.pools
            and not table.game.pool(pool).shared
            and table.party
            and held >= len(table.party)
        ):
            each = held // len(table.party)
            draft.say(f"The pot is shared: {draft.add(table.campaign, pool, -each * len(table.party))}")
            draft.say(*(f"{who.name}: {draft.add(who, pool, each)}" for who in draft.scene.everyone))
            draft.highlight(
                "award", f"The party: +{amount_of(table, table.campaign, pool, each)} each, from the pot"
            )


def start_session(scene: Scene, title: str | None = None, reuse: bool = False) -> Terms:
    """Waits and limits record the session they belong to, so a new number lifts them all."""
    table, campaign = scene.table, scene.table.campaign
    reuse = reuse and not table.session_ended
    number = table.session + (not reuse)
    name = checked_name(title, "session") if title else None

    def settle(draft: Draft) -> str:
        if not reuse:
            if not table.session_ended:
                _share_pots(draft)
            draft.detail(campaign, "session", number)
            draft.say("Waits and per-session limits are lifted.")
        draft.detail(campaign, "title", name)
        draft.detail(campaign, "ended", None)
        draft.next_step = "`/session end` posts the recap when you are done."
        return f"Session {number} begins" + (f": {name}" if name else "")

    return scene.certain("A new session", settle)


def end_session(scene: Scene) -> Terms:
    table = scene.table
    if table.session_ended:
        raise Refusal(
            f"Session {table.session} has already ended. `/session recap` shows it again, "
            "and `/session start` opens the next."
        )

    def settle(draft: Draft) -> str:
        _share_pots(draft)
        draft.detail(table.campaign, "ended", True)
        return f"Session {table.session} ends"

    return scene.certain("The end of a session", settle)


def set_phase(scene: Scene, phase: str) -> Terms:
    table, name = scene.table, fold(checked_name(phase, "phase"))
    if not (table.rules.develop or table.rules.train or table.rules.research):
        raise Refusal(
            f"{table.rules.name} has no checks or lessons for a phase to bind. {table.rules.summary}"
        )
    if table.campaign.details.get("phase") == name:
        raise Refusal("That is the phase already. `/party` shows it.")

    def settle(draft: Draft) -> str:
        draft.detail(table.campaign, "phase", name)
        draft.say(
            f"Checks and lessons {'wait until the party returns' if name == AWAY_PHASE else 'are open'}."
        )
        return "An expedition begins" if name == AWAY_PHASE else f"The {name.capitalize()} phase begins"

    return scene.certain("A change of phase", settle)


def refresh(scene: Scene) -> Terms:
    table, who = scene.table, scene.who
    used = [key for key in who.marks if read_key(key).what in _LIMITS and table.used(who, key)]
    if not used:
        raise Refusal(f"{who.name} has no wait or limit to lift in this session. `/party` shows who has.")

    def settle(draft: Draft) -> str:
        for key in used:
            draft.marks(who, tallies.cleared(key))
        draft.say(*dict.fromkeys(f"{table.game.marks[read_key(key).what].label}: lifted" for key in used))
        return f"{who.name} is refreshed"

    return scene.certain(f"{who.name} is to be refreshed", settle)
