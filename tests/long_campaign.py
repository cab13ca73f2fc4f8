"""Years of play, made by the engine itself."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from hearthkeeper.bot.services.ledger import rows_of
from hearthkeeper.bot.storage import campaigns, entries, sessions, sheets
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.bot.storage.migrate import migrate
from hearthkeeper.engine import Refusal
from hearthkeeper.files.campaign_reader import Archive

from .play import Play

CAMPAIGN_NAME = "Ten Years"
NAMES = ("Cujo", "Marisol", "Ines", "Big Tam")
WORDS = "held the door alone, lied to a prince, found her brother and burned every bridge to the yard"


def roll(play, rng, name, player, made):
    """Rolls are most of a ledger and change nothing, so those in `made` are used again to save time."""
    modifier = rng.randrange(6)
    key = (name, play.rating("Brawl", name), modifier, rng.randrange(20))
    if key in made:
        play.ledger.append(
            replace(made[key], id=len(play.ledger) + 1, at=play.at, session=play.table.session)
        )
    else:
        play.do("roll", by=player, character=name, what="Wits + Brawl", modifier=modifier)
        made[key] = play.ledger[-1]


def long_play(size, gm, player):
    rng = random.Random(1)
    play = Play("wod", dice=rng, gm=gm)
    for number, name in enumerate(NAMES):
        play.do("character create", by=player + number, name=name, traits="Brawl 2, Drive 1, Occult 1")
    rolls = {}
    while len(play.ledger) < size - 2:
        now = datetime(2016, 1, 1, tzinfo=UTC) + timedelta(minutes=105 * len(play.ledger))
        play.at = f"{now:%Y-%m-%dT%H:%M:%SZ}"
        name = rng.choice(NAMES)
        draw = rng.random()
        try:
            if draw < 0.01:
                play.do("session start", by=gm)
            elif draw < 0.3:
                play.do(
                    "award", by=gm, character=name, pool="bp", reason=" ".join(rng.sample(WORDS.split(), 6))
                )
            elif draw < 0.4:
                play.do("advance", by=gm, character=name, trait=rng.choice(["Brawl", "Occult"]))
            elif draw < 0.45:
                play.do("character edit", by=gm, character=name, traits="Brawl 2, Occult 1")
            else:
                roll(play, rng, name, player + NAMES.index(name), rolls)
        except Refusal:
            continue
    play.do(
        "character set",
        by=gm,
        character="Cujo",
        trait="Brawl",
        rating=1 + (play.rating("Brawl", "Cujo") != 2),
    )
    play.do("session start", by=gm)
    return play


def play_of_many(names, traits, gm, first_player):
    """Each character has a player of their own."""
    play = Play("wod", gm=gm)
    sheets = {}
    for player, name in enumerate(names, first_player):
        play.add(name, traits, player=player)
        sheets.update(play.table.sheets)
        # Making a character looks over every sheet, and needs only the newest to find the next number.
        newest = play.table.characters[-1]
        play.table = replace(play.table, sheets={newest.owner: newest})
    play.table = replace(play.table, sheets=sheets)
    return play


async def store_long_campaign(url, size, guild, channel, gm, player):
    await store_play(url, long_play(size, gm, player), guild, channel)


async def store_play(url, play, guild, channel):
    await store_plays(url, [(play, guild)], channel)


def rows_for(play):
    """The rows of its entries, and those of its sheets with the covers that its secrets give them."""
    archive = Archive(CAMPAIGN_NAME, play.table, iter(play.ledger))
    entry_rows = [entries.to_row(entry, entries.to_listing(*now)) for entry, now in archive.ledger]
    return entry_rows, rows_of(play.table, archive.sheets().values())


async def store_plays(url, plays, channel=None):
    """Each play in its own server. Its channel is the stand-in's, unless one is given."""

    rows = {play: rows_for(play) for play in {play for play, _ in plays}}  # many servers may share a play

    def store(connection):
        for play, guild in plays:
            entry_rows, sheet_rows = rows[play]
            id = campaigns.create(connection, guild, CAMPAIGN_NAME, play.system, campaigns.Gms((play.gm,)))
            campaigns.link(connection, id, channel or guild + 1)
            entries.append(connection, id, entry_rows)
            sheets.save(connection, id, sheet_rows)
            sessions.read_again(connection, id)

    await migrate(url)
    database = Database(url)
    await database.write(plays[0][1], store)
    await database.close()
