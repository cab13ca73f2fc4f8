"""Making characters, and who plays them."""

from collections.abc import Sequence
from dataclasses import replace

from ..basics import limits
from ..basics.messages import character, joined, msg, person
from ..basics.names import checked_name, checked_reason, clean, fold
from ..basics.notes import note_line
from ..basics.refusal import Refusal
from ..mechanics.marks import STARTED
from ..play.describe import describe, labelled, rated
from ..play.draft import Draft
from ..play.following import NEW_UNTIL
from ..play.lookup import in_order
from ..play.personal import both_names
from ..play.table import Table
from ..play.terms import ActionContext, Terms
from ..play.traits import blank_sheet
from ..play.typed import Written, parse_traits
from ..state.keys import Key
from ..state.sheet import CAMPAIGN, LISTED_AS, Sheet
from .writing import read_traits, unbalanced_pairs, write_traits

# Any more for one player wait for a GM, so that nobody can fill the campaign alone.
FREE_CHARACTERS = 5


def goes_up_at_once(context: ActionContext, characters: int) -> bool:
    """Whether these are few enough to count as a player's new sheets."""
    return characters + len(context.table.played_by(context.request.by)) <= FREE_CHARACTERS


def create(context: ActionContext, name: str, player: int | None = None, traits: str = "") -> Terms:
    name = checked_name(name, "character")
    written = parse_traits(context.table, traits)

    def settle(draft: Draft) -> str:
        who = add_character(draft, name, player, written)
        say_sheet(draft, who)
        of_the_group = (change for change in draft.changes if change.slot[:2] == (CAMPAIGN, "trait"))
        draft.say(*(labelled(msg("The group"), describe(draft.table, change)) for change in of_the_group))
        first_step = context.table.rules.first_step or msg("`/help` says how characters grow.")
        if written:
            draft.next_step = first_step
        else:
            draft.next_step = msg("Press Fill in the sheet. Then: {step}", step=first_step)
        return msg("{who} joins the campaign", who=who.name)

    terms = context.certain(msg("A new character: {name}", name=name), settle)
    return replace(terms, new_sheet=goes_up_at_once(context, 1))


def name_in(draft: Draft, owner: int, name: str) -> str:
    """How to name a character who may be new.

    A card uses the bare name, because someone else may take the number before the card is approved.
    """
    is_new = owner not in draft.table.sheets
    return str(name) if is_new and draft.is_trial else character(owner, name)


def add_character(
    draft: Draft,
    name: str,
    player: int | None,
    written: Sequence[Written],
    past_cap: bool = False,
    retired: bool = False,
) -> Sheet:
    table = draft.table_now
    request = draft.context.request
    if player not in (None, request.by) and not request.by_gm:
        raise Refusal("Only a GM makes a character for someone else. Leave `player` out to make your own.")
    _require_room(table)
    player = player or request.by
    blank = blank_sheet(draft.table, table.next_owner)
    draft.name(blank, name, player)
    draft.detail(blank, "player", str(player))
    if retired:
        _set_retired(draft, blank, True)
        draft.say(msg("Retired. `/character retire retired:False` brings a character back."))
    else:
        _choose_if_due(draft, table, draft.now(blank.owner))
    _set_hidden(draft, draft.now(blank.owner), player in table.gms)
    draft.set_all(blank.owner, [(blank.slot("trait", key), trait) for key, trait in blank.traits.items()])
    first_session = table.session + table.session_ended
    if table.rules.worked_out_starts and first_session > 1:
        draft.mark(blank, NEW_UNTIL, first_session)
    _start_pools(draft, draft.now(blank.owner))
    who = draft.now(blank.owner)
    write_traits(draft, who, read_traits(draft.context, who, written), past_cap)
    draft.say(*unbalanced_pairs(table, who, draft.now(who.owner)))
    return draft.now(who.owner)


def _start_pools(draft: Draft, who: Sheet) -> None:
    """The group's start comes with the first character that the whole table knows of."""
    request = draft.context.request
    is_in_the_open = not (who.hidden or request.secret or request.place)
    for key, pool in draft.table.rules.pools.items():
        started = Key(STARTED, name=key)
        if not pool.start:
            continue
        if not pool.shared:
            draft.say(draft.move(who, key, pool.start))
        elif is_in_the_open and started not in draft.now(CAMPAIGN).marks:
            draft.mark(draft.table.campaign, started, True)
            draft.say(labelled(msg("The group"), draft.move(who, key, pool.start)))


