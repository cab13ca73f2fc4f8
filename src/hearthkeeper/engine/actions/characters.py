"""Making characters, and who plays them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypedDict

from .. import limits
from ..describe import amount_of, rated
from ..draft import Draft
from ..names import checked_name, clean
from ..refusal import Refusal
from ..sheet import Sheet
from ..terms import Scene, Terms, in_play, require_owner
from ..traits import in_order
from ..typed import Written, parse_traits
from ..words import count
from .sheets import say_differences, write_traits


class Brought(TypedDict):
    """One character as read from a file."""

    name: str
    traits: list[Written]
    pools: dict[str, int]


def create(scene: Scene, name: str, player: int | None = None, traits: str = "") -> Terms:
    name, written = checked_name(name, "character"), parse_traits(scene.table, traits)

    def settle(draft: Draft) -> str:
        who = _add(draft, scene, name, player, written)
        _say_sheet(draft, who)
        first_step = scene.table.game.book.first_step
        draft.next_step = first_step if written else f"Press Fill in the sheet. Then: {first_step}"
        return f"{name} joins the campaign"

    return replace(scene.certain(f"A new character: {name}", settle), new_sheet=True)


def bring(
    scene: Scene, sheets: Sequence[Brought], notes: Sequence[str] = (), player: int | None = None
) -> Terms:
    """Import: a new name makes a character, and a known one has its sheet brought up to date."""
    table = scene.table
    known = [table.named(sheet["name"]) for sheet in sheets]
    for who in filter(None, known):
        require_owner(scene.request, in_play(who))
        if player not in (None, who.player):
            raise Refusal(
                f"{who.name} has another player. Give another `name`, or use `/character transfer`."
            )

    def settle(draft: Draft) -> str:
        for sheet, who in zip(sheets, known, strict=True):
            draft.heading(f"{who.name} (updated)" if who else sheet["name"])
            if who:
                write_traits(draft, scene, who, sheet["traits"])
                if not say_differences(draft, who):
                    draft.say("No trait changes.")
            else:
                who = _add(draft, scene, checked_name(sheet["name"], "character"), player, sheet["traits"])
                _say_sheet(draft, who)
            _bring_points(draft, scene, who, sheet["pools"])
        draft.heading("Notes on the file")
        draft.say(*notes)
        if len(sheets) > 1 and not any(known):
            draft.next_step = "Hand each character to its player with `/character transfer`."
        return f"Imported {what}"

    what = sheets[0]["name"] if len(sheets) == 1 else count(len(sheets), "character")
    return replace(scene.certain(f"An import of {what}", settle), new_sheet=not any(known))


def _bring_points(draft: Draft, scene: Scene, who: Sheet, pools: Mapping[str, int]) -> None:
    for pool, points in pools.items():
        if points == who.pool(pool):
            continue
        if scene.request.by_gm:
            draft.say(draft.add(who, pool, points - who.pool(pool)))
        else:
            draft.say(f"Skipped {amount_of(scene.table, who, pool, points)}: only a GM's import sets points.")


def _add(draft: Draft, scene: Scene, name: str, player: int | None, written: Sequence[Written]) -> Sheet:
    request = scene.request
    if player not in (None, request.by) and not request.by_gm:
        raise Refusal("Only a GM makes a character for someone else. Leave `player` out to make your own.")
    who = Sheet(max(scene.table.sheets, default=0) + 1)
    while draft.now(who.owner).name:
        who = Sheet(who.owner + 1)
    if sum(bool(draft.now(owner).name) for owner in range(1, who.owner)) >= limits.CHARACTERS:
        raise Refusal(f"A campaign holds {limits.CHARACTERS} characters at most. Start another for more.")
    draft.name(who, name)
    draft.detail(who, "player", str(player or request.by))
    _choose(draft, draft.now(who.owner))
    for trait in scene.table.game.book.new_sheet.values():
        draft.set(who.slot("trait", trait.name), trait)
    write_traits(draft, scene, who, written)
    return draft.now(who.owner)


def _choose(draft: Draft, who: Sheet) -> None:
    """A player's active character is the one with the highest `chosen`."""
    rival = draft.table.active(who.player)
    draft.detail(who, "chosen", rival.details.get("chosen", 0) + 1 if rival else 1)


def _say_sheet(draft: Draft, who: Sheet) -> None:
    table, traits = draft.table, in_order(draft.table, who)
    for key in dict.fromkeys(trait.category for trait in traits):
        row = ", ".join(rated(table, trait) for trait in traits if trait.category == key)
        category = table.category(key)
        draft.say(row if category.single else f"{category.label}: {row}")


def use(scene: Scene) -> Terms:
    who = scene.who

    def settle(draft: Draft) -> str:
        if scene.table.active(who.player) != who:
            _choose(draft, who)
        draft.say("Their player's commands use this character unless they name another.")
        return f"{who.name} is now active"

    return scene.certain("A choice of character", settle)


def rename(scene: Scene, name: str) -> Terms:
    who, new = scene.who, checked_name(name, "character")

    def settle(draft: Draft) -> str:
        draft.name(who, new)
        return f"{who.name} is now called {new}"

    return scene.certain("A new name", settle)


def set_away(scene: Scene, away: bool | None = None) -> Terms:
    who = scene.who
    leaving = not who.away if away is None else away

    def settle(draft: Draft) -> str:
        draft.detail(who, "away", leaving or None)
        draft.say(
            "Left out of party awards and cards until `/character away` is used again." if leaving else ""
        )
        return f"{who.name} is {'away' if leaving else 'back'}"

    return scene.certain("An absence", settle)


def retire(scene: Scene, retired: bool = True) -> Terms:
    who = scene.anyone or scene.who
    if who.retired == retired:
        raise Refusal(
            f"{who.name} is {'already' if retired else 'not'} retired. `/party` shows who is in play."
        )

    def settle(draft: Draft) -> str:
        draft.detail(who, "retired", retired or None)
        draft.say("The sheet and its history stay, in `/sheet` and `/history`." if retired else "")
        return f"{who.name} {'retires' if retired else 'returns to play'}"

    return scene.certain("A retirement", settle)


def transfer(scene: Scene, player: int, player_name: str) -> Terms:
    who, name = scene.who, clean(player_name)
    if who.player == player:
        raise Refusal(f"{name} already plays {who.name}. Name another `player`.")
    rival = scene.table.active(player)

    def settle(draft: Draft) -> str:
        draft.detail(who, "player", str(player))
        draft.detail(who, "chosen", None if rival else 1)
        draft.say(f"Their active character stays {rival.name}; `/character use` switches." if rival else "")
        return f"{name} now plays {who.name}"

    return scene.certain(f"{who.name} is to be handed to {name}", settle)
