"""What one character got from each game that they played in."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from ..actions.amounts import given_pools
from ..play.table import Table
from ..state.ledger import Counting, Entry, earnings
from ..state.sheet import Sheet
from .recap import seated_by


def _rewards(table: Table, who: Sheet, entries: Sequence[Entry]) -> dict[str, int]:
    """What growth brings along, such as a level's ability points, is no reward."""
    usual = given_pools(table)
    rewards: Counter[str] = Counter()
    for entry in entries:
        is_an_award = any(topic == "award" for topic, _ in entry.highlights)
        for slot, amount in earnings(entry.changes, Counting(entry.corrects)).items():
            if slot.owner == who.owner and (is_an_award or slot.key in usual):
                rewards[slot.key] += amount
    return {pool: amount for pool, amount in rewards.items() if amount}


def rewards_by_game(
    table: Table, who: Sheet, entries: Sequence[Entry], with_rosters: Collection[int]
) -> Mapping[int, Mapping[str, int]]:
    """`entries` are the character's in sessions' play, less those undone.

    Of the sessions `with_rosters`, only those count where they kept a seat or got something.
    """
    by_session: dict[int, list[Entry]] = {}
    for entry in entries:
        by_session.setdefault(entry.session, []).append(entry)
    games = {}
    for session, own in sorted(by_session.items()):
        rewards = _rewards(table, who, own)
        if rewards or session not in with_rosters or who.owner in seated_by(own):
            games[session] = rewards
    return games
