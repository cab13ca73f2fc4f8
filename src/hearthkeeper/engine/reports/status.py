"""Short notes on where a character or the group stands, as the mechanics see it."""

from collections import Counter

from ..basics.words import count, listing
from ..mechanics import earn, lessons, stake, tick, track
from ..play.describe import amount_of
from ..play.scope import Scope
from ..play.table import Table
from ..state.sheet import Sheet, Trait


def character_status(table: Table, who: Sheet) -> list[str]:
    rules = table.rules
    lines = []
    if stake.is_waiting(table, who):
        lines.append("⏳ waits for the next session")
    if rules.develop:
        line = f"✓ {count(len(tick.ticked(table, who)), 'tick')}"
        if bonus := Scope(table, who, Trait("", "", 0)).value(rules.develop.bonus):
            line += f" · checks at {bonus:+}"
        lines.append(line)
    if any(lessons.downtime_spent(table, who, rule) for rule in (rules.train, rules.research) if rule):
        lines.append("⏳ downtime used this session")
    if results := Counter(row["result"] for row in earn.counted_results(table, who)):
        lines.append(f"{listing(f'{n} {result}' for result, n in results.items())} toward growth")
    return [*lines, *_tracks(table, who, shared=False)]


def _tracks(table: Table, who: Sheet, shared: bool) -> list[str]:
    paid = (
        key
        for key, rule in table.rules.tracks.items()
        if rule.paid and table.game.pool(rule.of).shared == shared
    )
    return [track.progress(table, who, key) for key in paid]


def group_status(table: Table) -> list[str]:
    campaign = table.campaign
    on_tracks = {rule.of for rule in table.rules.tracks.values() if rule.paid}
    pools = [
        f"{'The group has' if table.game.pool(key).shared else 'In the pot:'} "
        f"{amount_of(table, campaign, key, held)}"
        for key, held in campaign.pools.items()
        if not (key in on_tracks and table.game.pool(key).shared)
    ]
    phase = campaign.details.get("phase")
    return [f"Phase: {phase}" if phase else "", *_tracks(table, campaign, shared=True), *pools]
