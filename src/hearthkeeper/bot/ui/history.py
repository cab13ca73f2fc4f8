"""The ledger, a page at a time."""

from dataclasses import replace

from ..services.history import CHANGES_SHOWN, PAGE, InFull, Listed, Opening, Page
from .cards import entry_reply, lock_on, who_did
from .markdown import clip, day_of, escape, width
from .replies import PAGE_WIDTH, Button, Menu, Pick, Reply

SHOWN_DICE = 30
_DETAIL_WIDTH = 300


def _summary(listed: Listed) -> list[str]:
    entry, changes, undone_by = listed
    heading = f"{lock_on(entry)}**#{entry.id} {escape(clip(entry.text.title, 250))}**"
    if undone_by:
        heading += f" · ↩ undone by #{undone_by}"
    details = [
        f"“{entry.reason}”" if entry.reason else "",
        *entry.text.lines,
        f"🎲 {' '.join(map(str, entry.dice[:SHOWN_DICE]))}" if entry.dice else "",
        " · ".join(changes[:CHANGES_SHOWN]),
    ]
    lines = [heading, *(escape(clip(detail, _DETAIL_WIDTH)) for detail in details if detail)]
    if (
        len(entry.dice) > SHOWN_DICE
        or len(changes) > CHANGES_SHOWN
        or max(map(width, details)) > _DETAIL_WIDTH
    ):
        lines.append(f"… in full: `/history entry:{entry.id}`")
    session = f"session {entry.session}" if entry.session else "between games"
    return [*lines, f"{who_did(entry)} · {session} · {day_of(entry.at)}", ""]


def history_reply(page: Page) -> Reply:
    blocks: dict[int, list[str]] = {}
    room = PAGE_WIDTH - 900  # names may be longer than the mentions that they replace
    for listed in page.entries[:PAGE]:
        lines = _summary(listed)
        room -= sum(width(line) + 1 for line in lines)
        if blocks and room < 0:
            break
        blocks[listed.entry.id] = lines
    title = f"History: {page.heading}" if page.heading else "History"
    byline = f"Only what <@{page.filter.gm}> did or decided" if page.filter.gm else ""
    if not blocks:
        return Reply(title, ["Nothing has happened here yet."], byline=byline)
    more = len(blocks) < len(page.entries)
    has_newer = not page.from_newest if page.older else more
    has_older = more if page.older else True
    by = f"g{page.filter.gm}" if page.filter.gm else ""
    target = f"history:{page.filter.about}{by}:{page.filter.session}"
    buttons = [
        Button("Newer", f"{target}:{max(blocks)}:newer", disabled=not has_newer),
        Button("Older", f"{target}:{min(blocks)}:older", disabled=not has_older),
    ]
    newest_first = [line for number in sorted(blocks, reverse=True) for line in blocks[number]]
    titles = {listed.entry.id: listed.entry.text.title for listed in page.entries}
    rows = [Pick(str(number), f"#{number} {titles[number]}") for number in sorted(blocks, reverse=True)]
    menu = Menu("Open an entry", "entry", rows)
    turning = buttons if has_newer or has_older else []
    return Reply(title, newest_first, byline=byline, menus=[menu], buttons=turning)


def in_full_reply(found: InFull) -> Reply:
    return entry_reply(found.entry, undone_by=found.undone_by)


def opened_reply(opening: Opening) -> Reply:
    """In private, with what this reader can do about it."""
    reply = in_full_reply(opening.found)
    number = opening.found.entry.id
    buttons = list(reply.buttons)
    if opening.own_denied_card:
        buttons.append(Button("Ask again", f"again:{opening.own_denied_card:x}"))
    if opening.can_be_undone:
        buttons.append(Button("Undo", f"undo-entry:{number}"))
    if opening.can_be_revealed:
        buttons.append(Button("Reveal", f"reveal-entry:{number}"))
    return replace(reply, private=True, buttons=buttons)
