"""`/help`, in the words of the campaign's own game."""

from collections.abc import Mapping

from .basics.names import fold, quote
from .basics.refusal import Refusal
from .basics.words import Text, choices, listing, section, text
from .game import Game
from .play.table import Table
from .reports.rules import costs_text, help_text

_PLAYERS = (
    "`/character create` makes your character, and `/character import` reads one from a file.",
    "`/sheet` shows a sheet, `/party` everyone at a glance, and `/history` all that has happened.",
    "`/odds` shows your chances, in private.",
    "A request becomes a card. No die falls and nothing changes until a GM presses Approve.",
    "`/pending` lists open cards, and you can withdraw your own.",
    "`/character set` or `edit` asks to correct your sheet. `/character use` switches characters.",
)
_GMS = (
    "Press Approve or Deny on a card. `/pending` finds any that scrolled away.",
    "`/award` gives points to a character, or to `party`. A negative amount corrects.",
    "`/session start` lifts waits and limits. `/session end` posts the recap.",
    "`/undo` reverses a slip. `/character set` and `edit` change a sheet at once.",
    "`/campaign set` changes an option, and `/campaign cost` a cost. `/campaign show` lists both.",
    "`/campaign gm add` shares the work. `/campaign export` hands you everything in one file.",
)


_MORE = (
    (
        "`/pending` lets a GM approve or deny many cards at once. "
        "`/campaign channel` sends cards or results elsewhere."
    ),
    "`secret:True` on a request, a roll or an award keeps it to that player and the GMs, until `/reveal`.",
    (
        "`/award points` takes several, like `Cujo 2, Mara 1`. "
        "`/claim` asks for points, and `/award catch-up` levels a late joiner."
    ),
    "`/plan add` keeps a goal, and `/forecast` says how many sessions it may take.",
    "`/character party` puts any character in or out, and `/character refresh` lifts a wait.",
    "`/rules show` lists the rules. `/rules export` and `/rules import` let a GM rewrite them.",
    "`/campaign set` has `pings`, `sheets`, `session_every` and `self_approval`.",
    "`/forget-me` erases you from this server's campaigns.",
)
_TIPS = {"player": ("For players", _PLAYERS), "gm": ("For GMs", _GMS), "more": ("For a busy table", _MORE)}


def topics(table: Table | None, games: Mapping[str, Game]) -> list[str]:
    if table is None:
        return ["players", "gms", "more", "commands", *games]
    return [
        "players",
        "gms",
        "costs",
        "more",
        "commands",
        *(rules.book.key for rules in table.game.rulebooks),
    ]


def _plays(table: Table, command: str, games: Mapping[str, Game]) -> bool:
    """Whether a command is this game's, or no game's in particular."""
    group, _, rest = command.partition(" ")
    if group == "award":
        return rest in table.rules.pools or (bool(table.rules.pools) and rest in ("points", "catch-up"))
    if group == "phase":
        return bool(table.rules.phases)
    return command in table.game.actions or not any(command in other.actions for other in games.values())


def help_for(
    topic: str | None, table: Table | None, games: Mapping[str, Game], commands: Mapping[str, str]
) -> Text:
    key = fold(topic or "")
    offered = topics(table, games)
    more = section("More", [f"`/help` with the topic {choices(offered)}."])
    books = {rules.book.key: rules.book for game in games.values() for rules in game.rulebooks}
    if table and key in ("", table.rules.key):
        own = help_text(table.rules, table)
        return text(own.title, own.lines, [*own.sections, more])
    if book := next((book for name, book in books.items() if key in (name, fold(book.name))), None):
        return help_text(book)
    if table and key == "costs":
        return costs_text(table)
    if key.removesuffix("s") in _TIPS:
        title, tips = _TIPS[key.removesuffix("s")]
        return text(title, (f"• {line}" for line in tips), [more])
    usable = {name: what for name, what in commands.items() if not table or _plays(table, name, games)}
    if key == "commands":
        groups: dict[str, list[str]] = {}
        for name in usable:
            group, _, rest = name.partition(" ")
            groups.setdefault(group, []).append(rest or usable[name])
        return text("Commands", (f"`/{group}` {', '.join(parts)}" for group, parts in groups.items()))
    if found := [name for name in usable if key and key.lstrip("/") in (fold(name), name.split()[0])]:
        return text(f"/{found[0].split()[0]}", (f"`/{name}` {usable[name]}" for name in found))
    if key:
        raise Refusal(
            f"I have no help on {quote(topic or '')} here. Try {choices(offered)}, or a command's name."
        )
    lines = [
        "I run character growth: a player asks, the table sees the odds, a GM approves, "
        "and then the dice fall.",
        f"I play {listing(game.book.name for game in games.values())}.",
        "There is no campaign here yet. Someone with Manage Channels starts one with `/campaign create`.",
    ]
    return text("Hearthkeeper", lines, [more])
