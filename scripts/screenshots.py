"""`python -m scripts.screenshots`: take the manual's pictures from the demo.

Needs Chromium on PATH, and a font with emoji, such as Debian's fonts-noto-color-emoji.
"""

import asyncio
import io

from PIL import Image

from hearthkeeper.demo.browser import front_page
from hearthkeeper.demo.world import TABLES, demo_world
from tests.browser import visitor_at

from .make_docs import ROOT

_GAP = 24


def image_of(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


async def picture(visitor, message):
    await visitor.page.wait_for_timeout(600)  # images load after their message
    return image_of(await message.screenshot())


async def screen(visitor):
    await visitor.page.mouse.move(0, 0)  # or the row under it would be lit
    return image_of(await visitor.page.screenshot())


def save(name, *pictures, gap=0):
    """A gap is left clear, so that it suits a light page or a dark one."""
    size = (sum(p.width + gap for p in pictures) - gap, max(p.height for p in pictures))
    if gap:
        strip = Image.new("RGBA", size)
    else:
        strip = Image.new("RGB", size, pictures[0].getpixel((pictures[0].width - 2, 5)))
    left = 0
    for part in pictures:
        strip.paste(part, (left, 0))
        left += part.width + gap
    strip.save(ROOT / f"docs/images/{name}.png", optimize=True)


async def approve_the_waiting_card(world, visitor):
    world.dice.faces.extend(TABLES["wod"]["tour"][0]["dice"])
    await visitor.press("Approve")


async def take_the_panel(world, visitor):
    """My character, Grow with its menu open, and the terms with Ask."""
    await visitor.sit_at("World of Darkness")
    await approve_the_waiting_card(world, visitor)
    await visitor.become("Bob")
    await visitor.page.locator("#try, footer").evaluate_all("all => all.forEach(each => each.hidden = true)")
    await visitor.press("My character")
    sheet = await screen(visitor)
    await visitor.press("Grow")
    await visitor.menu("Raise or buy").click()
    menu = await screen(visitor)
    await visitor.acting(visitor.row("Contacts").click())
    save("panel", sheet, menu, await screen(visitor), gap=_GAP)


async def take_the_cards(world, visitor):
    await visitor.sit_at("World of Darkness")
    card = visitor.messages.filter(has_text="Five brawls with the Pure").first
    waiting = await picture(visitor, card)
    await visitor.type("/odds Brawl character:Cujo bet:7")
    save("odds", await picture(visitor, visitor.messages.last))
    await approve_the_waiting_card(world, visitor)
    save("card", waiting, await picture(visitor, card))
    await visitor.type("/session end")
    save("recap", await picture(visitor, visitor.messages.last))


async def main():
    for take, width, height in ((take_the_panel, 390, 844), (take_the_cards, 440, 1400)):
        async with (
            demo_world() as world,
            front_page(world) as address,
            visitor_at(address, width, height, 1.5) as visitor,
        ):
            await take(world, visitor)


if __name__ == "__main__":
    asyncio.run(main())
