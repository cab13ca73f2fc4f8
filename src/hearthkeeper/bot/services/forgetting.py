"""`/forget-me`: erasing one person from all of a server's campaigns. It alone rewrites the ledger."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from ...engine import Change, Entry, Refusal, Sheet, text
from ...engine.basics.words import listing
from ...engine.state.codec import dump_sheet, load_sheet
from ...engine.state.sheet import apply
from ...engine.state.veil import load_veil
from ..storage import campaigns, cards, entries
from ..storage.campaigns import Campaign
from ..storage.database import require_heavy_lane
from ..storage.schema import to_json
from .campaigns import without
from .transaction import Transaction

NOBODY, NOBODYS_NAME = 0, "A former player"


@dataclass(frozen=True, slots=True)
class Traces:
    campaigns: list[str]
    characters: list[str]


class _Eraser:
    """Replaces an id wherever it stands for a person, and a display name wherever it was written down."""

    def __init__(self, user: int, names: set[str], campaign: Campaign) -> None:
        self.id, self.tokens = str(user), {str(user): str(NOBODY), f"u{user}": f"u{NOBODY}"}
        taken = {sheet.name for sheet in campaign.sheets.values()}  # a character's name is the story's
        words = [re.escape(name) for name in names - taken if len(name) > 1]
        self._name = re.compile(rf"(?<!\w)(?:{'|'.join([f'<@!?{user}>', *words])})(?!\w)")
        self._quick = [self.id, *(to_json(name)[1:-1] for name in names - taken)]

    def may_hold(self, body: str) -> bool:
        return any(trace in body for trace in self._quick)

    def words(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self.words(item) for item in value]
        return self._name.sub(NOBODYS_NAME, value) if isinstance(value, str) else value

    def person(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self.person(item) for item in value]
        return self.tokens.get(value, value) if isinstance(value, str) else value

    def value(self, kind: str, key: str, value: Any) -> Any:
        """One of a sheet's values. A mark that lists people holds their ids as text."""
        if kind == "detail" and key.startswith("note:"):
            return self.words(value)
        return (
            self.person(value)
            if (kind, key) == ("detail", "player") or (kind == "mark" and isinstance(value, list))
            else value
        )

    def change(self, change: dict[str, Any]) -> dict[str, Any]:
        return {
            **change,
            **{end: self.value(change["kind"], change["key"], change[end]) for end in ("before", "after")},
        }

    def entry(self, body: str) -> str:
        entry = json.loads(body)
        changes, shown = [self.change(change) for change in entry["changes"]], entry["text"]
        if entry["kind"] == "character transfer" and any(c["after"] == self.id for c in entry["changes"]):
            shown["title"] = (
                f"{NOBODYS_NAME} now plays {entry['character']}"  # under whatever name they had then
            )
        entry.update(
            {key: self.person(entry[key]) for key in ("by", "approved_by", "audience") if key in entry}
        )
        entry.update(changes=changes, text={key: self.words(part) for key, part in shown.items()})
        entry.update(
            reason=self.words(entry["reason"]),
            highlights=[[topic, self.words(line)] for topic, line in entry["highlights"]],
        )
        return to_json(entry)

    def sheet(self, sheet: Sheet) -> Sheet:
        data = dump_sheet(sheet)
        parts = {
            f"{kind}s": {k: self.value(kind, k, v) for k, v in data[f"{kind}s"].items()}
            for kind in ("mark", "detail")
        }
        return load_sheet(sheet.owner, {**data, **parts})


def _all(tx: Transaction) -> list[int]:
    if not tx.caller.guild_id:
        raise Refusal("Use this in the server whose campaigns should forget you.")
    require_heavy_lane(tx.connection)
    user, every = tx.caller.user_id, campaigns.gms_in(tx.connection, tx.caller.guild_id)
    if alone := [name for name, gms in every.items() if gms.members == (user,) and not gms.roles]:
        raise Refusal(
            f"You are the last GM of {listing(alone[:10])}. Hand over with `/campaign gm add`, "
            "or use `/campaign delete`, and then ask again."
        )
    return list(campaigns.names_in(tx.connection, tx.caller.guild_id).values())


