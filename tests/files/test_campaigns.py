"""Campaign files: whole, or refused."""

import gzip
import json
import random

import pytest

from hearthkeeper.engine import Refusal
from hearthkeeper.engine.mechanics.counters import counts_of
from hearthkeeper.engine.play.lookup import lookup_trait
from hearthkeeper.engine.reports.rules import costs_text, help_text
from hearthkeeper.engine.reports.sheets import party_text, sheet_text
from hearthkeeper.engine.state.codec import dump_entry
from hearthkeeper.engine.state.ledger import differing
from hearthkeeper.engine.systems import GAMES
from hearthkeeper.files.campaign_reader import read_campaign
from hearthkeeper.files.campaign_writer import CampaignWriter
from hearthkeeper.files.sheet_reader import read_sheets
from hearthkeeper.files.sheet_writer import write_sheets
from tests.play import GM, Play
from tests.random_play import random_play


def written(campaign, limit=10**8, times=1):
    bodies = [json.dumps(dump_entry(entry)) for entry in campaign.ledger] * times
    with CampaignWriter() as writer:
        writer.begin("Night Shift", campaign.table, [], len(bodies))
        writer.add_entries(bodies)
        return writer.finish(limit)


def read(data):
    archive = read_campaign(
        data if isinstance(data, bytes) else json.dumps(data).encode(), GAMES, GM, "2026-03-02T10:00:00Z"
    )
    archive.ledger = [entry for entry, _ in archive.ledger]
    return archive


@pytest.mark.parametrize("system", GAMES)
def test_export_import_and_export_give_the_same_campaign(system):
    for seed in range(3):
        *_, (play, _) = random_play(system, seed, undos=True, many_tables=seed == 2)
        archive = read(written(play).data)
        assert archive.ledger == play.ledger and not differing(archive.table.sheets, play.table.sheets)
        assert written(archive) == written(play)


def carried(table):
    def counts(who):
        traits = (lookup_trait(table, who, key) for key in {*who.traits, *table.rules.listed})
        return {trait.key: counts_of(table, who, trait) for trait in traits if table.rules.counters}

    return [(who.name, who.traits, who.pools, counts(who)) for who in table.characters]


@pytest.mark.parametrize("system", GAMES)
def test_played_sheets_read_back_the_same_in_every_format(system):
    *_, (play, _) = random_play(system, 0, left_out=["campaign cost"])
    for format in ("csv", "xlsx", "json"):
        fresh = Play(system)
        sheets, notes = read_sheets(fresh.table, *write_sheets(play.table, play.table.characters, format))
        fresh.do("character import", by=GM, sheets=sheets)
        assert notes == []
        assert carried(fresh.table) == carried(play.table)


def test_a_large_campaign_is_compressed_until_it_fits():
    *_, (play, _) = random_play("wod", 0)
    file = written(play)
    for ending in (".json.gz", ".json.xz"):
        file = written(play, len(file.data) - 1)
        assert file.name.endswith(ending) and read(file.data).ledger == play.ledger
        with pytest.raises(Refusal, match="damaged"):
            read(file.data[:-30])
    with pytest.raises(Refusal, match="too large"):
        written(play, 100)


def test_an_export_over_10_mib_is_compressed_even_where_the_server_allows_more():
    """Otherwise it could not be imported into a server with Discord's ordinary limit."""
    *_, (play, _) = random_play("wod", 0)
    assert written(play, 50 << 20).name.endswith(".json")
    file = written(play, 50 << 20, times=(13 << 20) // len(written(play).data))
    assert file.name.endswith(".json.gz")
    assert len(file.data) <= 10 << 20 < len(gzip.decompress(file.data))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda d: d.update(format=2), "later format"),
        (lambda d: d.pop("ledger"), "not a whole campaign"),
        (lambda d: d["campaign"].update(system="chess"), "doesn't know"),
        (lambda d: d["characters"][0]["pools"].update(bp=99), "does not add up to what it says of Cujo"),
        (lambda d: d["campaign"]["options"].update(bets="off"), "does not add up"),
        (lambda d: d["ledger"].pop(0), "#1 is missing"),
        (lambda d: d["ledger"].pop(), "does not add up"),
        (lambda d: d["ledger"][1].update(by=7), "entry 2"),
        (lambda d: d["ledger"][1]["changes"][0].update(key="gold"), "entry 2"),
    ],
)
def test_a_damaged_or_later_file_is_refused(spoil, words):
    document = json.loads(written(Play("wod").add(bp=2)).data)
    spoil(document)
    with pytest.raises(Refusal, match=words):
        read(document)


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


@pytest.mark.parametrize("system", ["wod", "hearth", "doctor-who", "dwindle"])
def test_any_damage_gives_a_refusal_or_a_campaign_that_works(system):
    *_, (play, _) = random_play(system, 1, steps=120)
    rng, document, refused = random.Random(system), json.loads(written(play).data), 0
    for holder, key in rng.sample(list(places(document)), 150):
        kept, holder[key] = (
            holder[key],
            rng.choice([None, -1, 2**70, 1.5, "", "x\0", "\ud800", [], {}, True, [[]]]),
        )
        try:
            archive = read(document)
        except Refusal:
            refused += 1
        else:
            table = archive.table
            views = [party_text(table), costs_text(table), help_text(table.rules, table)]
            assert all(
                str(view).encode() for view in [*views, *(sheet_text(table, who) for who in table.characters)]
            )
            assert read(written(archive).data).ledger == archive.ledger
        holder[key] = kept
    assert refused > 90


def test_a_file_with_only_the_promised_keys_opens():
    entry = {"id": 7, "at": "2026-03-01T20:15:00Z", "session": 1, "kind": "advance", "character": "Cujo"}
    entry |= {"by": "1001", "approved_by": "1000", "dice": [8, 3], "changes": []}
    cujo = {
        "name": "Cujo",
        "traits": [{"name": "Brawl", "category": "skill", "rating": 3}],
        "pools": {"bp": 2},
    }
    archive = read(
        {"format": 1, "campaign": {"name": "N", "system": "wod"}, "characters": [cujo], "ledger": [entry]}
    )
    [who] = read(written(archive).data).table.characters
    assert (who.rating("Brawl"), who.pool("bp"), archive.ledger[0].dice) == (3, 2, (8, 3))


def test_a_rating_and_a_goal_below_zero_come_back():
    play = Play("pf2e").add(traits="Strength -2")
    play.do("plan add", trait="Strength")
    assert read(written(play).data).ledger == play.ledger
