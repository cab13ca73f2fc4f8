"""The demo in a real browser, used as a visitor would use it."""

import asyncio
import re
import shutil
import sys
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Visitor:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.messages = page.locator("#channel-message-list > *")

    async def sit_at(self, table):
        await self.page.goto(self.address)
        await self.page.get_by_role("button", name=table).click()
        await self.settled()

    async def settled(self):
        await expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")

    async def scroll_down(self):
        await self.page.locator("#channel-timeline").evaluate("list => list.scrollTo(0, list.scrollHeight)")

    async def acting(self, kind, action):
        """Do something, and wait for the answer to the request of that kind."""
        async with self.page.expect_response(
            lambda response: f'"{kind}"' in (response.request.post_data or "")
        ):
            await action
        await self.settled()

    async def become(self, name):
        await self.acting("viewer_id", self.page.locator("#viewer-picker").select_option(label=name))

    async def press(self, label):
        await self.acting(
            "click",
            self.page.locator("#preview-app").get_by_role("button", name=label, exact=True).last.click(),
        )

    async def type(self, command, /, **options):
        """Type a slash command, pick it, fill in its options and send it."""
        page = self.page
        entry = page.get_by_role("option").filter(has_text=re.compile(f"/{command}(?! [a-z])")).first
        for _ in range(50):  # the page loads its list of commands after each change of viewer
            await page.locator("#channel-composer-input").fill(f"/{command}")
            await page.wait_for_timeout(100)
            if await entry.count():
                break
        await entry.click()
        for name, value in options.items():
            box = page.locator(f"input[data-option='{name}']")
            if not await box.count():
                await page.locator(".command-ghost").click()
                await page.get_by_role("option").filter(has_text=re.compile(f"^{name}")).first.click()
            await box.fill(str(value))
        await self.acting("run_command", page.locator("#send-message").click())


@asynccontextmanager
async def visit_demo(width=1100, height=800, scale=1):
    command = [sys.executable, "-m", "hearthkeeper", "demo", "--no-browser"]
    demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        address = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[-1]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            page = await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            yield Visitor(page, address)
    finally:
        demo.terminate()
        await demo.wait()