def traces(tx: Transaction) -> Traces:
    user, found = tx.caller.user_id, Traces([], [])
    for campaign in filter(None, (campaigns.by_id(tx.connection, id) for id in _all(tx))):
        own = [sheet.name for sheet in campaign.sheets.values() if sheet.name and sheet.player == user]
        if own or str(user) in campaign.people or user in campaign.gms.members:
            found.campaigns.append(campaign.name)
            found.characters.extend(own)
    return found


def forget(tx: Transaction) -> None:
    for id in _all(tx):
        if campaign := campaigns.by_id(tx.connection, id):
            _forget_in(tx, campaign)


def _forget_in(tx: Transaction, campaign: Campaign) -> None:
    connection, user, id = tx.connection, tx.caller.user_id, campaign.id
    names = {
        name
        for name in (campaign.people.get(str(user)), *(p.name for p in tx.caller.seen if p.id == user))
        if name
    }
    eraser, gms = _Eraser(user, names, campaign), without(campaign.gms, [user])
    stored = enumerate(entries.bodies(connection, id, 1, campaign.entries), 1)
    entries.rewrite(
        connection,
        id,
        {n: new for n, body in stored if eraser.may_hold(body) and (new := eraser.entry(body)) != body},
    )
    _forget_cards(tx, campaign)
    sheets = {owner: eraser.sheet(sheet) for owner, sheet in campaign.sheets.items()}
    theirs, heir = (
        [sheet for sheet in campaign.sheets.values() if sheet.name and sheet.player == user],
        (*gms.members, *gms.holders)[:1],
    )
    if theirs and heir:
        changes = [Change(who.slot("detail", "player"), str(NOBODY), str(heir[0])) for who in theirs]
        changes += [
            Change(who.slot("detail", "chosen"), who.details["chosen"], None)
            for who in theirs
            if "chosen" in who.details
        ]
        words, session = (
            text(f"The GMs now play {listing(who.name for who in theirs)}"),
            int(sheets.get(0, Sheet(0)).details.get("session", 1)),
        )
        handover = Entry(
            campaign.entries + 1,
            tx.caller.at,
            session,
            "character transfer",
            None,
            NOBODY,
            None,
            "",
            words,
            changes=tuple(changes),
            owners=tuple(who.owner for who in theirs),
        )
        entries.append(connection, id, [entries.to_row(handover)])
        sheets = apply(sheets, changes)
    campaigns.save_sheets(
        connection, id, (sheet for n, sheet in sheets.items() if sheet != campaign.sheets[n]), campaign.sheets
    )
    secrets, covers = json.loads(to_json(campaign.veil.dump()))
    veil = load_veil(
        [
            secrets,
            [[entry, eraser.person(audience), eraser.change(change)] for entry, audience, change in covers],
        ]
    )
    campaigns.amend(
        connection,
        id,
        gms=gms,
        veil=veil,
        people={k: v for k, v in campaign.people.items() if k != str(user)},
    )


def _forget_cards(tx: Transaction, campaign: Campaign) -> None:
    """Their own requests go.

    Someone else's open card stays, and is worded again when it is next looked at.
    """
    user, gone = tx.caller.user_id, []
    for card in cards.each(tx.connection, campaign.id, cards.ids_naming(tx.connection, campaign.id, user)):
        request, audience = card.request, card.audience
        if (
            card.status != "open"
            or user in (request.by, request.options.get("player"))
            or f"<@{user}>" in request.reason
        ):
            gone.append(card.id)
        else:
            question = card.question and replace(
                card.question, player=None if card.question.player == user else card.question.player
            )
            kept = None if audience is None else tuple(token for token in audience if token != f"u{user}")
            cards.reword(tx.connection, campaign.id, replace(card, question=question, audience=kept))
    cards.remove(tx.connection, campaign.id, gone)
