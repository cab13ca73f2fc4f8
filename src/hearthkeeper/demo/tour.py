"""`hearthkeeper demo --tour`: an evening at each table, printed as the bot posts it."""

import re
from typing import Any

import discord

from .world import PEOPLE, TABLES, World, demo_world, typed_for


def _plain(world: World, markdown: str) -> str:
    names = {str(actor.id): PEOPLE[key] for key, actor in world.people.items()}
    named = re.sub(r"<@([0-9]+)>", lambda found: "@" + names.get(found[1], "someone"), markdown)
    return re.sub(r"\\(.)|\*\*|\u200b", lambda found: found[1] or "", named)


def _lines(world: World, message: discord.Message) -> list[str]:
    parts = ["(only they see this)" if message.flags.ephemeral else "", message.content]
    parts += [
        part or "" for embed in message.embeds for part in (embed.title, embed.description, embed.footer.text)
    ]
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    items = [
        getattr(item, "label", None) or getattr(item, "placeholder", "")
        for row in rows
        for item in row.children
    ]
    parts.append(" ".join(f"[{item}]" for item in items))
    return [line for line in _plain(world, "\n".join(parts)).splitlines() if line]


def _describe(step: dict[str, Any]) -> str:
    if "do" in step:
        return f"types {typed_for(step)}"
    return f"presses {step['press']}" if "press" in step else f"picks {step['pick']}"


async def _play_table(world: World, table: str) -> None:
    shown: dict[int, list[str]] = {}
    print(f"\n{'═' * 8} {TABLES[table]['title']} {'═' * 8}")
    for step in (*TABLES[table]["setup"], *TABLES[table]["tour"]):
        await world.perform(table, step)
        print(f"\n{PEOPLE[step['by']]} {_describe(step)}")
        for message in world.channels[table].history(viewer=world.people[step["by"]]):
            if shown.get(message.id) != (lines := _lines(world, message)):
                shown[message.id] = lines
                print("".join(f"  │ {line}\n" for line in lines), end="  ╵\n")


async def play() -> None:
    print("The real bot and a real database, on a simulated Discord. The dice are scripted for this tour.")
    async with demo_world() as world:
        for table in (key for key, script in TABLES.items() if "tour" in script):
            await _play_table(world, table)
    print("\nThat was the tour. `hearthkeeper demo` lets you play in a browser.")
