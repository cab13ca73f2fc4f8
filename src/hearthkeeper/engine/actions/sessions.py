"""Time at the table: sessions, phases, and lifting one character's limits."""

from ..basics.messages import msg
from ..basics.names import checked_name, loose, quote
from ..basics.refusal import Refusal
from ..basics.words import choices
from ..mechanics.earn import TIMES_EARNED
from ..play.describe import amount_of, labelled
from ..play.draft import Draft
from ..play.table import Table
from ..play.terms import ActionContext, Terms
from ..state import tallies
from ..state.keys import read_key
from ..state.sheet import place_token

_LIMITS = ("wait", "checked", "downtime", TIMES_EARNED)


def _share_pots(draft: Draft) -> None:
    """What doesn't divide evenly stays in the pot, and so do secret points until they are revealed."""
    table = draft.table
    known = table.campaign.as_known_to([place_token(table.place)])
    for pool, true_amount in table.campaign.pools.items():
        held = min(true_amount, known.pools.get(pool, 0))
        is_pot = pool in table.rules.pools and not table.game.pool(pool).shared
        if is_pot and held > 0 and 0 < len(table.party) <= held:
            each = held // len(table.party)
            taken = draft.move(table.campaign, pool, -each * len(table.party))
            draft.say(msg("The pot is shared: {change}", change=taken))
            draft.say(*(labelled(who.name, draft.add(who, pool, each)) for who in draft.context.everyone))
            share = amount_of(table, table.campaign, pool, each)
            draft.highlight("award", msg("The party: +{amount} each, from the pot", amount=share))


def start_session(context: ActionContext, title: str | None = None, reuse: bool = False) -> Terms:
    """Waits and limits record the session they belong to, so a new number lifts them all."""
    table = context.table
    campaign = context.table.campaign
    reuse = reuse and not table.session_ended
    number = table.session if reuse else table.session + 1
    name = checked_name(title, "session") if title else None

    def settle(draft: Draft) -> str:
        if not reuse:
            if not table.session_ended:
                _share_pots(draft)
            draft.detail(campaign, "session", number)
            draft.say(msg("Waits and per-session limits are lifted."))
        draft.detail(campaign, "title", name)
        draft.detail(campaign, "ended", None)
        draft.next_step = msg("`/session end` posts the recap when you are done.")
        if name:
            return msg("Session {session} begins: {title}", session=number, title=name)
        return msg("Session {session} begins", session=number)

    return context.certain(msg("A new session"), settle)


def end_session(context: ActionContext) -> Terms:
    table = context.table
    if table.session_ended:
        raise Refusal(
            f"Session {table.session} has already ended. `/session recap` shows it again, "
            "and `/session start` opens the next."
        )

    def settle(draft: Draft) -> str:
        _share_pots(draft)
        draft.detail(table.campaign, "ended", True)
        return msg("Session {session} ends", session=table.session)

    return context.certain(msg("The end of a session"), settle)


def _phase_key(table: Table, typed: str) -> str:
    """The phase with this key, or else with this label."""
    rules = table.rules
    if not rules.has_checks_or_lessons:
        raise Refusal(f"{rules.name} has no checks or lessons for a phase to bind. {rules.summary}")
    if typed in rules.phases:
        return typed
    for key, phase in rules.phases.items():
        if loose(typed) in (loose(key), loose(phase.label)):
            return key
    if not rules.phases:
        raise Refusal(f"{rules.name} has no phases, so checks and lessons are always open.")
    raise Refusal(f"{rules.name} has no phase called {quote(typed)}. Use {choices(rules.phases)}.")


def set_phase(context: ActionContext, phase: str) -> Terms:
    table = context.table
    key = _phase_key(table, checked_name(phase, "phase"))
    rule = table.rules.phases[key]
    if table.campaign.details.get("phase") == key:
        raise Refusal("That is the phase already. `/party` shows it.")

    def settle(draft: Draft) -> str:
        draft.detail(table.campaign, "phase", key)
        if rule.says:
            draft.say(rule.says)
        elif rule.open:
            draft.say(msg("Checks and lessons are open."))
        else:
            draft.say(msg("Checks and lessons wait until it ends."))
        return rule.title or msg("The {phase} phase begins", phase=rule.label)

    return context.certain(msg("The {phase} phase is to begin", phase=rule.label), settle)


def refresh(context: ActionContext) -> Terms:
    table = context.table
    who = context.who
    used = [key for key in who.marks if read_key(key).what in _LIMITS and table.used(who, key)]
    if not used:
        raise Refusal(f"{who.name} has no wait or limit to lift in this session. `/party` shows who has.")

    def settle(draft: Draft) -> str:
        for key in used:
            draft.marks(who, tallies.cleared(key))
        labels = dict.fromkeys(table.game.marks[read_key(key).what].label for key in used)
        draft.say(*(msg("{limit}: lifted", limit=label) for label in labels))
        return msg("{who} is refreshed", who=who.name)

    return context.certain(msg("{who} is to be refreshed", who=who.name), settle)
