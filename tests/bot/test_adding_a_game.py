"""A game that no shared code has heard of gets everything."""

import re
from pathlib import Path

import hearthkeeper
from hearthkeeper.engine.systems import GAMES
from tests.group import open_group, said
from tests.small_game import LANTERNS


async def test_a_new_game_runs_through_the_real_bot(url):
    async with open_group(url, {**GAMES, "lanterns": LANTERNS}) as group:
        await group.start("lanterns", Wick="Courage 1")
        assert "1 missing" in await group.refused(group.alice, "advance", trait="Courage")
        await group.do(group.gm, "award oil", character="party", amount=2)
        assert list(await group.choices(group.alice, "advance", "trait")) == ["Courage", "Wonder"]
        card = await group.do(group.alice, "advance", trait="courage")
        assert "needs 3 · 66.7%" in said(card)
        assert "Courage 1 → 2" in await group.approve(card, 3)
        assert "Wick: Courage 1 → 2" in said(await group.do(group.gm, "session recap"))
        await group.undo()
        await group.do(group.gm, "campaign cost", category="flame", needed="6")
        assert "gutters" in await group.play(group.alice, "advance", trait="Courage", dice=[5])
        assert "`/award oil`" in await group.refused(group.alice, "buy", trait="Wonder")
        file = await group.file(group.gm, "campaign export")
        group.channel = group.guild.create_text_channel("second")
        await group.do(group.gm, "campaign import", file=file)
        assert (await group.sheet("Wick")).startswith("Wick\n1 Oil\n\nFlames\nCourage 1")


def test_shared_code_names_no_game():
    root = Path(hearthkeeper.__file__).parent
    folders = ("bot/storage", "bot/services", "bot/ui", "files", "engine/[!s]*", "engine/state")
    words = re.compile(
        r"(?i)\b(wod|exalted|scion|(?<!/phase )hearth|doctor.who|dwindle|fast.d10|bp|xp|ap|loot)\b"
    )
    sources = [path for folder in folders for path in root.glob(f"{folder}/*.py")]
    assert len(sources) > 40
    assert {path.name: found for path in sources if (found := words.findall(path.read_text("utf-8")))} == {}
