"""The demo in a real browser, used as a visitor would use it."""

import asyncio
import shutil
import sys
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Visitor:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.messages = page.locator("#messages > li")
        self.line = page.get_by_role("combobox", name="Command")
        self.suggestions = page.get_by_role("listbox", name="Suggestions").get_by_role("option")
        self.dialog = page.get_by_role("dialog")
        self.fault = page.locator("#fault")

    async def acting(self, action):
        """Do something, and wait for the page to have drawn its answer."""
        await self.page.evaluate("document.body.ariaBusy = 'true'")
        await action
        await expect(self.page.locator("body")).to_have_attribute("aria-busy", "false", timeout=30_000)

    async def sit_at(self, table):
        await self.page.goto(self.address)
        await self.acting(
            self.page.locator("#tables a").filter(has=self.page.get_by_text(table, exact=True)).click()
        )

    async def become(self, name):
        people = self.page.get_by_label("Playing as")
        if await people.locator("option:checked").inner_text() != name:
            await self.acting(people.select_option(label=name))

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).last

    async def press(self, label):
        await self.acting(self.button(label).click())

    def menu(self, prompt):
        return self.page.locator("#messages").get_by_title(prompt).last

    def row(self, label):
        """In the menu that is open."""
        return self.dialog.get_by_role("option").filter(has=self.page.get_by_text(label, exact=True))

    async def pick(self, prompt, label):
        await self.menu(prompt).click()
        await self.acting(self.row(label).click())

    async def type(self, line, file=None):
        if file:
            await self.page.locator("#file").set_input_files(file)
        await self.line.fill(line)
        await self.acting(self.line.press("Enter"))

    async def in_another_tab(self):
        return Visitor(await self.page.context.new_page(), self.address)


@asynccontextmanager
async def visitor_at(address, width=390, height=800, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        context = await browser.new_context(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        yield Visitor(await context.new_page(), address)


@asynccontextmanager
async def visit_demo():
    command = [sys.executable, "-m", "hearthkeeper", "demo", "--no-browser"]
    demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        async with visitor_at(
            (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[-1]
        ) as visitor:
            yield visitor
    finally:
        demo.terminate()
        await demo.wait()
