"""What autocomplete offers for each kind of option. A table here is as the person typing may see it."""

from collections.abc import Iterator

from ...engine import Sheet, Subject, Table
from ...engine.actions.awards import nameable_pools
from ...engine.actions.options import typed_option
from ...engine.basics.names import loose, matching
from ...engine.help import topics
from ...engine.mechanics.earn import rule_named
from ...engine.play.traits import blank_sheet
from ...engine.reports.history import subjects_in
from ...engine.reports.suggestions import UNTICK, last_item, trait_suggestions
from ...engine.secrecy.reader import Reader
from ..services import campaigns, viewing
from ..services.transaction import Transaction
from .completion import FromTable, Suggestions, Typing, accepted, among

_USUAL_DICE = ("1d20", "1d20+5", "2d6", "1d8+1d4", "4d6kh3", "1d100")


def sheet_of(table: Table, reader: Reader, typing: Typing, option: str = "character") -> Sheet:
    """The sheet that the command will read, as far as it is filled in; else a new one."""
    if name := typing.others.get(option):
        who = table.lookup(name)
    else:
        who = table.active(reader.user) if option == "character" else None
    return who if who and reader.may_read(table, who) else blank_sheet(table)


def readable(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    """Those whose sheets the caller may read."""
    every = reader.is_gm or table.option("sheets") == "public"
    people = table.search(typing.typed) if every else table.played_by(reader.user)
    notes = {}
    if typing.command == "character export" and table.party:
        notes["party"] = "those in the party"
    if typing.command == "character export" and people:
        notes["all"] = "everyone"
    notes.update(
        {who.name: "retired" if who.retired else "" for who in sorted(people, key=lambda who: who.retired)}
    )
    return among(typing, notes)


def own(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    people = table.search(typing.typed) if reader.is_gm else table.played_by(reader.user)
    return among(typing, [who.name for who in people if not who.retired])


def others(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    """Anyone in play but the character who acts."""
    actor = sheet_of(table, reader, typing).owner
    people = (who for who in table.search(typing.typed) if not who.retired and who.owner != actor)
    return accepted(table, reader, typing, [(who.name, "") for who in people])


def characters(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    """Those whom the caller may act for. An award takes a list of them."""
    is_award = typing.command.startswith("award") and typing.command not in table.game.actions
    action = table.game.actions.get("award" if is_award else typing.command)
    done = ""
    rest = typing.typed
    if is_award and "," in rest and not any(loose(rest) in loose(who.name) for who in table.search(rest)):
        done, rest = last_item(typing.typed, ", ")
    people = table.search(rest) if reader.is_gm else table.played_by(reader.user)
    notes = {}
    takes_party = reader.is_gm and action and action.subject is Subject.PARTY and not done
    # Loading the party to be sure that there is one would make every keystroke slow in a large campaign.
    may_be_party = rest or any(table.is_in_the_open(who) and not who.retired for who in people)
    if takes_party and may_be_party:
        notes["party"] = "everyone"
    for who in people:
        if not who.retired or typing.command == "character retire":
            notes[who.name] = "away" if who.away else ""
    already = {loose(name) for name in done.split(",")}
    found = [(done + name, notes[name]) for name in matching(rest, notes) if loose(name) not in already]
    return accepted(table, reader, typing, found)


def traits(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    bet = typing.others.get("bet")
    action = UNTICK if typing.others.get("remove") else typing.command
    done, rest = last_item(typing.typed, ", ") if typing.command == "tick" else ("", typing.typed)
    who = sheet_of(table, reader, typing)
    found = trait_suggestions(table, who, action, rest, bet if isinstance(bet, int) else None)
    return ((done + name, note) for name, note in found)


def sums(sheet_option: str = "character") -> FromTable:
    """Complete the last term of `Wits + Br`."""

    def suggester(table: Table, reader: Reader, typing: Typing) -> Iterator[tuple[str, str]]:
        yield from listed(table, reader, typing)
        done, rest = last_item(typing.typed, " + ")
        takes_one_trait = typing.command == "roll" and table.rules.roll.kind == "under"
        if not rest[:1].isdigit() and not (done and takes_one_trait):
            who = sheet_of(table, reader, typing, sheet_option)
            yield from (
                (done + name, note) for name, note in trait_suggestions(table, who, typing.command, rest)
            )

    return suggester


def listed(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    """What the game suggests for this option."""
    offered = table.game.suggestions(typing.command, typing.option)
    if not offered and (typing.command, typing.option, table.rules.roll.kind) == ("roll", "what", "plain"):
        offered = _USUAL_DICE
    return [(value, "") for value in offered if value.startswith(typing.typed.strip().lower())]


def any_trait(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    return among(typing, reversed(subjects_in(table, sheet_of(table, reader, typing)).values()))


def categories(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    if typing.command == "campaign cost":
        return among(typing, list(table.categories))
    return accepted(table, reader, typing, among(typing, table.trait_categories))


def favors(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    return accepted(table, reader, typing, among(typing, table.rules.favors))


def cost_kinds(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    return among(typing, table.rules.kinds)


def pools(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    labels = nameable_pools(table, sheet_of(table, reader, typing))
    keys = table.rules.convert if typing.command == "convert" else labels
    return among(typing, [labels[key] for key in keys])


def earnings(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    rules = table.rules.earn
    return among(
        typing, {key: "" if rule.label.lower() == key else rule.label for key, rule in rules.items()}
    )


def levels(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    return among(typing, list(rule_named(table, typing.others.get("what") or "").levels))


def phases(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    return accepted(table, reader, typing, among(typing, list(table.rules.phases)))


def notes(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    return among(typing, dict(sheet_of(table, reader, typing).every("detail", "note").values()))


def options(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    return among(typing, {key: f"now {table.option(key)}" for key in table.game.options})


def option_values(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    rule = table.game.options.get(typed_option(typing.others.get("option") or ""))
    if rule is None:
        return ()
    return among(typing, {value: "the default" if value == rule.default else "" for value in rule.values})


async def systems(tx: Transaction, typing: Typing) -> Suggestions:
    keys = {f"{key} {game.book.name}": key for key, game in tx.games.items()}
    return [(keys[both], tx.games[keys[both]].book.name) for both, _ in among(typing, list(keys))]


async def linkable(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, await campaigns.linkable(tx))


def _by_note(typing: Typing, notes: dict[int, str]) -> Suggestions:
    """For ids, which nobody types: what is typed is looked for in their names."""
    return [(str(id), note) for id, note in notes.items() if loose(typing.typed) in loose(f"{id} {note}")]


async def linked(tx: Transaction, typing: Typing) -> Suggestions:
    campaigns.require_gm_or_admin(tx)
    channels = await campaigns.linked_channels(tx)
    return _by_note(typing, {id: typing.name_of(id) or "a deleted channel" for id in channels})


async def gms(tx: Transaction, typing: Typing) -> Suggestions:
    members = await campaigns.gms_by_name(tx)
    roles = {id: typing.name_of(id) or "a deleted role" for id in tx.campaign.gms.roles}
    return _by_note(typing, {**members, **roles})


async def help_topics(tx: Transaction, typing: Typing) -> Suggestions:
    return among(typing, topics(await viewing.table_if_any(tx), tx.games))
