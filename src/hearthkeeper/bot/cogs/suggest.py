"""What autocomplete offers for each kind of option."""

from collections.abc import Iterator

from ...engine import Sheet, Subject
from ...engine.actions.awards import nameable_pools
from ...engine.actions.options import typed_option
from ...engine.basics.names import loose
from ...engine.mechanics.earn import rule_named
from ...engine.play.traits import blank_sheet
from ...engine.reports.suggestions import UNTICK, last_item, trait_suggestions
from ..services import campaigns, history, looking
from ..services.transaction import Transaction
from ..storage.campaigns import channels_of
from ..ui.help import topics
from .completion import Suggester, Suggestions, Typing, accepted, among


def sheet_of(tx: Transaction, typing: Typing, option: str = "character") -> Sheet:
    """The sheet that the command will read, as far as it is filled in; else a new one."""
    table, name = tx.table, typing.others.get(option)
    who = table.lookup(name) if name else table.active(tx.caller.user_id) if option == "character" else None
    return who if who and tx.sight.reads(who) else blank_sheet(table)


def readable(tx: Transaction, typing: Typing) -> Suggestions:
    """Those whose sheets the caller may read."""
    people = sorted(filter(tx.sight.reads, tx.table.characters), key=lambda who: who.retired)
    groups = (
        {"party": "those in the party", "all": "everyone"} if typing.command == "character export" else {}
    )
    return among(
        typing,
        {
            **{k: v for k, v in groups.items() if (tx.table.party if k == "party" else people)},
            **{who.name: "retired" * who.retired for who in people},
        },
    )


def others(tx: Transaction, typing: Typing) -> Suggestions:
    """Anyone in play but the character who acts."""
    own = sheet_of(tx, typing).owner
    return accepted(
        tx,
        typing,
        among(typing, [who.name for who in tx.table.characters if not who.retired and who.owner != own]),
    )


def characters(tx: Transaction, typing: Typing) -> Suggestions:
    """Those whom the caller may act for. An award takes a list of them."""
    table, is_award = (
        tx.table,
        typing.command.startswith("award") and typing.command not in tx.table.game.actions,
    )
    action = table.game.actions.get("award" if is_award else typing.command)
    done, rest = (
        last_item(typing.typed, ", ")
        if is_award and not any("," in c.name for c in table.characters)
        else ("", typing.typed)
    )
    party = (
        {"party": "everyone"}
        if tx.is_gm and action and action.subject is Subject.PARTY and table.party and not done
        else {}
    )
    own = [who for who in table.characters if tx.is_gm or who.player == tx.caller.user_id]
    usable = {
        who.name: "away" * who.away for who in own if not who.retired or typing.command == "character retire"
    }
    found = among(Typing("", "", rest, {}), {**party, **usable})
    return accepted(
        tx,
        typing,
        [(done + name, note) for name, note in found if loose(name) not in map(loose, done.split(","))],
    )


def traits(tx: Transaction, typing: Typing) -> Suggestions:
    who, bet = sheet_of(tx, typing), typing.others.get("bet")
    action = UNTICK if typing.others.get("remove") else typing.command
    done, rest = last_item(typing.typed, ", ") if typing.command == "tick" else ("", typing.typed)
    found = trait_suggestions(tx.table, who, action, rest, bet if isinstance(bet, int) else None)
    return ((done + name, note) for name, note in found)


def sums(sheet_option: str = "character") -> Suggester:
    """Complete the last term of `Wits + Br`."""

    def suggester(tx: Transaction, typing: Typing) -> Iterator[tuple[str, str]]:
        yield from listed(tx, typing)
        done, rest = last_item(typing.typed, " + ")
        if not rest[:1].isdigit() and not (
            done and typing.command == "roll" and tx.table.rules.roll.kind == "under"
        ):
            for name, note in trait_suggestions(
                tx.table, sheet_of(tx, typing, sheet_option), typing.command, rest
            ):
                yield done + name, note

    return suggester


def listed(tx: Transaction, typing: Typing) -> Suggestions:
    """What the game suggests for this option."""
    offered = tx.table.game.suggestions(typing.command, typing.option)
    plain = typing.command == "roll" and typing.option == "what" and tx.table.rules.roll.kind == "plain"
    usual = ("1d20", "1d20+5", "2d6", "1d8+1d4", "4d6kh3", "1d100") if plain else ()
    return [(value, "") for value in offered or usual if value.startswith(typing.typed.strip().lower())]


def any_trait(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, reversed(history.subjects_of(tx.table).values()))


def categories(tx: Transaction, typing: Typing) -> Suggestions:
    if typing.command == "campaign cost":
        return among(typing, list(tx.table.categories))
    return accepted(tx, typing, among(typing, tx.table.trait_categories))


def favors(tx: Transaction, typing: Typing) -> Suggestions:
    return accepted(tx, typing, among(typing, tx.table.rules.favors))


def cost_kinds(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, tx.table.rules.kinds)


def pools(tx: Transaction, typing: Typing) -> Suggestions:
    table = tx.table
    labels = nameable_pools(table, sheet_of(tx, typing))
    return among(
        typing, [labels[key] for key in (table.rules.convert if typing.command == "convert" else labels)]
    )


def earnings(tx: Transaction, typing: Typing) -> Suggestions:
    return among(
        typing,
        {key: "" if rule.label.lower() == key else rule.label for key, rule in tx.table.rules.earn.items()},
    )


def levels(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, list(rule_named(tx.table, typing.others.get("what") or "").levels))


def notes(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, dict(sheet_of(tx, typing).every("detail", "note").values()))


def options(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, {key: f"now {tx.table.option(key)}" for key in tx.table.game.options})


def option_values(tx: Transaction, typing: Typing) -> Suggestions:
    rule = tx.table.game.options.get(typed_option(typing.others.get("option") or ""))
    return (
        among(typing, {value: "the default" * (value == rule.default) for value in rule.values})
        if rule
        else ()
    )


def systems(tx: Transaction, typing: Typing) -> Suggestions:
    keys = {f"{key} {game.book.name}": key for key, game in tx.games.items()}
    return [(keys[both], tx.games[keys[both]].book.name) for both, _ in among(typing, list(keys))]


def linkable(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, campaigns.linkable(tx))


def linked(tx: Transaction, typing: Typing) -> Suggestions:
    campaigns.require_steward(tx, tx.campaign)
    return [
        (str(id), typing.name_of(id) or "a deleted channel")
        for id in channels_of(tx.connection, tx.campaign.id)
    ]


def gms(tx: Transaction, typing: Typing) -> Suggestions:
    campaign = tx.campaign
    campaigns.require_steward(tx, campaign)
    members = [(str(id), campaign.people.get(str(id), "a member")) for id in campaign.gms.members]
    return [*members, *((str(id), typing.name_of(id) or "a deleted role") for id in campaign.gms.roles)]


def help_topics(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, topics(looking.table_if_any(tx), tx.games))
