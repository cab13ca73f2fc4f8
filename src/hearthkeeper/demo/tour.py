"""`hearthkeeper demo --tour`: an evening at each table, printed as the bot posts it."""

from typing import Any

from .plain_text import boxed, lines_of
from .world import PEOPLE, TABLES, World, demo_world, typed_for


def _describe(step: dict[str, Any]) -> str:
    if "say" in step:
        return "posts"
    if "do" in step:
        return f"types {typed_for(step)}"
    return f"presses {step['press']}" if "press" in step else f"picks {step['pick']}"


async def _play_table(world: World, table: str) -> None:
    shown: dict[int, list[str]] = {}
    print(f"\n{'═' * 8} {TABLES[table]['title']} {'═' * 8}")
    for step in (*TABLES[table]["setup"], *TABLES[table]["tour"]):
        await world.perform(table, step)
        where = f", in #{step['in']}," if "in" in step else ""
        print(f"\n{PEOPLE[step['by']]}{where} {_describe(step)}")
        for message in world.channels[step.get("in", table)].history(viewer=world.people[step["by"]]):
            lines = lines_of(world, message)
            if message.flags.ephemeral:
                lines.insert(0, "(only they see this)")
            if shown.get(message.id) != lines:
                shown[message.id] = lines
                print(boxed(lines))


async def play() -> None:
    print("The real bot and a real database, on a simulated Discord. The dice are scripted for this tour.")
    async with demo_world() as world:
        for table in (key for key, script in TABLES.items() if "tour" in script):
            await _play_table(world, table)
    print("\nThat was the tour. `hearthkeeper demo` lets you play in a browser.")
