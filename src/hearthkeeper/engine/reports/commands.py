"""Which commands a campaign's game has a use for. Every server is shown them all."""

from collections.abc import Iterable

from ..actions.amounts import nameable_pools, pool_named
from ..basics.refusal import Refusal
from ..mechanics import advance, convert, tracked
from ..play.scope import spendable_pools
from ..play.table import GameRules, Table
from ..ruleset.format import Ruleset

_MECHANICS = {
    "advance": advance.advance,
    "buy": advance.buy,
    "convert": convert.convert,
    "track": tracked.track,
}


def action_name(command: str) -> str:
    """The action behind a command. The subcommands of `/award` and `/phase` fill in an option of one."""
    group = command.partition(" ")[0]
    if group in ("award", "phase") and command not in ("award catch-up", "award several"):
        return group
    return command


def command_of(action: str) -> str:
    """The command that leaves all of the action's options open."""
    return {"award": "award points", "phase": "phase set"}.get(action, action)


def has_use(table: Table, command: str, games: Iterable[GameRules]) -> bool:
    """False if these rules would refuse the command, whoever asked and whatever for."""
    name = action_name(command)
    action = table.game.actions.get(name)
    if action is None and any(name in game.actions for game in games):
        return False
    if command in _MECHANICS and action and action.propose is not _MECHANICS[command]:
        return True  # the game's own Python has taken it over, so its file says nothing of it
    rules = table.rules
    match command.split():
        case ["award", "points" | "catch-up" | "several"] | ["claim"]:
            return bool(nameable_pools(table, None))
        case ["award", pool]:
            return _has_pool(table, pool)
        case ["phase", "set"]:
            return bool(rules.phases)
        case ["phase", phase]:
            return phase in rules.phases
        case ["advance"]:
            return bool(rules.stake or rules.develop or rules.practice) or _pays_with(rules, "advance")
        case ["buy"]:
            return _pays_with(rules, "buy")
        case ["plan", _] | ["forecast"]:
            return bool(rules.stake or rules.spends or rules.has_checks_or_lessons)
        case ["convert"]:
            return any(not rule.at_once for rule in rules.convert.values())
        case ["track"]:
            return _tracks_traits(rules)
        case ["character", "refresh"]:
            return _has_waits(rules)
        case ["pay"]:
            return bool(spendable_pools(table))
        case ["session", "join" | "leave" | "seat" | "remove" | "set"]:
            return table.has_many_tables
        case ["campaign", "cost"]:
            return bool(rules.kinds)
    return True


def _has_pool(table: Table, name: str) -> bool:
    try:
        pool_named(table, None, name)
    except Refusal:
        return False
    return True


def _pays_with(rules: Ruleset, command: str) -> bool:
    return any(command in rule.commands for rule in rules.spends.values())


def _has_waits(rules: Ruleset) -> bool:
    """Whether anything is used up until the next session."""
    limits_checks = rules.develop and (rules.develop.once_per_session or rules.develop.also)
    limits_lessons = any(lesson and lesson.per_session for lesson in (rules.train, rules.research))
    limits_practice = rules.practice and rules.practice.once_per_session
    # What the whole group earns is counted on no character's sheet.
    limits_earning = any(rule.per_session and not rule.shared for rule in rules.earn.values())
    return bool(rules.stake or limits_checks or limits_lessons or limits_practice or limits_earning)


def _tracks_traits(rules: Ruleset) -> bool:
    by_category = any(category.tracked for category in rules.categories.values())
    return by_category or any(rule.tracked for rule in rules.trait_rules.values())
