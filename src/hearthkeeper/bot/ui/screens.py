"""Sheets, the party and the campaign."""

from discord import ButtonStyle

from ...engine import Sheet, Table, text
from ...engine.reports.rules import house_rules_section, options_section
from ...engine.reports.sheets import party_text, sheet_text
from ...engine.words import count
from ...files import File
from ..services.archives import Export
from ..services.campaigns import Overview
from ..storage.campaigns import Gms
from .markdown import body, escape, escaped, mentions
from .replies import Button, Reply, Tone, from_text


def sheet_reply(table: Table, who: Sheet) -> Reply:
    byline = f"Played by <@{who.player}> · {table.game.book.name}"
    buttons = [] if who.retired else [Button("Edit", f"fill:{who.owner}")]
    return from_text(sheet_text(table, who), byline=byline, buttons=buttons, source=f"sheet:{who.owner}")


def party_reply(table: Table) -> Reply:
    return from_text(party_text(table), source="party:")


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
    facts = [f"{table.game.book.name} · {session}", " · ".join(totals), *table.game.campaign_status(table)]
    details = body(text("", facts, [options_section(table), house_rules_section(table)]))
    places = " ".join(f"<#{id}>" for id in overview.channels)
    return Reply(
        overview.campaign.name, [gm_line(overview.campaign.gms), *details], content=f"Played in {places}"
    )


def _entries(number: int) -> str:
    return count(number, "ledger entry", "ledger entries")


def welcome_reply(overview: Overview, what_happened: str) -> Reply:
    table, book = overview.table, overview.table.game.book
    steps = [
        "Next: each player uses `/character create`, or `/character import` with a file.",
        "`/help` explains the game.",
    ]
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


def deleted_reply(export: Export, by: int) -> Reply:
    lines = [
        f"Deleted by <@{by}>. The attached export is all that is left; `/campaign import` restores from it."
    ]
    return Reply(f"{export.campaign.name} is deleted", lines, tone=Tone.CLOSED, files=[export.file])


def unlinked_reply(overview: Overview) -> Reply:
    line = "The campaign is kept. `/campaign link` brings it to any free channel."
    return Reply(f"{overview.campaign.name} is no longer played here", [line], tone=Tone.RESULT)


def sheet_file_reply(file: File) -> Reply:
    words = "Traits and points, for `/character import`. History and all else are in `/campaign export`."
    return Reply(content=words, private=True, files=[file])
