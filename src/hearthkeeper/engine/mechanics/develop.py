"""The development phase: each tick becomes a check."""

from ..basics.refusal import Refusal
from ..basics.words import count, section, text
from ..play.draft import Draft
from ..play.lookup import lookup_trait
from ..play.scope import Scope
from ..play.table import Table
from ..play.terms import Scene, Terms
from ..ruleset.growth_format import Develop
from ..ruleset.working import shown
from ..state.keys import Key
from ..state.sheet import Sheet, Trait
from .check import Attempt, attempt_of, roll_attempt
from .tick import is_ticked, mark_tick, require_tickable, tick_key, ticked

AWAY_PHASE = "expedition"


def rule_of(table: Table) -> Develop:
    assert table.rules.develop  # asked only in a game that has one
    return table.rules.develop


def checked_key(trait: Trait) -> Key:
    return Key("checked", trait=trait.key)


def taught_key(trait: Trait) -> Key:
    return Key("taught", trait=trait.key)


def was_checked(table: Table, who: Sheet, trait: Trait, session: int = 0) -> bool:
    return rule_of(table).once_per_session and bool(table.used(who, checked_key(trait), session))


def require_downtime(scene: Scene) -> None:
    """Only a campaign that uses `/phase` is bound. A card asked for in time may be approved later."""
    if scene.pin("phase", lambda: scene.table.campaign.details.get("phase")) == AWAY_PHASE:
        raise Refusal(
            "The party is on an expedition, and growth waits for its return. "
            "A GM ends it with `/phase hearth`."
        )


def _extras(table: Table, who: Sheet, session: int) -> list[Attempt]:
    found = {}
    for extra in rule_of(table).also:
        trait = lookup_trait(table, who, extra.trait)
        if (
            trait
            and trait.key in who.traits
            and Scope(table, who).value(extra.when)
            and not table.used(who, checked_key(trait), session)
        ):
            found[trait.key] = attempt_of(table, who, trait, extra)
    return list(found.values())


def develop(scene: Scene) -> Terms:
    table, rule = scene.table, rule_of(scene.table)
    require_downtime(scene)
    ticks = [(who, trait) for who in scene.everyone for trait in ticked(table, who, scene.session)]
    due = [attempt_of(table, w, t, rule) for w, t in ticks if not was_checked(table, w, t, scene.session)]
    extras = [attempt for who in scene.everyone for attempt in _extras(table, who, scene.session)]
    if not ticks and not extras:
        raise Refusal(f"{scene.name} has no ticks to check. A `/roll` can earn one, and so does `/tick`.")
    if not due and not extras:
        raise Refusal("Those ticks are on traits already checked this session. They wait for the next one.")
    held = len(ticks) - len(due)
    return _terms(
        scene, due, extras, f"{count(held, 'tick')} on traits checked this session must wait." if held else ""
    )


def attempt_for(table: Table, who: Sheet, trait: Trait, session: int = 0) -> Attempt:
    """The check of one trait that is due for it."""
    require_tickable(table, trait)
    if was_checked(table, who, trait, session):
        raise Refusal(f"{trait.name} was already checked this session. Ask again after `/session start`.")
    if not is_ticked(who, trait):
        other = ", or try `/research`" if table.rules.research else ""
        raise Refusal(f"{who.name}'s {trait.name} has no tick. Earn one with `/roll`{other}.")
    return attempt_of(table, who, trait, rule_of(table))


def terms_of(scene: Scene, trait: Trait) -> Terms:
    require_downtime(scene)
    return _terms(scene, [attempt_for(scene.table, scene.who, trait, scene.session)], [])


def _terms(scene: Scene, ticks: list[Attempt], extras: list[Attempt], note: str = "") -> Terms:
    table, rule = scene.table, rule_of(scene.table)
    by_owner: dict[int, list[tuple[Attempt, bool]]] = {who.owner: [] for who in scene.everyone}
    for attempt, is_tick in (*((a, True) for a in ticks), *((a, False) for a in extras)):
        by_owner[attempt.who.owner].append((attempt, is_tick))
    groups, total = [own for own in by_owner.values() if own], len(ticks) + len(extras)
    free, gains = table.option("play_rolls") == "free", {shown(attempt.gain) for attempt in ticks}

    def heading(own: list[tuple[Attempt, bool]]) -> str:
        first = own[0][0]
        return f"{first.who.name}: {first.dice}" if first.die else first.who.name

    def line(attempt: Attempt, is_tick: bool, usual: str) -> str:
        parts = [
            f"{attempt.trait.name} {attempt.trait.rating}",
            "" if attempt.dice == usual else attempt.dice,
            attempt.stakes,
        ]
        if attempt.die and (len(gains) > 1 or not is_tick):
            parts.append(f"adds {shown(attempt.gain)}")
        if shown(attempt.consolation) != "0":
            parts.append(f"or else {shown(attempt.consolation)}")
        return " · ".join(
            filter(None, [*parts, attempt.who.mark(tick_key(attempt.trait)) if free and is_tick else ""])
        )

    def settle(draft: Draft) -> str:
        grew = 0
        for own in groups:
            draft.heading(heading(own))
            for attempt, is_tick in own:
                who, trait = attempt.who, attempt.trait
                if is_tick:
                    mark_tick(draft, who, trait, None)
                if rule.once_per_session or not is_tick:
                    draft.use(who, checked_key(trait))
                if roll_attempt(draft, attempt, rule.near_miss):
                    grew += 1
                    draft.mark(who, taught_key(trait), None)
        return f"{scene.name}'s {rule.label}: {grew} of {count(total, 'trait')} grew"

    outcomes = ["Each tick grows with no check, and is then cleared."] if ticks else []
    if ticks and rule.die:
        rise = f"Success: the trait rises by {min(gains)}" if len(gains) == 1 else ""
        stays = "Failure: it stays. " if rule.gain_on_failure == 0 else ""
        outcomes = [rise, f"{stays}The tick is cleared either way."]
    words = text(
        f"{scene.name} asks for a {rule.label}: {count(total, 'check')}",
        [*outcomes, note],
        (section(heading(own), (line(*pair, own[0][0].dice) for pair in own)) for own in groups),
    )
    every = [*ticks, *extras]
    brief = ", ".join(f"{a.trait.name} {a.stakes.rpartition('· ')[2]}" for a in every[:4]) + ", …" * (
        total > 4
    )
    return Terms(scene, words, settle, about=[a.who.slot("trait", a.trait.name) for a in every], brief=brief)
