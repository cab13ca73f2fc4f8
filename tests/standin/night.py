"""A living world on the stand-in: a roster moves in, and each table has a GM, a channel and five players."""

from dataclasses import dataclass

from .payloads import Person
from .server import Discord
from .table import GM, GUILD

LEAD = GM
SEATS = 5
CHARACTERS_EACH = 5
_FIRST_GM = 100
_FIRST_PLAYER = 318_223_344_556_677_001


def player_of(character):
    return _FIRST_PLAYER + character // CHARACTERS_EACH


def roster(characters):
    rows = (f"Hero {number},{player_of(number)},2,1\n" for number in range(characters))
    return ("Name,Player,Brawl,Stealth\n" + "".join(rows)).encode()


@dataclass(frozen=True)
class GameTable:
    """Each method sends one interaction, and returns its Call."""

    discord: Discord
    number: int

    @property
    def gm(self):
        return _FIRST_GM + self.number

    @property
    def channel(self):
        return GUILD + 2 + self.number

    @property
    def seats(self):
        """Each player's first character, by name."""
        first = self.number * SEATS
        characters = (player * CHARACTERS_EACH for player in range(first, first + SEATS))
        return {f"Hero {number}": player_of(number) for number in characters}

    def run(self, command, /, **options):
        return self.discord.slash(GUILD, self.gm, command, where=self.channel, **options)

    def play(self, character, command, /, **options):
        player = self.seats[character]
        return self.discord.slash(GUILD, player, command, where=self.channel, character=character, **options)

    def press(self, message, label):
        return self.discord.click(GUILD, self.gm, message, label)


async def _lead(discord, command, expected, /, **options):
    answer = await (await discord.slash(GUILD, LEAD, command, **options)).answer(seconds=120)
    assert expected in str(answer), answer


async def move_in(discord, characters, tables):
    """Returns the tables, none of them open yet."""
    every = [GameTable(discord, number) for number in range(tables)]
    await _lead(discord, "campaign create", "The Marches", name="The Marches", system="wod")
    await _lead(discord, "campaign set", "many", option="tables", value="many")
    for table in every:
        await _lead(discord, "campaign link", "The Marches", where=table.channel, name="The Marches")
        await _lead(discord, "campaign gm add", "A GM is added", who=Person(table.gm))
    file = discord.upload("roster.csv", roster(characters))
    await _lead(discord, "character import", f"Imported {characters}", file=file)
    return every
