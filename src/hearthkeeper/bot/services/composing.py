"""Putting a request together by presses, and sending it the way that a command would."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from ...engine import Action, Table
from ...engine.menus.buttons import takes_the_party
from ...engine.play.asking import action_of
from ...engine.play.card import Card
from ...engine.play.choosing import is_answer, without_answers
from ...engine.play.lists import PARTY
from ...engine.play.request import SEVERAL
from ...engine.play.selection import TAUGHT, Selector
from ...engine.secrecy.audience import Proposal
from ..storage import drafts as stored
from . import asking, deciding, drafts
from .composer import Composer, Composition, key_of
from .moves import moved_since, was_done_by_another
from .opening import Opened
from .results import Result
from .transaction import Transaction
from .wishes import WHO, Input, InputsOf, Wish, as_picks, with_answer, with_options, with_people, with_typed

Edit = Callable[[Wish, Table], Wish]


class Drafted(NamedTuple):
    id: int
    composition: Composition
    moved: Sequence[str] = ()  # what has happened since it was last shown
    was_held_back: bool = False  # by Ask, since its terms were no longer those shown


class Sent(NamedTuple):
    wish: Wish
    outcome: Result | Opened


class Picked(NamedTuple):
    """One use of a menu."""

    key: str
    values: Sequence[str]
    on_the_page: Sequence[str]
    page: int | None = None  # to turn to


class _Stale(Exception):
    """The terms are no longer those that were shown."""


def _its_sheets(wish: Wish) -> list[Selector]:
    people = [Selector("owner", owner) for owner in wish.who]
    lists_traits = wish.origin != "grow"
    return [*people, TAUGHT] if lists_traits else people


async def _load(tx: Transaction, id: int) -> Wish:
    return Wish(**await drafts.read(tx, "wish", id))


async def _saved(
    tx: Transaction, id: int | None, wish: Wish, inputs_of: InputsOf, edit: Edit = lambda wish, _: wish
) -> Drafted:
    """It is worked out first, so that a wish which is refused outright leaves no draft."""

    def decide(table: Table) -> tuple[Wish, Composition]:
        edited = edit(wish, table)
        return edited, Composer(tx, table, edited, inputs_of).composition()

    edited, composition = await tx.decide(decide, _its_sheets(wish))
    body = asdict(replace(edited, entries=tx.campaign.entries))
    if id is None:
        id = await drafts.keep(tx, "wish", body)
    else:
        await tx.save(stored.save, id, body)
    await tx.commit()
    moved = await moved_since(tx, wish.entries, edited.who[0] if len(edited.who) == 1 else None)
    return Drafted(id, composition, moved)


def _for_the_party(wish: Wish, table: Table) -> Wish:
    """At the desk, what the party can do begins as the party's."""
    if wish.origin != "desk" or wish.character is not None:
        return wish
    return replace(wish, for_party=takes_the_party(action_of(table, wish.action)) and bool(table.party))


async def begin(tx: Transaction, wish: Wish, inputs_of: InputsOf) -> Drafted:
    wish = replace(wish, entries=wish.entries or tx.campaign.entries)
    return await _saved(tx, None, wish, inputs_of, _for_the_party)


def _as_asked(tx: Transaction, card: Card) -> Wish:
    """What was asked in a private place stays secret when it is asked again elsewhere."""
    request = card.request
    answered = card.question.option if card.question else ""
    options = {key: value for key, value in request.options.items() if key != answered or is_answer(key)}
    several = options.pop(SEVERAL, PARTY)
    is_secret = request.secret or request.place not in (0, tx.place)
    wish = Wish(
        request.action, "character", [request.character] if request.character else [], options=options
    )
    wish = with_options(wish, {"reason": request.reason, "secret": is_secret or None})
    if request.character is None and request.by_gm:
        listed = [] if several == PARTY else [owner for owner, _ in request.pinned.get(SEVERAL, ())]
        return replace(wish, origin="desk", who=listed)
    return wish


async def begin_again(tx: Transaction, card_id: int, inputs_of: InputsOf) -> Drafted:
    """From a denied card. It keeps the asker's own choices, if they still fit, and nobody else's."""

    def edit(wish: Wish, table: Table) -> Wish:
        wish = _for_the_party(wish, table)
        choices = Composer(tx, table, wish, inputs_of).choices()
        options = without_answers(wish.options)
        return replace(wish, options=options | {each.option: each.chosen for each in choices if each.chosen})

    wish = _as_asked(tx, await deciding.own_denied_card(tx, card_id))
    return await _saved(tx, None, replace(wish, entries=tx.campaign.entries), inputs_of, edit)


