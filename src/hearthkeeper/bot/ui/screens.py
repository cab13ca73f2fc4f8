"""Sheets, the party and the campaign."""

from collections.abc import Callable

from discord import ButtonStyle

from ...engine import Sheet, Table, text
from ...engine.basics.words import count, some
from ...engine.reports.rules import house_rules_section, options_section
from ...engine.reports.sheets import party_text, sheet_text
from ...files import File
from ..services.archives import Export
from ..services.campaigns import Overview
from ..services.forgetting import Traces
from ..storage.campaigns import Campaign, Gms, Places
from .markdown import body, clip, escape, escaped, mentions
from .replies import Button, Reply, Tone, from_text


def sheet_reply(table: Table, who: Sheet) -> Reply:
    byline = f"{f'Played by <@{who.player}>' if who.player else 'With the GMs'} · {table.rules.name}"
    buttons = [] if who.retired else [Button("Edit", f"fill:{who.owner}")]
    return from_text(sheet_text(table, who), byline=byline, buttons=buttons, source=f"sheet:{who.owner}")


def party_reply(table: Table, readable: Callable[[Sheet], bool]) -> Reply:
    return from_text(party_text(table, readable), source="party:")


def gm_line(gms: Gms) -> str:
    return f"GMs: {mentions(gms.members, gms.roles, ', ')}"


def campaign_reply(overview: Overview) -> Reply:
    table = overview.table
    title = table.campaign.details.get("title")
    session = (
        f"Session {table.session}{f': {title}' if title else ''}{' (ended)' if table.session_ended else ''}"
    )
    totals = [
        count(len(table.characters), "character"),
        _entries(overview.campaign.entries),
        count(overview.waiting, "open request"),
    ]
    facts = [f"{table.rules.name} · {session}", " · ".join(totals), *table.game.campaign_status(table)]
    details = body(text("", facts, [options_section(table), house_rules_section(table)]))
    places = overview.campaign.places
    played = " ".join(f"<#{id}>{' (private)' * (id in places.private)}" for id in overview.channels)
    content = clip(f"Played in {played}\n{places_line(places)}".strip(), 2000)
    return Reply(overview.campaign.name, [gm_line(overview.campaign.gms), *details], content=content)


def places_line(places: Places) -> str:
    private = " (private, so secrets go there too)" * (places.approvals in places.private)
    sent = [
        f"Cards go to <#{places.approvals}>{private}." * bool(places.approvals),
        f"Results are copied to <#{places.log}>." * bool(places.log),
    ]
    return " ".join(filter(None, sent))


def _entries(number: int) -> str:
    return count(number, "ledger entry", "ledger entries")


def welcome_reply(overview: Overview, what_happened: str) -> Reply:
    table, book = overview.table, overview.table.rules
    steps = [
        "Next: each player uses `/character create`, or `/character import` with a file.",
        "`/help` explains the game.",
    ]
    if not table.trait_categories:
        steps.insert(
            0,
            (
                "GM: price a kind of trait, like `/campaign cost category:skill needed:new*2`, "
                "or send a file with `/rules import`."
            ),
        )
    if table.characters:
        held = f"{count(len(table.characters), 'character')}, {_entries(overview.campaign.entries)}."
        steps = [held, "Next: `/party` shows where everyone stands."]
    lines = [
        f"{escape(book.name)} · session {table.session}",
        gm_line(overview.campaign.gms),
        "",
        *escaped(steps),
    ]
    return Reply(f"{overview.campaign.name} {what_happened}", lines, tone=Tone.RESULT)


def export_reply(export: Export) -> Reply:
    lines = [
        f"Every sheet, option, house rule and session, with {_entries(export.campaign.entries)}.",
        "`/campaign import` reads it, on any server or host. Open requests stay behind.",
    ]
    return Reply(f"Export of {export.campaign.name}", lines, private=True, files=[export.file])


def delete_prompt(export: Export, again: bool = False) -> Reply:
    lines = [
        *(["⚠ Something happened since I last asked, so here is a fresh export."] if again else []),
        "Every sheet and the whole ledger will be erased for good. `/undo` can't bring them back.",
        "Save the attached export first: `/campaign import` restores from it.",
    ]
    buttons = [
        Button("Delete", f"delete:{export.campaign.entries}", ButtonStyle.danger),
        Button("Cancel", "cancel"),
    ]
    return Reply(
        f"Delete {export.campaign.name}?",
        lines,
        tone=Tone.OPEN,
        private=True,
        buttons=buttons,
        files=[export.file],
    )


def deleted_reply(campaign: Campaign, by: int) -> Reply:
    lines = [f"Deleted by <@{by}>, who was handed its export first. `/campaign import` restores from that."]
    return Reply(f"{campaign.name} is deleted", lines, tone=Tone.CLOSED)


def forget_prompt(traces: Traces) -> Reply:
    lines = [
        (
            "Your id and display name will be replaced by “A former player” throughout "
            f"{some(traces.campaigns) or 'this server’s campaigns'}, and your open requests dropped."
        ),
        f"The GMs take over {some(traces.characters)}. `/character export` gives you a copy first."
        if traces.characters
        else "",
        "Nothing can bring this back. Messages already posted, and the host's backups, stay as they are.",
    ]
    buttons = [Button("Forget me", "forget", ButtonStyle.danger), Button("Cancel", "cancel")]
    return Reply(
        "Erase you from this server's campaigns?",
        escaped(filter(None, lines)),
        tone=Tone.OPEN,
        private=True,
        buttons=buttons,
    )


def unlinked_reply(overview: Overview) -> Reply:
    line = "The campaign is kept. `/campaign link` brings it to any free channel."
    return Reply(f"{overview.campaign.name} is no longer played in that channel", [line], tone=Tone.RESULT)


def sheet_file_reply(file: File, left_out: str) -> Reply:
    words = "Traits and points, for `/character import`. History and all else are in `/campaign export`."
    return Reply(content=clip(f"{words}\n{escape(left_out)}".strip(), 2000), private=True, files=[file])
