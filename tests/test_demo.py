import subprocess
import sys

import pytest
from playwright.async_api import expect

from hearthkeeper.demo.world import TABLES, demo_world

from .browser import CHROMIUM, visit_demo
from .group import components


def test_the_tour_plays_every_game_and_exits_0():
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
    ):
        assert moment in tour.stdout


async def test_each_table_is_ready_with_a_card_to_press():
    async with demo_world() as world:
        for table in TABLES.keys() - {"empty"}:
            await world.set_up(table)
            assert any(
                ":deny:" in item["custom_id"] for item in components(world.channels[table].last_message)
            )


@pytest.mark.skipif(CHROMIUM is None, reason="no Chromium or Chrome is installed")
async def test_ask_approve_and_see_the_result_in_a_browser():
    async with visit_demo() as visitor:
        await visitor.sit_at("World of Darkness")
        await visitor.become("Bob")
        await visitor.type("advance", trait="Occult")
        await expect(visitor.messages.last).to_contain_text("needs 3 successes (Skill: new rating) · 6.7%")
        await visitor.become("Gwen (GM)")
        await visitor.press("Approve")
        await expect(visitor.messages.last).to_contain_text("the odds were 6.7%")
        await expect(visitor.messages.last).to_contain_text("Asked by Bob, approved by Gwen (GM)")
