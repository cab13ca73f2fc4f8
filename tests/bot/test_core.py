"""What the core stores, and what it loads."""

import json
import re
from dataclasses import replace

import pytest

from hearthkeeper.bot.storage import campaigns, cards, sheets
from hearthkeeper.bot.storage.database import Overtaken
from hearthkeeper.engine import CAMPAIGN, msg
from hearthkeeper.engine.play import traits
from tests.group import Group, labels, said


async def rows(group, query):
    return await group.env.bot.database.read(lambda c: [tuple(row) for row in c.exec_driver_sql(query)])


async def last_entry(group):
    [(body,)] = await rows(group, "SELECT body FROM ledger ORDER BY number DESC LIMIT 1")
    return json.loads(body)


# Cards


@pytest.mark.parametrize("verdict", ["Approve", "Deny", "Withdraw"])
async def test_a_closed_card_cannot_be_claimed_again(group, verdict):
    await group.start("wod", Cujo="")
    posted = await group.do(group.alice, "advance", trait="Brawl")
    database = group.env.bot.database
    [(campaign, id)] = await rows(group, "SELECT campaign_id, id FROM requests")
    while_open = await database.read(lambda c: cards.get(c, campaign, id))
    group.dice.faces.append(8)
    await (group.alice if verdict == "Withdraw" else group.gm).click(posted, label=verdict)
    before = await group.stored()
    late = replace(while_open, status="lapsed", decided_by=group.bob.id)
    with pytest.raises(Overtaken):
        await database.write(group.guild.id, lambda c: cards.claim(c, campaign, late))
    assert await group.stored() == before


# Entries as messages


async def test_an_entry_is_stored_as_a_template_with_people_and_characters_as_ids(group):
    await group.start("wod", Cujo="")
    shown = await group.do(group.gm, "character transfer", character="Cujo", player=group.bob)
    assert "bob now plays Cujo" in said(shown)
    title = (await last_entry(group))["text"]["title"]
    assert "bob" not in title["say"] and "Cujo" not in title["say"]
    assert {"person": str(group.bob.id), "name": "bob"} in title["with"].values()
    assert {"character": 1, "name": "Cujo"} in title["with"].values()
    names = {name: part["name"] for name, part in title["with"].items()}
    assert title["say"].format(**names) == "bob now plays Cujo"


async def test_a_number_is_stored_as_an_argument(group):
    await group.start("wod", Cujo="")
    await group.do(group.gm, "award bp", character="Cujo", amount=37)
    stored = json.dumps((await last_entry(group))["text"])
    assert '"new": 37' in stored
    assert not re.search(r'"[^":]*37[^":]*"', stored)


@pytest.fixture
async def purchase(group):
    await group.start("v5", Ines="")
    await group.do(group.gm, "award points", character="Ines", amount=20)
    card = await group.do(group.alice, "buy", trait="Brawl")
    assert "asks to raise Brawl" in said(card) and "3 XP" in said(card)
    return card


async def test_a_card_that_is_worded_anew_takes_one_press(group, purchase, monkeypatch):
    def reworded(template, /, **arguments):
        return msg(template.replace("asks to raise", "would like more"), **arguments)

    monkeypatch.setattr(traits, "msg", reworded)
    assert "would like more Brawl" in said(await group.slash(group.gm, "pending"))
    assert "XP 20 → 17" in await group.approve(purchase)


async def test_a_card_with_a_new_price_asks_again(group, purchase):
    await group.do(group.gm, "campaign cost", category="skill", needed="7")
    again = await group.gm.click(purchase, label="Approve")
    assert "7 XP" in said(again) and "Approve" in labels(again)
    assert "20 XP" in await group.sheet("Ines")
    assert "XP 20 → 13" in await group.approve(again.response)


# Loading


async def test_an_award_loads_only_the_sheets_that_it_touches(group, monkeypatch):
    await group.start("wod", Cujo="", Marisol="")
    crowd = "Name,Brawl\n" + "".join(f"Extra {number},1\n" for number in range(60))
    await group.slash(group.gm, "character import", file=("crowd.csv", crowd.encode()), player=group.cara)
    assert await rows(group, "SELECT count(*) FROM sheets WHERE name IS NOT NULL") == [(62,)]
    loaded = set()
    load = sheets.load

    def watched(connection, campaign, selectors, found):
        load(connection, campaign, selectors, found)
        loaded.update(found.bodies)

    monkeypatch.setattr(sheets, "load", watched)
    assert "BP 0 → 1" in said(await group.do(group.gm, "award bp", character="Marisol"))
    assert loaded - {CAMPAIGN} == {2}


# Sessions


