"""Choosing the audience of a request and its result, and working out how that audience knows them.

A request is proposed again on the table as its audience knows it. What is for the party, or for running the
table, is then told as it goes there. What is for one character is told only if its terms are the same there,
since the table must never be shown odds or a price that are not the real ones; otherwise it is a secret too.
"""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ...engine import (
    CAMPAIGN,
    Action,
    Entry,
    Gate,
    Outcome,
    Privacy,
    Refusal,
    Sheet,
    Subject,
    Table,
    Terms,
    propose,
    resolve,
)
from ...engine.basics.messages import characters_in
from ...engine.state.audiences import GMS_ONLY, in_parts, usual_audience
from ...engine.state.ledger import AsKnown, Audience
from ...engine.state.sheet import EVERYONE, user_token
from ..storage.cards import Card, Shown
from .secrecy import A_GM, PUBLIC, Reader

_BRIEF = 200


@dataclass(frozen=True, slots=True)
class Proposal:
    """True terms, with whom they are for."""

    terms: Terms
    audience: Audience = None
    reader: Reader = PUBLIC  # knows what that audience does
    as_known: Terms | None = None  # if there are secrets that the audience doesn't share
    in_parts: bool = False  # each player is to be shown their own part of the result


def first_audience(
    terms: Terms, readers: Iterable[tuple[Reader, Audience]], as_known_to: Callable[[Reader], Terms | None]
) -> Proposal | None:
    """For the first of these who can be told of it. `as_known_to` refuses those who can't."""
    for reader, audience in readers:
        try:
            return Proposal(terms, audience, reader, as_known_to(reader))
        except Refusal:
            continue
    return None


def _people_in(terms: Terms) -> list[Sheet]:
    """The characters that the terms are for, as they will be where no die decides that."""
    table = terms.scene.table
    after = table.after(terms.foreseen)
    owners = [slot.owner for slot in (*terms.about, *(change.slot for change in terms.foreseen))]
    if terms.scene.request.character:
        owners = [terms.scene.request.character]
    return [after.sheet(owner) for owner in dict.fromkeys(owners) if owner != CAMPAIGN]


def _reads_a_closed_sheet(terms: Terms) -> bool:
    """Whether a player's request would show them a trait on a sheet that they may not read."""
    table = terms.scene.table
    request = terms.scene.request
    read = {slot.owner for slot in (*terms.about, *terms.scene.reads) if slot.kind == "trait"}
    others = (table.sheets.get(owner) for owner in read - {request.character})
    return any(who and who.name and not Reader(request.by).may_read(table, who) for who in others)


def _can_stand_for(action: Action, known: Terms, true: Terms) -> bool:
    if action.privacy is Privacy.NONE or action.subject is Subject.PARTY:
        return True
    if action.privacy is Privacy.PLAYER:  # the table never reads its words, so only its ratings matter
        return known.basis == true.basis
    return known.fingerprint == true.fingerprint


def with_audience(terms: Terms) -> Proposal:
    table = terms.scene.table
    request = terms.scene.request
    action = table.game.actions[request.action]
    if not request.by_gm and _reads_a_closed_sheet(terms):
        return Proposal(terms, GMS_ONLY, A_GM)

    def as_known_to(reader: Reader) -> Terms | None:
        known_table = reader.without_secrets(table)
        if known_table is table:
            return None
        known = propose(known_table, request)
        if not _can_stand_for(action, known, terms):
            raise Refusal("The terms rest on a secret.")
        return known

    may_be_public = action.privacy is Privacy.NONE or not (request.secret or request.place)
    if may_be_public and (public := first_audience(terms, [(PUBLIC, None)], as_known_to)):
        return public
    people = _people_in(terms)
    players = {0 if who.hidden else who.player for who in people}
    for_several = terms.scene.for_party or len(players) > 1
    own = [] if for_several else [Reader(player) for player in players if player]
    readers: list[tuple[Reader, Audience]] = []
    if request.place and not request.secret:
        place = Reader(place=request.place)
        readers.append((place, (*place.tokens, *(token for reader in own for token in reader.tokens))))
    if terms.question and terms.question.player and not request.secret:
        own.append(Reader(terms.question.player))
    readers.extend((reader, reader.tokens) for reader in own)
    return first_audience(terms, readers, as_known_to) or Proposal(
        terms, GMS_ONLY, A_GM, in_parts=for_several
    )


