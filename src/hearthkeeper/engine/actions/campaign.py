"""Awards and sessions."""

from ..draft import Draft
from ..names import checked_name
from ..refusal import Refusal
from ..terms import Scene, Terms
from ..words import choices, listing


def award(scene: Scene, pool: str, amount: int = 1) -> Terms:
    book = scene.table.game.book
    awarded = [key for key, rule in book.pools.items() if rule.awarded]
    if pool not in awarded:
        here = f"Use {choices(f'/award {key}' for key in awarded)}." if awarded else book.summary
        raise Refusal(f"`/award {pool}` belongs to another game. This campaign plays {book.name}. {here}")
    if amount == 0:
        raise Refusal(
            "An award of 0 changes nothing. Give a positive `amount`, or a negative one to correct."
        )
    rule, everyone = book.pools[pool], scene.everyone
    for who in everyone:
        if who.pool(pool) + amount < 0 and not rule.debt:
            raise Refusal(f"{who.name} has {who.pool(pool)} {rule.label}, so take away that many at most.")

    def settle(draft: Draft) -> str:
        draft.say(*(f"{who.name}: {draft.add(who, pool, amount)}" for who in everyone))
        reason = f" “{scene.request.reason}”" if scene.request.reason else ""
        draft.highlight("award", f"{listing(who.name for who in everyone)}: {amount:+} {rule.label}{reason}")
        if scene.table.session == 1 and amount > 0:
            draft.next_step = rule.next_step
        each = " each" if scene.request.character is None else ""
        return f"{scene.name} {'gets' if amount > 0 else 'loses'} {abs(amount)} {rule.label}{each}"

    return scene.certain("An award", settle)


def start_session(scene: Scene, title: str | None = None, reuse: bool = False) -> Terms:
    """Waits and limits record the session they belong to, so a new number lifts them all."""
    campaign = scene.table.campaign
    number = scene.table.session + (not reuse)
    name = checked_name(title, "session") if title else None

    def settle(draft: Draft) -> str:
        if not reuse:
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
        draft.detail(table.campaign, "ended", True)
        return f"Session {table.session} ends"

    return scene.certain("The end of a session", settle)
