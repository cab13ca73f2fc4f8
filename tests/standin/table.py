"""A campaign on the stand-in, and a look at what was stored."""

from hearthkeeper.bot.storage import campaigns, entries
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.bot.storage.engines import snapshot
from hearthkeeper.host.doctor import ledger_faults

GUILD, GM, PLAYER = 1 << 30, 10, 20


async def found(discord, guild=GUILD):
    await (await discord.slash(guild, GM, "campaign create", name="Night Shift", system="wod")).answer()
    await (await discord.slash(guild, PLAYER, "character create", name="Cujo")).answer()


def award(discord, guild=GUILD, by=GM):
    return discord.slash(guild, by, "award bp", character="Cujo")


async def card(discord, guild=GUILD):
    return await (await discord.slash(guild, PLAYER, "advance", trait="Brawl")).answer()


async def ledger(url, guild=GUILD):
    """A server's entries, once every ledger has been replayed against its sheets."""

    def read(connection):
        snapshot(connection)
        assert list(ledger_faults(connection)) == []
        campaign = campaigns.in_channel(connection, guild, guild + 1)
        return list(map(entries.parse, entries.each(connection, campaign.id, range(1, campaign.entries + 1))))

    database = Database(url)
    try:
        return await database.read(read)
    finally:
        await database.close()


async def kinds(url, guild=GUILD):
    return [entry.kind for entry in (await ledger(url, guild))[1:]]
