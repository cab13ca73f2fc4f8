"""Track: a total crosses a threshold, which grants things."""

from ..basics.messages import joined, msg
from ..play.costs import table_price
from ..play.describe import rating_moves
from ..play.draft import Draft
from ..play.scope import Scope
from ..play.table import Table
from ..ruleset.growth_format import Track
from ..state.sheet import CAMPAIGN, Sheet, Slot, Trait
from .convert import convert_at_once
from .gains import give
from .phrases import concerning

_BAR_WIDTH = 10
# A GM who moves a trait to another category can make a loop that the ruleset's check never saw.
_MOST_STEPS = 20_000


def step_of(table: Table, who: Sheet, key: str) -> int:
    """The step that a paid track has reached."""
    track = table.rules.tracks[key]
    return max(track.start, min(track.most, int(table.holder(who, track.of).mark(key, track.start))))


def step_price(table: Table, who: Sheet, track: Track, step: int) -> int:
    if track.price is None:
        return table_price(table, who, track.priced_as, step)
    return max(1, Scope(table, who, new=step, current=step - 1).value(track.price))


def progress(table: Table, who: Sheet, key: str) -> str:
    track = table.rules.tracks[key]
    step = step_of(table, who, key)
    if step >= track.most:
        return msg("{track} {step}, the highest", track=track.label, step=step)
    held = table.holder(who, track.of).pool(track.of)
    price = step_price(table, who, track, step + 1)
    filled = max(0, min(_BAR_WIDTH, held * _BAR_WIDTH // price))
    return msg(
        "{track} {step} {bar} {held}/{price} {unit} to {track} {next_step}",
        track=track.label,
        step=step,
        bar="█" * filled + "░" * (_BAR_WIDTH - filled),
        held=held,
        price=price,
        unit=table.game.pool(track.of).label.split()[-1],
        next_step=step + 1,
    )


def _name(who: Sheet) -> str:
    return who.name or msg("The team")


def _grant(draft: Draft, who: Sheet, key: str, trait: Trait | None, reached: int) -> None:
    """What the group shares, it gains together."""
    track = draft.table.rules.tracks[key]
    receivers = [who] if who.name else draft.table.party
    for receiver in receivers:
        now = draft.now(receiver.owner)
        scope = Scope(draft.table, now, trait, new=reached, rating=reached, current=reached - 1)
        draft.rolling_for(now.owner, "track", key, trait.key if trait else "", reached)
        gains = joined(" · ", give(draft, now, track.gives, scope))
        if gains and trait:
            line = msg("★ {trait} {rating}: {gains}", trait=trait.name, rating=reached, gains=gains)
            draft.say(concerning(now, line))
        elif gains:
            draft.say(msg("★ {who}, {track}: {gains}", who=now.name, track=track.label, gains=gains))


def _announce(draft: Draft, who: Sheet, track: Track) -> None:
    if track.says:
        news = msg("{who} {says}", who=_name(who), says=track.says)
        draft.say(msg("★ {news}", news=news))
        draft.highlight("growth", news)


def _pay_steps(draft: Draft, who: Sheet, key: str, track: Track) -> None:
    table = draft.table_now
    for step in range(step_of(table, who, key) + 1, track.most + 1):
        price = step_price(table, who, track, step)
        if draft.now(who.owner).pool(track.of) < price:
            break
        draft.add(who, track.of, -price)
        draft.mark(who, key, step)
        moved = rating_moves(track.label, step - 1, step)
        line = msg(
            "{moved}, for {price} {pool}", moved=moved, price=price, pool=table.game.pool(track.of).label
        )
        draft.say(concerning(who, line))
        draft.highlight(
            "news", msg("{who} reaches {track} {step}!", who=_name(who), track=track.label, step=step)
        )
        _grant(draft, who, key, None, step)
        _announce(draft, who, track)


def _watches(table: Table, track: Track, slot: Slot, trait: Trait | None) -> bool:
    watched = table.rules.receiver(track.of)
    if trait:
        return track.category == trait.category or (isinstance(watched, Trait) and watched.key == trait.key)
    is_pot = slot.owner == CAMPAIGN and not table.game.pool(slot.key).shared
    return slot.kind == "pool" and watched == slot.key and not is_pot


def follow_rises(draft: Draft) -> None:
    """Apply what follows from all that has risen. The ruleset's check has ruled out loops."""
    table = draft.table
    if not (table.rules.tracks or table.rules.convert):
        return
    for _ in range(_MOST_STEPS):
        if not draft.rises:
            return
        slot, before = next(iter(draft.rises.items()))
        del draft.rises[slot]
        now = draft.now(slot.owner).get(slot) or 0
        trait = now if isinstance(now, Trait) else None
        after = now.rating if isinstance(now, Trait) else now
        for key, track in table.rules.tracks.items():
            who = draft.now(slot.owner)
            crossed = sorted({step for step in track.at if before < step <= after})
            if not (
                _watches(table, track, slot, trait)
                and (crossed or track.paid)
                and Scope(table, who).value(track.when)
            ):
                continue
            if track.paid:
                _pay_steps(draft, who, key, track)
                continue
            for step in crossed:
                _grant(draft, who, key, trait, step)
            _announce(draft, who, track)
        if slot.kind == "pool":
            convert_at_once(draft, draft.now(slot.owner), slot.key)