async def sessions_of(group, columns):
    campaign = await group.env.bot.database.read(
        lambda c: campaigns.in_channel(c, group.guild.id, group.channel.id)
    )
    return await rows(
        group, f"SELECT {columns} FROM sessions WHERE campaign_id = {campaign.id} ORDER BY number"
    )


STATE = "number, title, started IS NOT NULL, ended IS NOT NULL"


@pytest.fixture
async def two_sessions(group):
    await group.start("wod", Cujo="")
    await group.do(group.gm, "session start", title="The rail yard")
    await group.do(group.gm, "award bp", character="Cujo")
    await group.do(group.gm, "session start", title="The docks")


async def test_a_session_is_a_row_with_its_channel_and_gm(group, two_sessions):
    assert await sessions_of(group, STATE) == [
        (1, "The rail yard", True, True),
        (2, "The docks", True, False),
    ]
    assert await sessions_of(group, "channel_id, gm_id") == [(group.channel.id, group.gm.id)] * 2
    await group.do(group.gm, "session end")
    assert (await sessions_of(group, STATE))[-1] == (2, "The docks", True, True)


async def test_the_rows_follow_an_undo_and_its_undo(group, two_sessions):
    before = await sessions_of(group, "number, title, started, ended")
    await group.undo(entry=(await last_entry(group))["id"])
    assert await sessions_of(group, STATE) == [(1, "The rail yard", True, False)]
    await group.undo(entry=(await last_entry(group))["id"])
    assert await sessions_of(group, "number, title, started, ended") == before


async def test_an_import_has_the_rows_of_the_sessions_that_stand(group, two_sessions):
    await group.do(group.gm, "session start", title="A slip")
    await group.undo(entry=(await last_entry(group))["id"])
    elsewhere = Group(group.env, group.make_bot, group.dice)
    await elsewhere.do(elsewhere.gm, "campaign import", file=await group.file(group.gm, "campaign export"))
    moved = await sessions_of(elsewhere, "number, title, started, ended")
    assert [title for _, title, _, _ in moved] == ["The rail yard", "The docks"]
    assert moved == await sessions_of(group, "number, title, started, ended")


# Damaged imports


def nested(depth):
    return {"say": "{inner}", "with": {"inner": nested(depth - 1)}} if depth else "x"


def doubling(depth):
    return {"say": "{inner}{inner}", "with": {"inner": doubling(depth - 1)}} if depth else "x"


DAMAGED_LINES = {
    "a missing argument": {"say": "{who} gets some"},
    "an unknown style": {"say": "{count:wide}", "with": {"count": 1}},
    "words where a number belongs": {"say": "{count:figure}", "with": {"count": "many"}},
    "a plural with no count": {"say": "a die", "plural": "dice"},
    "a template that is no text": {"say": 7},
    "a line break": {"say": "one\ntwo"},
    "a character with no number": {"character": "Ines", "name": "Ines"},
    "a person with no id": {"person": "alice", "name": "alice"},
    "an unknown shape": {"shout": "x"},
    "too deep": nested(60),
    "too long when written out": doubling(20),
}
DAMAGED_AS_KNOWN = {
    "no sheets": lambda known: known.pop("sheets"),
    "an unknown reader": lambda known: known.update(sheets={"1": ["everybody"]}),
    "a negative die": lambda known: known.update(dice=[-1]),
    "an unknown pool": lambda known: known["changes"][0].update(key="gold"),
    "words for points": lambda known: known["changes"][0].update(after="two"),
}


@pytest.fixture
async def export(group):
    """Its last entry is a public award on top of a secret one. The group has moved to a free channel."""
    await group.start("v5", Ines="")
    await group.quietly(group.gm, "award points", character="Ines", amount=7, secret=True)
    await group.do(group.gm, "award points", character="party", amount=2)
    document = await group.export()
    group.channel = group.guild.create_text_channel("second")
    return document


def as_file(document):
    return "night-shift.json", json.dumps(document).encode()


async def assert_refused(group, document, damage):
    text = await group.refused(group.gm, "campaign import", file=as_file(document))
    assert "damaged: ledger entry 3 " in text and "Nothing was imported" in text, damage


@pytest.mark.parametrize("part", ["messages", "as_known"])
async def test_an_import_with_a_damaged_message_is_refused(group, export, part):
    lines = export["ledger"][-1][part]["text"]["lines"]
    for damage, line in DAMAGED_LINES.items():
        lines.append(line)
        await assert_refused(group, export, damage)
        lines.pop()
    await group.do(group.gm, "campaign import", file=as_file(export))


async def test_an_import_with_impossible_values_as_known_is_refused(group, export):
    for damage, spoil in DAMAGED_AS_KNOWN.items():
        document = json.loads(json.dumps(export))
        spoil(document["ledger"][-1]["as_known"])
        await assert_refused(group, document, damage)
