"""`python -m scripts.screenshots`: take the manual's pictures from the demo. Needs Chromium on PATH."""

import asyncio
import io

from PIL import Image

from hearthkeeper.demo.browser import front_page
from hearthkeeper.demo.world import TABLES, demo_world
from tests.browser import visitor_at

from .make_docs import ROOT


async def picture(visitor):
    await visitor.page.wait_for_timeout(600)  # images load after their message
    return Image.open(io.BytesIO(await visitor.messages.last.screenshot())).convert("RGB")


def save(name, *pictures):
    size = (sum(p.width for p in pictures), max(p.height for p in pictures))
    strip, left = Image.new("RGB", size, pictures[0].getpixel((pictures[0].width - 2, 5))), 0
    for part in pictures:
        strip.paste(part, (left, 0))
        left += part.width
    strip.save(ROOT / f"docs/images/{name}.png", optimize=True)


async def main():
    async with (
        demo_world() as world,
        front_page(world) as address,
        visitor_at(address, 440, 1400, 1.5) as visitor,
    ):
        await visitor.sit_at("World of Darkness")
        card = await picture(visitor)
        await visitor.type("/odds Brawl character:Cujo bet:7")
        save("odds", await picture(visitor))
        world.dice.faces.extend(TABLES["wod"]["tour"][0]["dice"])
        await visitor.press("Approve")
        await visitor.become("Alice")  # who does not see the private odds, so that the result is last
        save("card", card, await picture(visitor))
        await visitor.become("Gwen (GM)")
        await visitor.type("/session end")
        save("recap", await picture(visitor))


if __name__ == "__main__":
    asyncio.run(main())
