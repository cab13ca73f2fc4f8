"""Within the stated limits, no reply breaks one of Discord's. simcord refuses any that does."""

import discord
import pytest
from discord import app_commands

from hearthkeeper.engine.systems import GAMES
from tests.group import labels, refusal, said
from tests.long_campaign import play_of_many, store_play


def long_name(number, size=80):
    return "".join(chr(97 + number // place % 26) for place in (676, 26, 1)).ljust(size, "_")


async def test_a_party_of_12_with_30_ticks_each_gets_its_whole_hearth_phase(group):
    await group.start("hearth")
    skills = [long_name(number, 40) for number in range(30)]
    for number in range(12):
        name, traits = f"Hero {number}", "skill: " + ", ".join(f"{skill} 50" for skill in skills)
        await group.do(group.gm, "character create", name=name, player=group.member(name), traits=traits)
        for start in range(0, 30, 10):
            await group.do(group.gm, "tick", trait=", ".join(skills[start : start + 10]), character=name)
    card = await group.do(group.gm, "hearth")
    assert (await group.all_pages(card)).count("55.0%") == 360
    await group.approve(card, *[99, 6] * 360)
    assert (await group.all_pages(card)).count("50 → 56") == 360
    assert (await group.all_pages(await group.do(group.gm, "session end"))).count("50 → 56") == 360
    assert "in full" in said(await group.do(group.gm, "history"))
    prompt = (await group.slash(group.gm, "undo", entry=49)).response
    assert (await prompt.attachments[0].read()).decode().count("56 → 50") == 360


async def test_a_full_sheet_of_the_longest_names(group):
    hero = "🐺_" * 40
    await group.start("dwindle", **{hero: ""})
    names = [long_name(number) for number in range(500)]
    for start in range(0, 500, 50):
        traits = "ability: " + ", ".join(f"{name} 1" for name in names[start : start + 50])
        await group.do(group.gm, "character edit", character=hero, traits=traits)
    sheet = await group.sheet(hero)
    assert all(name in sheet for name in names)
    assert "500 traits at most" in await group.refused(group.alice, "character set", trait="Thief", rating=1)
    await group.do(group.gm, "award xp", character=hero, reason="*" * 500)
    assert len(await group.choices(group.alice, "advance", "trait")) == 25
    assert "*" * 500 in await group.play(group.alice, "advance", trait=names[0], reason="*" * 500)
    assert "#13" in await group.all_pages(await group.do(group.gm, "history"), "Older")


async def test_the_most_characters_dice_and_points(group, url):
    crowd = play_of_many(map(long_name, range(200, 2000)), "Brawl 2", group.gm.id, first_player=1)
    await store_play(url, crowd, group.guild.id, group.channel.id)
    rows = "".join(f"{long_name(number)},2\n" for number in range(200))
    await group.quietly(group.gm, "character import", file=("party.csv", f"Name,Brawl\n{rows}".encode()))
    assert "2,000 characters" in await group.refused(group.gm, "character create", name="One more")
    await group.quietly(group.gm, "character retire", character=long_name(5))
    await group.quietly(group.gm, "character create", name="One more")
    assert "2,000" in await group.refused(group.gm, "character retire", character=long_name(5), retired=False)
    assert long_name(199) in await group.sheet(long_name(199))
    assert "200 successes" in said(await group.do(group.gm, "roll", what="200", dice=[8] * 200))
    await group.do(group.gm, "character party", member=True, character=long_name(0))
    await group.do(group.gm, "award bp", character=long_name(0), amount=1000)
    card = await group.do(group.gm, "advance", trait="Brawl", character=long_name(0))
    await group.approve(card, *[9] * 1001)
    assert (await group.all_pages(card)).count("9✓") == 1001
    assert ">99.9%" in refusal(
        await group.slash(group.gm, "odds", trait="Gnosis", character=long_name(1), bet=1000)
    )


async def test_the_command_tree_is_within_discords_limits(group):
    def size(node):
        assert (
            0 < len(node["description"]) <= 100
            and node["description"] != "…"
            and len(node.get("options", ())) <= 25
        )
        choices = sum(len(choice["name"]) + len(str(choice["value"])) for choice in node.get("choices", ()))
        return (
            len(node["name"]) + len(node["description"]) + choices + sum(map(size, node.get("options", ())))
        )

    tree = group.env.bot.tree
    slash_commands = tree.get_commands(type=discord.AppCommandType.chat_input)
    assert all(size(command.to_dict(tree)) <= 8000 for command in slash_commands)
    assert group.env.bot.intents.value == 1  # guilds alone


@pytest.mark.parametrize("system", GAMES)
async def test_every_option_with_autocomplete_and_every_help_topic_answers(group, system):
    await group.start(system, Hero=GAMES[system].book.example)
    commands = [c for c in group.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    offered = {
        (command.qualified_name, option.name): await group.choices(
            group.alice, command.qualified_name, option.name
        )
        for command in commands
        for option in command.parameters
        if option.autocomplete
    }
    assert offered["sheet", "character"] and bool(offered["character set", "trait"]) == (system != "custom")
    assert offered["roll", "what"]
    for topic in [*offered["help", "topic"], "advance"]:
        assert "no help" not in refusal(shown := await group.slash(group.alice, "help", topic=topic))
        assert not shown.response.attachments and not labels(shown)
    listed = said(await group.slash(group.alice, "help", topic="commands"))
    assert ("`/dwindle`" in listed, "`/hearth`" in listed) == (system == "dwindle", system == "hearth")
