"""Track: a total crosses a threshold, which grants things."""

from ..play.costs import table_price
from ..play.draft import Draft
from ..play.scope import Scope
from ..play.table import Table
from ..ruleset.growth_format import Track
from ..state.sheet import CAMPAIGN, Sheet, Slot, Trait
from .convert import convert_at_once
from .gains import give

_BAR = 10
_MOST_STEPS = 20_000  # a GM who moves a trait to another category can make a ring that the check never saw


def step_of(table: Table, who: Sheet, key: str) -> int:
    """The step that a paid track has reached."""
    track = table.rules.tracks[key]
    return max(track.start, min(track.most, int(table.holder(who, track.of).mark(key, track.start))))


def step_price(table: Table, who: Sheet, track: Track, step: int) -> int:
    if track.price is None:
        return table_price(table, who, track.priced_as, step)
    return max(1, Scope(table, who, new=step, current=step - 1).value(track.price))


def progress(table: Table, who: Sheet, key: str) -> str:
    track, step = table.rules.tracks[key], step_of(table, who, key)
    if step >= track.most:
        return f"{track.label} {step}, the highest"
    held, price = table.holder(who, track.of).pool(track.of), step_price(table, who, track, step + 1)
    filled, unit = max(0, min(_BAR, held * _BAR // price)), table.game.pool(track.of).label.split()[-1]
    return (
        f"{track.label} {step} {'█' * filled}{'░' * (_BAR - filled)} "
        f"{held}/{price} {unit} to {track.label} {step + 1}"
    )


def _grant(draft: Draft, who: Sheet, track: Track, trait: Trait | None, reached: int) -> None:
    """What the group shares, it gains together."""
    for each in [who] if who.name else draft.table.party:
        now = draft.now(each.owner)
        scope = Scope(draft.table, now, trait, new=reached, rating=reached, current=reached - 1)
        if lines := give(draft, now, track.gives, scope):
            cause = f"{trait.name} {reached}" if trait else f"{each.name}, {track.label}"
            draft.say(f"★ {cause}: {' · '.join(lines)}")


def _announce(draft: Draft, who: Sheet, track: Track) -> None:
    if track.says:
        draft.say(line := f"★ {who.name or 'The team'} {track.says}")
        draft.highlight("growth", line.removeprefix("★ "))


def _pay_steps(draft: Draft, who: Sheet, key: str, track: Track) -> None:
    table = draft.table_now
    for step in range(step_of(table, who, key) + 1, track.most + 1):
        price = step_price(table, who, track, step)
        if draft.now(who.owner).pool(track.of) < price:
            break
        draft.add(who, track.of, -price)
        draft.mark(who, key, step)
        draft.say(f"{track.label} {step - 1} → {step}, for {price} {table.game.pool(track.of).label}")
        draft.highlight("news", f"{who.name or 'The team'} reaches {track.label} {step}!")
        _grant(draft, who, track, None, step)
        _announce(draft, who, track)


def _watches(table: Table, track: Track, slot: Slot, trait: Trait | None) -> bool:
    watched = table.rules.receiver(track.of)
    if trait:
        return track.category == trait.category or (isinstance(watched, Trait) and watched.key == trait.key)
    is_pot = slot.owner == CAMPAIGN and not table.game.pool(slot.key).shared
    return slot.kind == "pool" and watched == slot.key and not is_pot


def follow_rises(draft: Draft) -> None:
    """Apply what follows from all that has risen. The ruleset's check has ruled out rings."""
    table = draft.table
    for _ in range(_MOST_STEPS if table.rules.tracks or table.rules.convert else 0):
        if not draft.rises:
            return
        slot, before = next(iter(draft.rises.items()))
        del draft.rises[slot]
        now = draft.now(slot.owner).get(slot) or 0
        trait, after = (now, now.rating) if isinstance(now, Trait) else (None, now)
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
                _grant(draft, who, track, trait, step)
            _announce(draft, who, track)
        if slot.kind == "pool":
            convert_at_once(draft, draft.now(slot.owner), slot.key)
