"""Each press beside the command that it stands for."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack

from tests.long_campaign import store_plays

from .bots import PAUSE, checked, database_in, start
from .campaigns import GM, GUILD, PLAYER, small_play
from .table import median_row

PAIRS = {
    "My character": "/sheet",
    "Party": "/party",
    "GM desk": "/party",
    "History": "/history",
    "Queue": "/pending",
    "Grow": "/odds",
    "A pick in Grow": "/advance",
    "A pick of a bet": "/advance",
    "Ask": "/advance",
    "Roll, to its menu": "/roll",
    "A pick of a trait to roll": "/roll",
    "Award, to its menus": "/award bp",
    "Award, to pay": "/award bp",
}


class Round:
    """Every press and command once. It leaves the sheets as it found them, but for points."""

    def __init__(self, discord, panel, times):
        self.discord = discord
        self.panel = panel
        self.times = times

    async def timed(self, label, sending, expected):
        """Until the last message that it makes has arrived, so a press that posts a card pays for both."""
        call = await sending
        message = await checked(call, expected)
        if label:
            self.times[label].append((call.shown_at - call.sent) * 1000)
        await asyncio.sleep(PAUSE)
        return message

    async def command(self, user, name, expected, **options):
        return await self.timed(f"/{name}", self.discord.slash(GUILD, user, name, **options), expected)

    async def press(self, label, user, message, button, expected):
        return await self.timed(label, self.discord.click(GUILD, user, message, button), expected)

    async def pick(self, label, message, menu, row, expected):
        return await self.timed(label, self.discord.pick(GUILD, PLAYER, message, menu, row), expected)

    async def withdraw(self, card):
        await self.press("", PLAYER, card, "Withdraw", "Withdrawn")

    async def by_commands(self):
        await self.command(PLAYER, "sheet", "Brawl")
        await self.command(PLAYER, "party", "Cujo")
        await self.command(PLAYER, "history", "History", character="Cujo")
        await self.command(PLAYER, "odds", "could raise")
        card = await self.command(PLAYER, "advance", "waiting for a GM", trait="Brawl")
        await self.command(GM, "pending", "is open")
        await self.withdraw(card)
        await self.withdraw(await self.command(PLAYER, "roll", "waiting for a GM", what="Brawl"))
        await self.command(GM, "award bp", "1 BP each", character="party")

    async def by_presses(self):
        await self.press("Party", PLAYER, self.panel, "Party", "Cujo")
        own = await self.press("My character", PLAYER, self.panel, "My character", "Brawl")
        await self.press("History", PLAYER, own, "History", "History")
        own = await self.press("Roll, to its menu", PLAYER, own, "Roll", "Brawl")
        own = await self.pick("A pick of a trait to roll", own, "Roll", "Brawl", "asks to roll")
        own = await self.press("", PLAYER, own, "◂ Back", "Brawl")
        own = await self.press("Grow", PLAYER, own, "Grow", "Raise or buy")
        own = await self.pick("A pick in Grow", own, "Raise or buy", "Drive", "asks to raise")
        own = await self.pick("A pick of a bet", own, "Bet", "1", "1 + 1 BP")
        card = await self.press("Ask", PLAYER, own, "Ask", "waiting for a GM")
        desk = await self.press("GM desk", GM, self.panel, "GM desk", "Cujo")
        await self.press("Queue", GM, desk, "Queue (1)", "is open")
        await self.withdraw(card)
        desk = await self.press("Award, to its menus", GM, desk, "Award", "An award")
        await self.press("Award, to pay", GM, desk, "Award", "1 BP each")

    async def take_back_the_awards(self):
        taking = self.discord.slash(GUILD, GM, "award bp", character="party", amount=-2)
        await self.timed("", taking, "2 BP")


async def beside_their_commands(folder, rounds):
    play = small_play()
    play.do("award", by=GM, character="party", pool="bp", amount=5)
    await store_plays(database_in(folder), [(play, GUILD)])
    times = defaultdict(list)
    async with AsyncExitStack() as stack:
        ours = await start(stack, folder)
        one = Round(ours.discord, await ours.do(GUILD, GM, "campaign panel", "My character"), times)
        for _ in range(max(1, rounds // 2)):
            await one.by_commands()
            await one.by_presses()
            await one.take_back_the_awards()
    for press, command in PAIRS.items():
        median_row(f"{press}, against {command}", times[press], times[command])