def _set_retired(draft: Draft, who: Sheet, retired: bool) -> None:
    """Who did it is noted, because only a GM brings back a character that a GM retired."""
    by = "gm" if draft.context.request.by_gm else "player"
    draft.detail(who, "retired", retired or None)
    draft.detail(who, "retired-by", by if retired else None)


def _require_room(table: Table) -> None:
    if table.count_in_play >= limits.CHARACTERS:
        raise Refusal(
            f"A campaign holds {limits.CHARACTERS:,} characters at most, not counting retired ones. "
            "`/character retire` makes room."
        )


def _next_chosen(table: Table, player: int) -> int:
    """The `chosen` that makes a character this player's active one."""
    return max((int(who.details.get("chosen", 0)) for who in table.played_by(player)), default=0) + 1


def _choose_if_due(draft: Draft, before: Table, new: Sheet) -> None:
    """Make a new character their player's active one, or say why not."""
    request = draft.context.request
    # The table may read this, so it goes by the character that the table knows.
    seated = before.seated(new.player)
    name = name_in(draft, new.owner, new.name)
    if request.secret or request.place:
        stays = before.active(new.player) is not None
    else:
        stays = bool(seated and request.by_gm and (new.player != request.by or before.is_regular(seated)))
    if not stays:
        draft.detail(new, "chosen", _next_chosen(before, new.player))
    elif seated:
        draft.say(
            msg(
                "{active} stays their player's active character, and {who} is not in the party.",
                active=seated.name,
                who=name,
            )
        )
        draft.next_step = msg("`/character party` puts a character in the party.")
    else:
        draft.say(msg("{who} is not the active character. `/character use` switches.", who=name))


def _set_hidden(draft: Draft, who: Sheet, hidden: bool) -> None:
    if who.hidden == hidden:
        return
    name = name_in(draft, who.owner, who.name)
    if hidden:
        draft.detail(who, "hidden", True)
        draft.say(msg("{hidden} is hidden from the players.", hidden=name))
    else:
        # With no detail at all, an NPC from before it existed would still be hidden.
        draft.detail(who, "hidden", False if who.began_hidden else None)
        draft.say(msg("{shown} is no longer hidden from the players.", shown=name))


def say_sheet(draft: Draft, who: Sheet) -> None:
    table = draft.table
    rows: dict[str, list[str]] = {}
    for trait in in_order(table, who):
        rows.setdefault(trait.category, []).append(rated(table, trait, both_names(who, trait)))
    for key, row in rows.items():
        category = table.category(key)
        traits = joined(", ", row)
        draft.say(traits if category.single else labelled(category.label, traits))


def use(context: ActionContext) -> Terms:
    """A player's active character is the one with the highest `chosen`."""
    who = context.who
    rival = context.table.active(context.who.player)

    def settle(draft: Draft) -> str:
        if rival and rival.owner != who.owner:
            draft.detail(who, "chosen", _next_chosen(context.table, who.player))
        draft.say(msg("Their player's commands use this character unless they name another."))
        return msg("{who} is now active", who=who.name)

    return context.certain(msg("A choice of character"), settle)


def rename(context: ActionContext, name: str) -> Terms:
    who = context.who
    new = checked_name(name, "character")

    def settle(draft: Draft) -> str:
        draft.name(who, new)
        return msg("{who} is now called {name}", who=who.name, name=draft.now(who.owner).name)

    return context.certain(msg("{who} is to be called {name}", who=who.name, name=new), settle)


def set_away(context: ActionContext, away: bool | None = None) -> Terms:
    who = context.who
    leaving = not who.away if away is None else away

    def settle(draft: Draft) -> str:
        draft.detail(who, "away", leaving or None)
        if not leaving:
            return msg("{who} is back", who=who.name)
        draft.say(msg("Left out of party awards and cards until `/character away` is used again."))
        return msg("{who} is away", who=who.name)

    if leaving:
        return context.certain(msg("{leaving} is to be away", leaving=who.name), settle)
    return context.certain(msg("{returning} is to be back", returning=who.name), settle)


