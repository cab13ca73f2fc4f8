"""The ledger, a page at a time."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from discord import ButtonStyle

from ...engine import Entry
from ...engine.play.describe import describe
from ..services.corrections import UndoOffer
from ..services.history import PAGE, Page
from .cards import LOCK, who_did
from .markdown import clip, escape, width
from .replies import PAGE_WIDTH, Button, Reply, Tone, from_text

SHOWN_DICE = 30
SHOWN_CHANGES = 4


def _changes(page: Page, entry: Entry) -> Iterator[str]:
    """In the words of the rules of their time. A mark is listed only if it has a value worth telling."""
    if entry.kind.startswith("session"):  # its title says it all
        return
    table = page.tables[entry.id]
    for change in entry.changes:
        owner, kind, key = change.slot
        if (kind != "mark" or getattr(table.game.marks.get(key), "shown", False)) and (
            line := describe(table, change)
        ):
            name = table.sheet(owner).name if len(entry.owners) > 1 else ""
            yield f"{name}: {line}" if name else line


def _summary(page: Page, entry: Entry) -> list[str]:
    shown = list(islice(_changes(page, entry), SHOWN_CHANGES + 1))
    details = [
        f"“{entry.reason}”" if entry.reason else "",
        *entry.text.lines,
        f"🎲 {' '.join(map(str, entry.dice[:SHOWN_DICE]))}" if entry.dice else "",
        " · ".join(shown[:SHOWN_CHANGES]),
    ]
    cut = len(entry.dice) > SHOWN_DICE or len(shown) > SHOWN_CHANGES or any(width(d) > 300 for d in details)
    undone = f" · ↩ undone by #{page.undone[entry.id]}" if entry.id in page.undone else ""
    day = f"<t:{int(datetime.fromisoformat(entry.at).timestamp())}:d>"
    return [
        (
            f"{f'{LOCK} ' * (entry.id in page.secrets)}**#{entry.id} "
            f"{escape(clip(entry.text.title, 250))}**{undone}"
        ),
        *(escape(clip(detail, 300)) for detail in details if detail),
        *([f"… in full: `/history entry:{entry.id}`"] if cut else []),
        f"{who_did(entry)} · session {entry.session} · {day}",
        "",
    ]


def history_reply(page: Page) -> Reply:
    blocks: list[tuple[int, list[str]]] = []
    room = PAGE_WIDTH - 900  # names may be longer than the mentions that they replace
    for entry in page.entries[:PAGE]:
        lines = _summary(page, entry)
        room -= sum(width(line) + 1 for line in lines)
        if blocks and room < 0:
            break
        blocks.append((entry.id, lines))
    title = f"History: {page.heading}" if page.heading else "History"
    if not blocks:
        return Reply(title, ["Nothing has happened here yet."])
    more = len(blocks) < len(page.entries)
    blocks.sort(reverse=True)
    has_newer, has_older = (not page.from_newest, more) if page.older else (more, True)
    target = f"history:{page.filter.about}:{page.filter.session}"
    buttons = [
        Button("Newer", f"{target}:{blocks[0][0]}:newer", disabled=not has_newer),
        Button("Older", f"{target}:{blocks[-1][0]}:older", disabled=not has_older),
    ]
    return Reply(
        title,
        [line for _, lines in blocks for line in lines],
        buttons=buttons if has_newer or has_older else [],
    )


def undo_reply(offer: UndoOffer) -> Reply:
    buttons = [
        Button("Undo", f"undo:{offer.entry}:{offer.fingerprint}", ButtonStyle.danger),
        Button("Cancel", "cancel"),
    ]
    footer = ["This adds an entry to the ledger, and erases nothing."]
    return from_text(offer.text, footer=footer, tone=Tone.OPEN, private=True, buttons=buttons)
