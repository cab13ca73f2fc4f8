"""A link in a note works. Nothing else that someone types does anything."""

import pytest

from hearthkeeper.bot.ui.markdown import escape
from hearthkeeper.engine.basics.notes import note_line
from tests.group import raw

LINK = "https://wiki.example/~ann/_Old_Keep_(map)?a=1*2&b=x|y:z:#@here__"
GAP = "\u200b"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (LINK, f"<{LINK}>"),
        ("HTTP://x.example/é_é", "<HTTP://x.example/é_é>"),
        ("_See_ https://x.example/a_b.", r"\_See\_ <https://x.example/a_b>."),
        ("(https://x.example/a), http://y.example", "(<https://x.example/a>), <http://y.example>"),
        ("<https://x.example/a.>", "<https://x.example/a.>"),
        ("**https://x.example**", r"\*\*<https://x.example>\*\*"),
        ("[bank](https://x.example)", f"[bank]{GAP}(<https://x.example>)"),
        ("[bank](<https://x.example>)", f"[bank]{GAP}(<https://x.example>)"),
        ("[https://a.example](https://b.example)", f"[<https://a.example>]{GAP}(<https://b.example>)"),
        ("https://x.example/<@1> @everyone", f"<https://x.example/><{GAP}@1> @{GAP}everyone"),
        ("https://x.example/>__a__", r"<https://x.example/>>\_\_a\_\_"),
        ("\\https://x.example\\", r"\\<https://x.example>\\"),
        ("steam://run/1 https://", f"steam:{GAP}//run/1 https:{GAP}//"),
    ],
)
def test_only_the_address_in_a_note_is_live(typed, shown):
    assert escape(note_line("Map", typed)) == f"Map: {shown}"


async def test_a_link_in_a_note_works_wherever_the_note_is_shown_whole(group):
    await group.start("wod", Cujo="")
    written = await group.do(group.alice, "character note", name="Map", text=f"*Here*: {LINK}")
    sheet = await group.slash(group.bob, "sheet", character="Cujo")
    entry = await group.slash(group.bob, "history", entry=int(raw(written).rpartition("#")[2]))
    for message in (written, sheet, entry):
        assert rf"Map: \*Here\*: <{LINK}>" in raw(message)
    for command, options in (
        ("history", {}),  # which may cut a note short
        ("award bp", {"character": "Cujo", "reason": LINK}),
        ("character rename", {"character": "Cujo", "name": "https://x.example"}),
        ("sheet", {"character": "https://y.invalid/nobody/at/all"}),
    ):
        assert "://" not in raw(await group.slash(group.gm, command, **options))
    assert group.pinged() == []


async def test_deleting_a_campaign_says_that_open_requests_go_too(group):
    await group.start("wod")
    assert "Open requests go too" in raw(await group.slash(group.gm, "campaign delete"))
