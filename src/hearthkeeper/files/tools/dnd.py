"""What the readers of D&D sheets share."""

GAME = "dnd5e", "Dungeons & Dragons, 5th edition"
ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
LEFT_OUT = (
    "Skills, spells, features and equipment stay in that tool: "
    "only scores, classes, Hit Points and XP come here."
)


def modifier(score: int | None) -> int:
    return ((score or 10) - 10) // 2
