import re
import subprocess
import sys

import pytest
from playwright.async_api import expect

from hearthkeeper.demo.seat import Seat
from hearthkeeper.demo.world import PEOPLE, TABLES, demo_world
from hearthkeeper.engine.systems import GAMES

from .browser import CHROMIUM, visit_demo
from .group import components, said

needs_browser = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium or Chrome is installed")


def test_the_tour_plays_and_exits_0():
    tour = subprocess.run(
        [sys.executable, "-m", "hearthkeeper", "demo", "--tour"], capture_output=True, encoding="utf-8"
    )
    assert (tour.returncode, tour.stderr) == (0, "")
    for moment in (
        "Success: Cujo raises Brawl",
        "Dodge 52 → 55",
        "Bad Trait Impulsive",
        "reaches Tier 2",
        "Hit for 8",
        "Hit Points 28 → 37",
    ):
        assert moment in tour.stdout


async def test_each_game_has_a_table_with_a_card_to_press_and_a_banner_that_can_be_typed():
    assert GAMES.keys() <= TABLES.keys()
    async with demo_world() as world:
        for key, table in TABLES.items():
            await world.set_up(key)
            if key in ("custom", "empty"):
                continue
            assert any(":deny:" in item["custom_id"] for item in components(world.channels[key].last_message))
            if key != "fast":
                await world.perform(key, {"by": "gm", "press": "Approve"})
            for name, line in re.findall(r"As (\w+), `([^`]+)`", table["try"]):
                person = next(key for key, own in PEOPLE.items() if own.startswith(name))
                result = await Seat(world, key, person).send(line, None)
                assert result.response.embeds, said(result)


@needs_browser
async def test_ask_approve_and_see_the_result_on_a_phone_with_two_tabs():
    async with visit_demo() as bob:
        await bob.sit_at("World of Darkness")
        gwen = await bob.in_another_tab()
        await gwen.sit_at("Call of Cthulhu")
        await bob.become("Bob")
        await bob.page.get_by_label("Command").fill("/advance occ")
        await expect(bob.page.locator("#suggestions")).to_contain_text("Occult · 2 → 3 · needs 3 · 6.7%")
        await bob.type("/advance Occult")
        await expect(bob.messages.last).to_contain_text("needs 3 successes (Skill: new rating) · 6.7%")
        await expect(bob.messages.last).to_be_in_viewport(ratio=0.99)
        await gwen.sit_at("World of Darkness")
        await gwen.press("Approve")
        await expect(gwen.messages.last).to_contain_text("Asked by Bob, approved by Gwen (GM)")
        await bob.type("/sheet")
        await expect(bob.messages.nth(-2)).to_contain_text("the odds were 6.7%")
        assert "simcord" not in (await bob.page.content()).lower()


@needs_browser
async def test_a_visitor_pastes_rules_and_plays_them():
    async with visit_demo() as visitor:
        await visitor.sit_at("Your own rules")
        rules = visitor.page.get_by_label("Rules")
        text = await rules.input_value()
        await rules.fill(text.replace("cap =", "kap ="))
        await visitor.press("Import these rules")
        await expect(visitor.messages.last).to_contain_text("Did you mean cap?")
        await rules.fill(text.replace("new*2", "new*3"))
        for label in ("Import these rules", "Adopt"):
            await visitor.press(label)
        await visitor.become("Alice")
        await visitor.type("/advance Sail")
        await expect(visitor.messages.last).to_contain_text("for 3 XP")