def _secret_sheets(
    proposal: Proposal, owners: Iterable[int], words: Sequence[str]
) -> dict[int, tuple[str, ...]]:
    """The sheets that make the truth differ from what is told, each with the tokens that know all of it."""
    scene = proposal.terms.scene
    table = scene.table
    differing = {
        n: who for n, who in table.sheets.items() if proposal.reader.sheet_without_secrets(who) is not who
    }
    concerned = {*owners, *(owner for line in words for owner in characters_in(line))}
    concerned.update(slot.owner for slot in scene.reads if slot.owner or slot in table.campaign.covers)
    found = {}
    for owner in differing.keys() & concerned or differing.keys() or {CAMPAIGN}:
        who = table.sheet(owner)
        holders = {token for cover in who.covers.values() for token in cover.values} - {EVERYONE}
        tokens = [token for token in sorted(holders) if who.as_known_to([token]) == who]
        if who.name and not who.hidden:
            tokens.append(user_token(who.player))
        found[owner] = tuple(dict.fromkeys(tokens))
    return found


def outcome_as_known(proposal: Proposal, outcome: Outcome) -> Outcome:
    """The same dice, played on the table that the audience knows.

    A die that the truth did not call for decides nothing real, so it is drawn from the faces that fell.
    """
    if proposal.as_known is None:
        return outcome
    return resolve(proposal.as_known, random.Random(repr(outcome.dice)), outcome.rolled)


def addressed(entry: Entry, proposal: Proposal, told: Outcome, after: Table) -> Entry:
    """The entry with its audience, and with how it went as far as they know."""
    if proposal.in_parts:
        return in_parts(entry, after.sheets)
    entry = replace(entry, audience=proposal.audience)
    same = (told.text, told.changes, told.dice) == (entry.text, entry.changes, entry.dice)
    if proposal.as_known is None or (same and told.highlights == entry.highlights):
        return entry
    table = proposal.terms.scene.table
    slots = {change.slot for change in (*entry.changes, *told.changes)}
    owners = {slot.owner for slot in slots if slot.owner != CAMPAIGN or slot in table.campaign.covers}
    sheets = _secret_sheets(proposal, [*entry.owners, *owners], entry.text.all_lines)
    if CAMPAIGN in sheets:  # what the group holds in secret can alter a sheet with no secret of its own
        as_told = {change.slot: change for change in told.changes}
        for owner in {c.slot.owner for c in entry.changes if c != as_told.get(c.slot)} - sheets.keys():
            sheets[owner] = (user_token(table.sheet(owner).player),)
    about = tuple(proposal.as_known.about)
    return replace(
        entry, as_known=AsKnown(told.text, sheets, told.changes, told.dice, told.highlights, about)
    )


def _shown(terms: Terms) -> Shown:
    text = terms.shown
    first_line = next(iter((*terms.text.lines, *(line for part in text.sections for line in part.lines))), "")
    brief = terms.brief or (first_line if len(first_line) <= _BRIEF else first_line[:_BRIEF])
    return Shown(text, terms.fingerprint, brief, tuple(terms.about))


def _private_audience(terms: Terms) -> Audience:
    """For a card that is no secret, and is still not for the table."""
    table = terms.scene.table
    action = table.game.actions[terms.scene.request.action]
    if action.confirm:
        return GMS_ONLY
    people = _people_in(terms)
    audience = usual_audience(action.privacy, action.gate is Gate.PLAY, terms.text.title, people)
    if (
        audience is None
        and action.privacy is Privacy.SHEET
        and people
        and table.option("sheets") == "private"
    ):
        players = {who.player for who in people}
        return (user_token(*players),) if len(players) == 1 else GMS_ONLY
    return audience


def showing(card: Card, proposal: Proposal) -> Card:
    """The card with these terms."""
    terms = proposal.terms
    request = terms.scene.request
    shown = _shown(terms)
    as_known = _shown(proposal.as_known) if proposal.as_known else None
    secret_sheets = {}
    if as_known and as_known != shown:
        owners = [request.character or CAMPAIGN, *(slot.owner for slot in terms.about)]
        secret_sheets = _secret_sheets(proposal, filter(None, owners), shown.text.all_lines)
    private = _private_audience(terms)
    is_secret = proposal.audience is not None
    return replace(
        card,
        request=request,
        shown=shown,
        question=terms.question,
        confirm=terms.scene.table.game.actions[request.action].confirm,
        spends=tuple((slot.owner, slot.key, amount) for slot, amount in terms.spends.items() if amount),
        audience=proposal.audience if is_secret and private != GMS_ONLY else private,
        private=private is not None and not is_secret,
        as_known=as_known if secret_sheets else None,
        secret_sheets=secret_sheets,
    )
