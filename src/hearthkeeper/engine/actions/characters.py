"""Making characters, and who plays them."""

from collections.abc import Sequence
from dataclasses import replace

from ..basics import limits
from ..basics.names import checked_name, checked_reason, clean, fold
from ..basics.refusal import Refusal
from ..play.describe import rated
from ..play.draft import Draft
from ..play.lookup import in_order
from ..play.terms import Scene, Terms
from ..play.traits import blank_sheet
from ..play.typed import Written, parse_traits
from ..state.keys import Key
from ..state.sheet import Sheet
from .writing import read_traits, write_traits

FREE_CHARACTERS = 5  # more than this for one player wait for a GM, so nobody can fill the campaign alone


def goes_up_at_once(scene: Scene, characters: int) -> bool:
    """Whether these are few enough to count as a player's new sheets."""
    return (
        characters + sum(who.player == scene.request.by for who in scene.table.characters) <= FREE_CHARACTERS
    )


def create(scene: Scene, name: str, player: int | None = None, traits: str = "") -> Terms:
    name, written = checked_name(name, "character"), parse_traits(scene.table, traits)

    def settle(draft: Draft) -> str:
        say_sheet(draft, add_character(draft, name, player, written))
        first_step = scene.table.rules.first_step or "`/help` says how characters grow."
        draft.next_step = first_step if written else f"Press Fill in the sheet. Then: {first_step}"
        return f"{name} joins the campaign"

    return replace(scene.certain(f"A new character: {name}", settle), new_sheet=goes_up_at_once(scene, 1))


def add_character(
    draft: Draft, name: str, player: int | None, written: Sequence[Written], past_cap: bool = False
) -> Sheet:
    table, request = draft.table_now, draft.scene.request
    if player not in (None, request.by) and not request.by_gm:
        raise Refusal("Only a GM makes a character for someone else. Leave `player` out to make your own.")
    if len(table.characters) >= limits.CHARACTERS:
        raise Refusal(f"A campaign holds {limits.CHARACTERS} characters at most. Start another for more.")
    blank, player = blank_sheet(draft.table, max(table.sheets, default=0) + 1), player or request.by
    draft.name(blank, name)
    draft.detail(blank, "player", str(player))
    rival = table.active(player)
    if rival and request.by_gm and (player != request.by or table.is_member(rival)):
        draft.say(f"{rival.name} stays their player's active character, and {name} is not in the party.")
        draft.next_step = "`/character party` puts a character in the party."
    else:
        draft.detail(blank, "chosen", rival.details.get("chosen", 0) + 1 if rival else 1)
    draft.set_all(blank.owner, [(blank.slot("trait", key), trait) for key, trait in blank.traits.items()])
    who = draft.now(blank.owner)
    write_traits(draft, who, read_traits(draft.scene, who, written), past_cap)
    return draft.now(who.owner)


def say_sheet(draft: Draft, who: Sheet) -> None:
    table, rows = draft.table, dict[str, list[str]]()
    for trait in in_order(table, who):
        rows.setdefault(trait.category, []).append(rated(table, trait))
    for key, row in rows.items():
        category = table.category(key)
        draft.say(", ".join(row) if category.single else f"{category.label}: {', '.join(row)}")


def use(scene: Scene) -> Terms:
    """A player's active character is the one with the highest `chosen`."""
    who, rival = scene.who, scene.table.active(scene.who.player)

    def settle(draft: Draft) -> str:
        if rival and rival.owner != who.owner:
            draft.detail(who, "chosen", rival.details.get("chosen", 0) + 1)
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


def set_member(scene: Scene, member: bool) -> Terms:
    who = scene.who
    if who.details.get("party") == member:
        raise Refusal(
            f"{who.name} is already {'in' if member else 'out of'} the party. `/party` shows who is in it."
        )

    def settle(draft: Draft) -> str:
        draft.detail(who, "party", member)
        draft.say("That holds whichever character is active.")
        draft.say(f"{who.name} is still marked away, until `/character away`." if member and who.away else "")
        return f"{who.name} is {'in' if member else 'out of'} the party"

    return scene.certain(f"{who.name} is to {'join' if member else 'leave'} the party", settle)


def retire(scene: Scene, retired: bool = True) -> Terms:
    who, by_gm = scene.named_character or scene.who, scene.request.by_gm
    if who.retired == retired:
        raise Refusal(
            f"{who.name} is {'already' if retired else 'not'} retired. `/party` shows who is in play."
        )
    if not (retired or by_gm) and who.details.get("retired-by") == "gm":
        raise Refusal(f"A GM retired {who.name}, so only a GM can bring them back. Ask one.")

    def settle(draft: Draft) -> str:
        draft.detail(who, "retired", retired or None)
        draft.detail(who, "retired-by", ("gm" if by_gm else "player") if retired else None)
        draft.say("The sheet and its history stay, in `/sheet` and `/history`." if retired else "")
        return f"{who.name} {'retires' if retired else 'returns to play'}"

    unknown = not (retired or by_gm or "retired-by" in who.details)  # 1.0.0 didn't note who did it
    return replace(
        scene.certain(f"{who.name} asks to {'retire' if retired else 'return to play'}", settle),
        waits=unknown,
    )


def transfer(scene: Scene, player: int, player_name: str) -> Terms:
    who, name = scene.who, clean(player_name)
    if who.player == player:
        raise Refusal(f"{name} already plays {who.name}. Name another `player`.")
    rival = scene.table.active(player)

    def settle(draft: Draft) -> str:
        draft.detail(who, "player", str(player))
        draft.detail(who, "chosen", None if rival else 1)
        if rival and not rival.details.get("chosen"):
            draft.detail(rival, "chosen", 1)
        draft.say(f"Their active character stays {rival.name}; `/character use` switches." if rival else "")
        return f"{name} now plays {who.name}"

    return scene.certain(f"{who.name} is to be handed to {name}", settle)


def write_note(draft: Draft, who: Sheet, name: str, text: str) -> None:
    key = Key("note", name=fold(name))
    if text and key not in who.details and len(draft.now(who.owner).every("detail", "note")) >= limits.NOTES:
        raise Refusal(
            f"A sheet holds {limits.NOTES} notes at most. Remove one: `/character note` with no `text`."
        )
    draft.detail(who, key, [name, text] if text else None)


def note(scene: Scene, name: str, text: str = "") -> Terms:
    who, label, words = scene.who, checked_name(name, "note"), checked_reason(text)
    held = who.details.get(Key("note", name=fold(label)))
    if not (words or held):
        raise Refusal(
            f"{who.name} has no such note to remove. Give the `text` to write one, like `Clan` and `Brujah`."
        )

    def settle(draft: Draft) -> str:
        write_note(draft, who, label, words)
        draft.say(f"{label}: {words}" if words else "")
        return f"{who.name}'s note on {label} is {'written' if words else 'removed'}"

    return scene.certain("A note", settle)
