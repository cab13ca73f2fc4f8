"""What follows when a tracked trait passes a threshold, such as losing 5 at once."""

from typing import NamedTuple

from ..basics import limits
from ..basics.messages import msg
from ..basics.names import loose
from ..play.describe import keeper_name
from ..play.draft import Draft
from ..play.scope import Scope
from ..play.table import Table
from ..ruleset.formula import parse
from ..ruleset.play_format import MOVE_WORDS, SESSION_WORDS, Threshold
from ..state.audiences import for_readers_of
from ..state.keys import Key
from ..state.sheet import Sheet, Trait
from ..state.tallies import SESSIONS_KEPT
from .gains import gifts_of, hand_out

SESSION_LOSSES = "lost in session"


class SessionLosses(NamedTuple):
    start: int  # the rating before the session's first loss
    lost: int


def _reads_the_session(rule: Threshold) -> bool:
    names = {name for formula in (rule.when, *rule.gives.values()) for name in parse(formula).names}
    return not names.isdisjoint(map(loose, SESSION_WORDS))


def _count_loss(draft: Draft, keeper: Sheet, trait: Trait, lost: int) -> SessionLosses:
    """Returns the count before this loss. Other sessions' stay, for a card that is approved late."""
    key = Key(SESSION_LOSSES, trait=trait.key)
    rows = {row["session"]: row for row in draft.now(keeper.owner).mark(key, ())}
    row = rows.get(draft.session, {"session": draft.session, "start": trait.rating, "lost": 0})
    if lost:
        rows[draft.session] = {**row, "lost": min(row["lost"] + lost, limits.NUMBER)}
        draft.mark(keeper, key, [rows[session] for session in sorted(rows)[-SESSIONS_KEPT:]])
    return SessionLosses(row["start"], row["lost"])


def _scope(table: Table, who: Sheet, trait: Trait, new: int, amount: int, earlier: SessionLosses) -> Scope:
    """A blow counts in full, even where less than that was left to lose."""
    words = {
        "new": new,
        "lost": max(0, -amount),
        "gained": max(0, amount),
        "lost_in_session": earlier.lost + max(0, trait.rating - new),
        "session_start": earlier.start,
    }
    return Scope(table, table.sheet(who.owner), trait, **{loose(word): n for word, n in words.items()})


def _reads_the_sheet(table: Table, rule: Threshold, trait: Trait) -> bool:
    """Whether passing it tells anything of the sheet besides the rating that the result shows."""
    rules = table.rules
    names = rules.names_behind(rule.when) - {loose(word) for word in MOVE_WORDS}
    meanings = (rules.meanings.get(name, ("", "")) for name in names)
    return any(kind not in ("option", "list", "value") and key != trait.key for kind, key in meanings)


def pass_thresholds(draft: Draft, before: Table, who: Sheet, trait: Trait, new: int, amount: int) -> None:
    """An `amount` has just moved `trait` to `new`, and `before` is the table as it stood until then."""
    rules = before.rules
    watching = [rule for rule in rules.thresholds.values() if not rule.of or rules.is_among(trait, rule.of)]
    if not watching:
        return
    keeper = before.keeper(who, trait)
    earlier = SessionLosses(trait.rating, 0)
    if any(map(_reads_the_session, watching)):
        earlier = _count_loss(draft, keeper, trait, max(0, trait.rating - new))
    unmoved = _scope(before, who, trait, trait.rating, 0, earlier)
    moved = _scope(draft.table_now, who, trait, new, amount, earlier)
    passed = [rule for rule in watching if moved.value(rule.when) and not unmoved.value(rule.when)]
    for place, rule in enumerate(passed):
        if rule.says:
            news: str = msg("{who} {news}", who=keeper_name(before, who, trait), news=rule.says)
            if _reads_the_sheet(before, rule, trait):
                news = for_readers_of(who, news)
            draft.say(msg("⚠ {passed}", passed=news))
            draft.highlight("setback" if new < trait.rating else "growth", news)
        draft.rolling_for(who.owner, "threshold", place)
        draft.say(*hand_out(draft, who, gifts_of(moved, rule.gives)))
