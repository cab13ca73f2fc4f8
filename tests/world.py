"""A living world at the real bot: a lead, two more GMs, and a channel for each table."""

from tests.group import said


class World:
    """`group.gm` is the founder. Ash is Alice's, Bo is Bob's and Cy is Cara's."""

    def __init__(self, group):
        self.group = group
        self.hall = group.channel
        self.north, self.south = (group.guild.create_text_channel(name) for name in ("north", "south"))
        self.nora, self.sam = group.member("nora"), group.member("sam")

    async def found(self, system, **characters):
        group = self.group
        await group.start(system, "The Marches", **characters)
        for channel in (self.north, self.south):
            await group.do(group.gm, "campaign link", where=channel, name="The Marches")
        for gm in (self.nora, self.sam):
            await group.do(group.gm, "campaign gm add", who=gm)
        await self.set(tables="many")
        return self

    async def set(self, **options):
        for option, value in options.items():
            await self.group.do(self.group.gm, "campaign set", option=option, value=value)

    async def open(self, gm, where, *players, **options):
        """Returns the table's own message, once these players have pressed Join."""
        board = await self.group.do(gm, "session start", where=where, **options)
        for player in players:
            joined = await player.click(board, label="Join")
            assert not joined.response.ephemeral, said(joined)
        return board

    async def undo(self, gm, where, **options):
        prompt = await self.group.slash(gm, "undo", where=where, **options)
        return said((await gm.click(prompt.response, label="Undo")).followups[0])

    async def points(self, pool, *names):
        return [(await self.group.ratings(name)).get(pool, 0) for name in names]


async def dnd_world(group):
    return await World(group).found("dnd5e", Ash="Fighter 3", Bo="Wizard 5", Cy="Rogue 4")


def as_it_is_now(message, channel):
    return next(said(each) for each in channel.history() if each.id == message.id)
