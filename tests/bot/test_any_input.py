"""Every command, with seeded odd values and presses: always an answer, and never an internal error."""

import random

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from hearthkeeper.engine.systems import GAMES
from tests.group import components, labels, said

ODD = [
    " ",
    "\0",
    "party",
    "*_`|~" * 30,
    "é" * 80,
    "x" * 3000,
    "0",
    "-3",
    "2d6",
    "a: b",
    "(",
    "Wits +",
    "ﷺ" * 80,
]
NUMBERS = [0, 1, 1, 2, 3, 5, -1, 999, 1001, 2**53 - 1, -(2**53) + 1]
LEFT_OUT = (
    "campaign delete",
    "campaign unlink",
    "campaign gm remove",
    "campaign gm add",
    "forget-me",
    "campaign link",
)


async def value_for(group, rng, who, command, option):
    if option.choices:
        return rng.choice(option.choices).value
    if option.type is Kind.string:
        offered = list(await group.choices(who, command, option.name)) if option.autocomplete else []
        text = rng.choice(offered if offered and rng.random() < 0.8 else [*ODD, "Ada", "Bo", "3", "new+1"])
        return text[: option.max_value]
    if option.type in (Kind.integer, Kind.number):
        number = rng.choice(NUMBERS if option.type is Kind.integer else [0, 0.5, 2.0, -1.0, 1e15])
        return max(option.min_value, min(number, option.max_value))
    return {
        Kind.channel: group.channel,
        Kind.role: group.guild.default_role,
        Kind.boolean: rng.random() < 0.5,
        Kind.attachment: ("a.csv", rng.choice([b"", b"Trait,Rating\nAthletics,2\n", b"{}"])),
    }.get(option.type, rng.choice([group.alice, group.bob]))


@pytest.mark.parametrize("system", GAMES)
async def test_any_command_gets_an_answer(group, system):
    rng = group.dice.afterwards = random.Random(system)
    await group.start(system, Ada=GAMES[system].book.example, Bo="")
    commands = [c for c in group.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    public = 0
    for command in rng.sample(commands * 2, len(commands) * 2):
        who, name = rng.choice([group.gm, group.gm, group.alice]), command.qualified_name
        if name in LEFT_OUT:
            continue
        given = [option for option in command.parameters if option.required or rng.random() < 0.4]
        result = await group.slash(
            who, name, **{o.name: await value_for(group, rng, who, name, o) for o in given}
        )
        assert said(result) and "went wrong" not in said(result)
        public += not result.response.ephemeral
        if menus := [item for item in components(result) if item.get("options")]:
            chosen = rng.choice(menus)
            await who.select(
                result.response, [rng.choice(chosen["options"])["value"]], custom_id=chosen["custom_id"]
            )
        elif buttons := labels(result):
            assert (await who.click(result.response, label=rng.choice([buttons[0], *buttons]))).acknowledged
    assert public > 5
    file = await group.file(group.gm, "campaign export")
    await group.do(group.gm, "campaign import", where=group.guild.create_text_channel("copy"), file=file)