async def look(tx: Transaction, id: int, inputs_of: InputsOf) -> Drafted:
    wish = await _load(tx, id)
    composition = await tx.decide(
        lambda table: Composer(tx, table, wish, inputs_of).composition(), _its_sheets(wish)
    )
    return Drafted(id, composition)


async def change(tx: Transaction, id: int, edit: Callable[[Wish], Wish], inputs_of: InputsOf) -> Drafted:
    return await _saved(tx, id, edit(await _load(tx, id)), inputs_of)


async def add_player(tx: Transaction, id: int, player: int, inputs_of: InputsOf) -> Drafted:
    """Their characters join the menu, and the one that a mention would mean is picked."""

    def edit(wish: Wish, table: Table) -> Wish:
        meant = tx.reader.view_of(table).character(f"<@{player}>").owner
        others = wish.who if action_of(table, wish.action).takes_a_list else ()
        wish = replace(wish, for_party=False, players=list(dict.fromkeys([*wish.players, player])))
        return with_people(wish, as_picks(list(dict.fromkeys([*others, meant]))))

    return await _saved(tx, id, await _load(tx, id), inputs_of, edit)


async def fill_in(
    tx: Transaction, id: int, option: str, values: Sequence[str], inputs_of: InputsOf
) -> Drafted:
    """From the form that was opened for `option`."""

    def edit(wish: Wish, table: Table) -> Wish:
        inputs = inputs_of(table, action_of(table, wish.action))
        return with_typed(wish, inputs, option, values)

    return await _saved(tx, id, await _load(tx, id), inputs_of, edit)


def _with_those_elsewhere(before: Sequence[str], picked: Picked) -> list[str]:
    """A menu sends only its own page's picks."""
    kept = [value for value in before if value in picked.values or value not in picked.on_the_page]
    return list(dict.fromkeys([*kept, *picked.values]))


def _after_picking(wish: Wish, action: Action, inputs: Sequence[Input], picked: Picked) -> Wish:
    wanted = next((each for each in inputs if each.name == picked.key), None)
    if picked.key == WHO and action.takes_a_list and wish.origin == "desk":
        before = [PARTY] if wish.for_party else as_picks(list(wish.who))
        return with_people(wish, _with_those_elsewhere(before, picked))
    if wanted and wanted.joiner:
        held = wish.options.get(picked.key)
        return with_options(
            wish, {picked.key: _with_those_elsewhere(held if isinstance(held, list) else [], picked)}
        )
    if picked.page is not None:
        return wish
    if picked.key == WHO:
        return with_people(replace(wish, for_party=False), picked.values)
    return with_options(wish, {picked.key: next(iter(picked.values), None)}) if wanted else wish


async def pick(tx: Transaction, id: int, picked: Picked, inputs_of: InputsOf) -> Drafted:
    def edit(wish: Wish, table: Table) -> Wish:
        action = action_of(table, wish.action)
        inputs = inputs_of(table, action)
        if picked.values and picked.key not in (WHO, *(each.name for each in inputs)):
            for asked in Composer(tx, table, wish, inputs_of).choices():
                if key_of(asked.option) == picked.key:
                    return with_answer(wish, asked.option, picked.values[0])
        return _after_picking(wish, action, inputs, picked)

    wish = replace(await _load(tx, id), last_typed="")
    if picked.page is not None:
        wish = replace(wish, pages={**wish.pages, picked.key: picked.page})
    return await _saved(tx, id, wish, inputs_of, edit)


async def send(tx: Transaction, id: int, seen: str, inputs_of: InputsOf) -> Sent | Drafted:
    """Only on the terms that were shown, and only once."""
    await asking.require_first_delivery(tx)
    wish = await _load(tx, id)

    def terms_seen(table: Table) -> Proposal:
        proposal = Composer(tx, table, wish, inputs_of).proposal_if_seen_as(seen)
        if proposal is None:
            raise _Stale
        return proposal

    try:
        if wish.origin == "desk" and await was_done_by_another(tx, wish.action, wish.entries):
            raise _Stale  # two GMs may well have had the same thought
        prepared = await asking.prepare(tx, terms_seen, _its_sheets(wish))
    except _Stale:
        drafted = await _saved(tx, id, wish, inputs_of)
        moved = drafted.moved or await moved_since(tx, wish.entries, None)
        return drafted._replace(moved=moved, was_held_back=True)
    await tx.save(stored.remove, id)
    return Sent(wish, await asking.carry_out(tx, prepared))