def set_member(context: ActionContext, member: bool) -> Terms:
    who = context.who
    hidden = not member and (who.hidden or who.player in context.table.gms)
    if who.details.get("party") == member and who.hidden == hidden:
        raise Refusal(
            f"{who.name} is already {'in' if member else 'out of'} the party. `/party` shows who is in it."
        )

    def settle(draft: Draft) -> str:
        draft.detail(who, "party", member)
        draft.say(msg("That holds whichever character is active."))
        _set_hidden(draft, who, hidden)
        if not member:
            return msg("{who} is out of the party", who=who.name)
        if who.away:
            draft.say(msg("{away} is still marked away, until `/character away`.", away=who.name))
        return msg("{who} is in the party", who=who.name)

    if member:
        return context.certain(msg("{joining} is to join the party", joining=who.name), settle)
    return context.certain(msg("{leaving} is to leave the party", leaving=who.name), settle)


def retire(context: ActionContext, retired: bool = True) -> Terms:
    who = context.named_character or context.who
    by_gm = context.request.by_gm
    if who.retired == retired:
        raise Refusal(
            f"{who.name} is {'already' if retired else 'not'} retired. `/party` shows who is in play."
        )
    if not (retired or by_gm) and who.details.get("retired-by") == "gm":
        raise Refusal(f"A GM retired {who.name}, so only a GM can bring them back. Ask one.")
    if not retired:
        _require_room(context.table)

    def settle(draft: Draft) -> str:
        _set_retired(draft, who, retired)
        if not retired:
            return msg("{who} returns to play", who=who.name)
        draft.say(msg("The sheet and its history stay, in `/sheet` and `/history`."))
        return msg("{who} retires", who=who.name)

    if retired:
        return context.certain(msg("{retiring} is to retire from play", retiring=who.name), settle)
    terms = context.certain(msg("{returning} is to return to play", returning=who.name), settle)
    # 1.0.0 didn't note who retired a character. It may have been a GM, so a GM decides.
    return replace(terms, waits=not by_gm and "retired-by" not in who.details)


def transfer(context: ActionContext, player: int, player_name: str) -> Terms:
    table = context.table
    who = context.who
    receiver = person(player, clean(player_name))
    if who.player == player:
        raise Refusal(f"{receiver} already plays {who.name}. Name another `player`.")
    seated = table.seated(player)
    active = table.active(player)
    # A GM's active NPC stays active too, but the table is not told its name.
    staying = seated or (active if active and active.hidden else None)

    def settle(draft: Draft) -> str:
        draft.detail(who, "player", str(player))
        draft.detail(who, LISTED_AS, None)
        draft.detail(who, "chosen", None if staying else _next_chosen(table, player))
        if staying and not staying.details.get("chosen"):
            draft.detail(staying, "chosen", 1)
        if seated:
            draft.say(
                msg("Their active character stays {active}; `/character use` switches.", active=seated.name)
            )
        if player not in table.gms:
            _set_hidden(draft, who, False)
        elif not who.details.get("party"):
            _set_hidden(draft, who, True)
        return msg("{player} now plays {who}", player=receiver, who=who.name)

    return context.certain(msg("{who} is to be handed to {player}", who=who.name, player=receiver), settle)


def write_note(draft: Draft, who: Sheet, name: str, text: str) -> None:
    key = Key("note", name=fold(name))
    if text and key not in who.details and len(draft.now(who.owner).every("detail", "note")) >= limits.NOTES:
        raise Refusal(
            f"A sheet holds {limits.NOTES} notes at most. Remove one: `/character note` with no `text`."
        )
    draft.detail(who, key, [name, text] if text else None)


def note(context: ActionContext, name: str, text: str = "") -> Terms:
    who = context.who
    label = checked_name(name, "note")
    words = checked_reason(text)
    held = who.details.get(Key("note", name=fold(label)))
    if not (words or held):
        raise Refusal(
            f"{who.name} has no such note to remove. Give the `text` to write one, like `Clan` and `Brujah`."
        )

    def settle(draft: Draft) -> str:
        write_note(draft, who, label, words)
        if not words:
            return msg("{who}'s note on {note} is removed", who=who.name, note=label)
        draft.say(note_line(label, words))
        return msg("{who}'s note on {note} is written", who=who.name, note=label)

    if not words:
        title = msg("{who}'s note on {removed} is to be removed", who=who.name, removed=label)
    elif held:
        title = msg("{who}'s note on {replaced} is to be replaced", who=who.name, replaced=label)
    else:
        title = msg("{who} is to have a note on {note}", who=who.name, note=label)
    return context.certain(title, settle)
