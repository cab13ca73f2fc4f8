"""Sheets, the party and the campaign."""

from ...engine import Table, text
from ...engine.basics.words import count, some
from ...engine.reports.rules import house_rules_section, options_section, rules_text
from ...files import File
from ..services.archives import Export
from ..services.campaigns import Overview
from ..services.forgetting import Traces
from ..services.viewing import SheetView
from ..storage.campaigns import Campaign, Places
from .boards import sitting_line
from .markdown import body, clip, escape, escaped, session_name
from .next_steps import TABLE_PANEL
from .panels.character import sheet_buttons, sheet_byline
from .replies import CANCEL, CONTENT_WIDTH, Button, Reply, Tone, from_text
from .staff import gm_lines, lead_lines, tie_line

_HOW_TO_PLAY = (
    "Press **My character** to make yours, and then to grow and roll. Each button opens in private.",
    "📌 Pin this message. `/help` explains the game.",
)


def sheet_reply(sheet: SheetView) -> Reply:
    buttons = [] if sheet.retired else [Button("Edit", f"fill:{sheet.owner}")]
    source = f"sheet:{sheet.owner}"
    if sheet.buttons and not sheet.retired:
        buttons = [*sheet_buttons(sheet.owner, sheet.buttons), Button("More", f"me:{sheet.owner}")]
        source = f"own-{source}"
    byline = sheet_byline(sheet.player, sheet.game)
    return from_text(sheet.text, byline=byline, buttons=buttons, source=source)


def rules_reply(table: Table) -> Reply:
    return from_text(rules_text(table), source="rules:")


def _session_words(table: Table) -> str:
    if table.has_many_tables:
        return "many tables"
    session = session_name(table.session, table.campaign.details.get("title"))
    return f"{session} (ended)" if table.session_ended else session


def campaign_reply(overview: Overview) -> Reply:
    table = overview.table
    campaign = overview.campaign
    session = _session_words(table)
    totals = [
        count(len(table.characters), "character"),
        _entries(campaign),
        count(overview.waiting, "open request"),
    ]
    facts = [f"{table.rules.name} · {session}", " · ".join(totals), *table.game.campaign_status(table)]
    details = body(text("", facts, [options_section(table), house_rules_section(table)]))
    played = (
        f"<#{id}> (private)" if id in campaign.places.private else f"<#{id}>" for id in overview.channels
    )
    content = clip(f"Played in {' '.join(played)}\n{places_line(campaign.places)}".strip(), CONTENT_WIDTH)
    leads = lead_lines(campaign.gms) if table.has_many_tables else []
    tables = map(sitting_line, overview.sittings)
    lines = [*leads, *gm_lines(campaign.gms), *tables, *map(tie_line, campaign.role_ties), *details]
    return Reply(campaign.name, lines, content=content, source="campaign:")


def places_line(places: Places) -> str:
    sentences = []
    if places.gms_only:
        sentences.append(f"Cards go to <#{places.approvals}> (private, so secrets go there too).")
    elif places.approvals:
        sentences.append(f"Cards go to <#{places.approvals}>.")
    if places.log:
        sentences.append(f"Results are copied to <#{places.log}>.")
    return " ".join(sentences)


def _entries(campaign: Campaign) -> str:
    return count(campaign.entries, "ledger entry", "ledger entries")


def welcome_reply(overview: Overview, what_happened: str) -> Reply:
    table = overview.table
    steps = []
    if table.characters:
        steps.append(f"{count(len(table.characters), 'character')}, {_entries(overview.campaign)}.")
    elif not table.trait_categories:
        steps.append(
            "GM: price a kind of trait, like `/campaign cost category:skill needed:new*2`, "
            "or send a file with `/rules import`. The desk has both."
        )
    session = "many tables" if table.has_many_tables else f"session {table.session}"
    game = f"{escape(table.rules.name)} · {session}"
    lines = [game, *gm_lines(overview.campaign.gms), *escaped(steps), "", *_HOW_TO_PLAY]
    title = f"{overview.campaign.name} {what_happened}"
    return Reply(title, lines, tone=Tone.RESULT, buttons=TABLE_PANEL)


def table_panel(campaign: str) -> Reply:
    """It says nothing that could go out of date, since it is meant to be pinned."""
    return Reply(campaign, _HOW_TO_PLAY, tone=Tone.RESULT, buttons=TABLE_PANEL)


def export_reply(export: Export) -> Reply:
    lines = [
        f"Every sheet, option, house rule and session, with {_entries(export.campaign)}.",
        "`/campaign import` reads it, on any server or host. Open requests stay behind.",
    ]
    return Reply(f"Export of {export.campaign.name}", lines, private=True, files=[export.file])


def delete_question(export: Export, again: bool = False) -> Reply:
    lines = [
        "Every sheet and the whole ledger will be erased for good. `/undo` can't bring them back.",
        "Open requests go too, and the export doesn't hold them. `/pending` lists any that wait.",
        "Save the attached export first: `/campaign import` restores from it.",
    ]
    if again:
        lines.insert(0, "⚠ Something happened since I last asked, so here is a fresh export.")
    buttons = [Button("Delete", f"delete:{export.campaign.entries}", "danger"), CANCEL]
    title = f"Delete {export.campaign.name}?"
    return Reply(title, lines, tone=Tone.OPEN, private=True, buttons=buttons, files=[export.file])


def deleted_reply(campaign: Campaign, by: int) -> Reply:
    lines = [f"Deleted by <@{by}>, who was handed its export first. `/campaign import` restores from that."]
    return Reply(f"{campaign.name} is deleted", lines, tone=Tone.CLOSED)


def forget_question(traces: Traces) -> Reply:
    lines = [
        "Wherever I noted your id or display name, it becomes “A former player” throughout "
        f"{some(traces.campaigns) or 'this server’s campaigns'}, and your open requests close. "
        "What people typed, such as names, reasons and notes, stays."
    ]
    if traces.characters:
        lines.append(
            f"The GMs take over {some(traces.characters)}. `/character export` gives you a copy first."
        )
    lines.append(
        "Nothing can bring this back. Messages already posted, and the host's backups, stay as they are."
    )
    buttons = [Button("Forget me", "forget", "danger"), CANCEL]
    title = "Erase you from this server's campaigns?"
    return Reply(title, escaped(lines), tone=Tone.OPEN, private=True, buttons=buttons)


def unlinked_reply(campaign: Campaign) -> Reply:
    line = "The campaign is kept. `/campaign link` brings it to any free channel."
    return Reply(f"{campaign.name} is no longer played in that channel", [line], tone=Tone.RESULT)


def sheet_file_reply(file: File, left_out: str) -> Reply:
    words = "Traits and points, for `/character import`. History and all else are in `/campaign export`."
    return Reply(
        content=clip(f"{words}\n{escape(left_out)}".strip(), CONTENT_WIDTH), private=True, files=[file]
    )
