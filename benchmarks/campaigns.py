"""The campaigns that are measured, made by the engine itself."""

from dataclasses import replace

from tests.long_campaign import play_of_many
from tests.play import Play

GM = 10
PLAYER = 20  # Cujo's; the other characters' players follow
GUILD = 1 << 30

SMALL_SHEET = "Strength 3, Dexterity 2, Wits 3, Brawl 2, Athletics 2, Drive 1, Occult 1, Stealth 2, Allies 2"
FULL_SHEET = (
    f"{SMALL_SHEET}, Academics 1, Computer 2, Crafts 1, Investigation 3, Medicine 1, Politics 1, Firearms 2, "
    "Larceny 1, Survival 2, Empathy 2, Persuasion 3, Contacts 2, Resources 2, Status 1"
)
PUBLIC_REASON = "held the door"
SECRET_REASON = "served the prince"


def guild_of(number):
    return GUILD + (number << 22)


def name_of(number):
    return f"Extra {number}" if number else "Cujo"


def small_play(gm=GM, rules=None):
    play = Play("wod", gm=gm)
    for number in range(4):
        play.add(name_of(number), SMALL_SHEET, player=PLAYER + number)
    return play.adopt(rules) if rules else play


def crowded_play(characters):
    """Each character has 31 traits and a player of their own."""
    play = play_of_many(map(name_of, range(characters)), FULL_SHEET, GM, PLAYER)
    assert len(play.sheet().traits) == 31
    return play


def secretive_play(secrets):
    """Some public awards, and then this many that only Cujo's player and the GM know of."""
    play = small_play()
    for number in range(40):
        play.do("award", by=GM, character=name_of(number % 4), pool="bp", reason=PUBLIC_REASON)
    for _ in range(secrets):
        play.do("award", by=GM, character="Cujo", pool="bp", reason=SECRET_REASON)
        play.ledger[-1] = replace(play.ledger[-1], audience=(f"u{PLAYER}",))
    return play
