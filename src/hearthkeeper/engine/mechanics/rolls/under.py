"""One die, at or under a rating."""

from ...basics import limits
from ...basics.names import loose, quote
from ...basics.refusal import Refusal
from ...basics.words import choices, count, listing, plus, text
from ...dice.chance import percent
from ...dice.sums import Ways, chance_of
from ...dice.under import UnderDie
from ...play.draft import Draft
from ...play.scope import Scope
from ...play.terms import Scene, Terms
from ...play.typed import parse_rating
from ...state.sheet import Trait
from ..tick import can_tick, is_ticked, never_ticked, usable
from .results import earns_tick, follow_result, roll_scope

_MOST = limits.RATING * 5


def _level(scene: Scene, typed: str | None) -> str:
    levels = list(scene.table.rules.roll.levels)
    found = next((key for key in levels if typed is None or loose(key) == loose(typed)), "")
    if typed and not found:
        raise Refusal(
            f"{quote(typed)} is not a difficulty here. "
            f"{f'Use {choices(levels)}' if levels else 'Use `modifier`'}."
        )
    return found


def _rated(scene: Scene, what: str) -> tuple[Trait | None, int, str]:
    """The trait if it is one, the number that it is rolled at, and that in words."""
    table = scene.table
    if (number := parse_rating(what)) is not None:
        return None, number, f"{number}{'%' * (table.rules.roll.die == 100)}"
    trait = usable(table, scene.who, what)
    formula = table.category(trait.category).rolled_at
    rating = trait.rating if formula is None else Scope(table, scene.who, trait).value(formula)
    times, rest = divmod(rating, trait.rating or 1)
    how = "" if rating == trait.rating else f" at {rating}" if rest or not trait.rating else f" × {times}"
    return trait, rating, f"{trait.name} {table.game.show(table, trait)}{how}"


def _tick_line(trait: Trait, ways: Ways, ticking: set[int], succeeding: set[int]) -> str:
    if not ticking:
        return "No tick: this roll can't earn one."
    if ticking in (succeeding, ways.keys() - succeeding):
        return f"{'Success' if ticking == succeeding else 'Failure'}: ticks {trait.name}"
    faces = f" on {listing(map(str, sorted(ticking)), 'or')}" if len(ticking) < 5 else ""
    return f"Ticks {trait.name}{faces}: {percent(chance_of(ways, ticking.__contains__))}"


def roll(scene: Scene, what: str, modifier: int, difficulty: str | None, edge: int) -> Terms:
    table, who, rule = scene.table, scene.who_if_any, scene.table.rules.roll
    level, (trait, rating, label) = _level(scene, difficulty), _rated(scene, what)
    if max(rating, abs(modifier)) > _MOST:
        raise Refusal(f"That is out of range. Keep the rating and `modifier` within {limits.RATING}.")
    if abs(edge) > rule.edge:
        raise Refusal(
            f"Give an `edge` from -{rule.edge} to {rule.edge}: "
            f"above 0 for a {rule.edge_names[0]}, below for a {rule.edge_names[1]}."
        )
    rating = max(0, rating + modifier)
    target = roll_scope(scene, rating=rating).value(rule.levels[level]) if level else rating
    label += plus(modifier) + (
        f", {level.capitalize()}" if level and level != next(iter(rule.levels)) else ""
    )
    die = UnderDie(rule.die, edge, rule.edge_on_tens)
    scope, ways = roll_scope(scene, rating=rating, target=target, edge=edge, difficulty=level), die.ways()

    def at(face: int) -> Scope:
        scope.words.update(face=face, success=0)
        scope.words["success"] = int(
            face <= target if rule.succeeds is None else scope.value(rule.succeeds) != 0
        )
        return scope

    no_tick = prize = ""
    if who and trait and table.rules.develop:
        no_tick = f"{trait.name} is already ticked." if is_ticked(who, trait) else ""
        no_tick = no_tick if can_tick(table, trait) else f"No tick: {never_ticked(table, trait)}."
    traits = [trait] if who and trait and table.rules.develop and not no_tick else []
    succeeding, ticking = set(), set()
    for face in ways:
        if at(face).words["success"]:
            succeeding.add(face)
        if traits and earns_tick(scope, traits[0]):
            ticking.add(face)
    if traits:
        prize = _tick_line(traits[0], ways, ticking, succeeding)
    most, name = max(succeeding, default=0), rule.edge_names[edge < 0]
    extra = (
        f", {count(abs(edge), name, name.removesuffix('ie') + 'ice' if name.endswith(' die') else '')}"
        if edge
        else ""
    )
    needs = f"needs {most} or less · " if len(succeeding) == most else ""
    stakes = f"d{rule.die}{extra} · {needs}{percent(chance_of(ways, succeeding.__contains__))}"

    def settle(draft: Draft) -> str:
        face, faces = die.roll(draft.roll)
        draft.say(stakes, f"🎲 {face}" + (f", from {listing(map(str, faces))}" if edge else ""))
        draft.say((no_tick or (prize if not ticking else "")) if face in succeeding else "")
        return (
            f"{follow_result(draft, scene, at(face), traits, f'rolled {face} against {target}')}: "
            f"{scene.roller} rolls {label}"
        )

    about = [who.slot("trait", trait.name)] if who and trait else []
    return Terms(
        scene, text(f"{scene.roller} asks to roll {label}", [stakes, no_tick or prize]), settle, about=about
    )
