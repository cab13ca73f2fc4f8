"""The demo behind its page: typed lines, hints, suggestions, dates and resets."""

import asyncio
import re
import time

import pytest
import pytest_asyncio

from hearthkeeper.demo.hints import parts_of
from hearthkeeper.demo.seat import Seat
from hearthkeeper.demo.typing_in import read_line
from hearthkeeper.demo.visits import Visits
from hearthkeeper.demo.world import TABLES, demo_world
from hearthkeeper.engine.systems import GAMES
from scripts.make_docs import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="module")

SPLITS = {
    "wod": {
        "/award bp party 2": "character:party amount:2",
        "/award bp Cujo -2 counted twice": "character:Cujo amount:-2 reason:counted twice",
        "/award bp Cujo 2, Marisol 1": "character:Cujo 2, Marisol 1",
        "/award points party 2 BP": "character:party amount:2 pool:BP",
        "/fast check Wits+Stealth Very Easy": "value:Wits+Stealth difficulty:Very Easy",
        "/fast check Wits + Animal Ken Fair": "value:Wits + Animal Ken difficulty:Fair",
        "/fast opposed Wits + Stealth Wits + Composure": "value:Wits + Stealth against:Wits + Composure",
        "/roll Wits + Brawl -2": "what:Wits + Brawl modifier:-2",
        "/roll 2d6 1d8": "what:2d6 1d8",
        "/advance Brawl 3 Reason:a long night": "trait:Brawl bet:3 reason:a long night",
        "/advance trait:Area 51": "trait:Area 51",
        "/buy Iron Skill": "trait:Iron Skill",
        "/odds Cujo": "character:Cujo",
        "/claim 1 Resolved a Condition": "amount:1 reason:Resolved a Condition",
        "/campaign create Late Shift Call of Cthulhu": "name:Late Shift system:Call of Cthulhu",
        '/campaign create "Late Shift" wod Bob': "name:Late Shift system:wod gm:Bob",
        "/campaign cost skill new * 2": "category:skill needed:new * 2",
        "/campaign set play_rolls free": "option:play_rolls value:free",
        "/character create Big Bob": "name:Big Bob",
        "/character create Agent 47": "name:Agent 47",
        "/character set Animal Ken 3 Cujo": "trait:Animal Ken rating:3 character:Cujo",
        "/character edit Strength 2, Lore* 3": "traits:Strength 2, Lore* 3",
        "/character note Tribe Iron Masters": "name:Tribe text:Iron Masters",
        "/character export party xlsx": "character:party format:xlsx",
        "/convert 2": "amount:2",
    },
    "coc7": {
        "/track Hit Points -1d8": "trait:Hit Points change:-1d8",
        "/track Sanity -1d6 saw a ghoul": "trait:Sanity change:-1d6 reason:saw a ghoul",
        "/roll Spot Hidden hard": "what:Spot Hidden difficulty:hard",
        "/tick Listen, Fighting (Brawl) Harvey": "trait:Listen, Fighting (Brawl) character:Harvey",
    },
    "hearth": {"/train First Aid The bosun": "trait:First Aid teacher:The bosun"},
}


class Demo:
    def __init__(self, world):
        self.world = world
        self.visits = Visits(world)

    async def ask(self, table, person="gm", **asked):
        return await self.visits.answer(table, person, asked)

    async def read(self, table, typed):
        await self.ask(table)
        seat = Seat(self.world, table, "gm")
        return await read_line(seat.commands, typed, seat.offers)

    async def suggested(self, table, typed):
        return [each["line"] for each in (await self.ask(table, suggest=typed))["suggestions"]]


def parts(holder):
    """Every component of a message, however deep."""
    return [part for child in holder.get("components", ()) for part in (child, *parts(child))]


def button(view, label):
    """The request that presses the last button with this label."""
    for message in reversed(view["messages"]):
        for item in parts(message):
            if item.get("label") == label:
                return {"press": item["custom_id"], "message": message["id"]}
    raise AssertionError(f"There is no {label} button")


def row(view, label):
    """The request that picks this row in the last message."""
    message = view["messages"][-1]
    for item in parts(message):
        for option in item.get("options", ()):
            if option["label"] == label:
                return {"pick": item["custom_id"], "values": [option["value"]], "message": message["id"]}
    raise AssertionError(f"There is no {label} row in {message}")


def titles(view):
    return [embed["title"] for message in view["messages"] for embed in message["embeds"]]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def demo():
    """One for all these tests, in a task of its own: simcord must end in the task where it began."""
    started = asyncio.get_running_loop().create_future()
    finished = asyncio.Event()

    async def keep():
        async with demo_world() as world:
            started.set_result(Demo(world))
            await finished.wait()

    keeping = asyncio.create_task(keep())
    await asyncio.wait([started, keeping], return_when=asyncio.FIRST_COMPLETED)
    yield (started if started.done() else keeping).result()
    finished.set()
    await keeping


async def test_words_without_an_options_name_go_to_the_right_options(demo):
    for table, splits in SPLITS.items():
        for typed, expected in splits.items():
            line = await demo.read(table, typed)
            assert str(line) == f"/{line.command.qualified_name} {expected}"


async def test_every_example_in_the_manual_and_the_bots_own_words_can_be_typed(demo):
    patterns = ("*.md", "docs/**/*.md", "src/**/*.py", "src/**/*.toml")
    checked = 0
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        if "demo" in path.relative_to(ROOT).parts:
            continue
        table = path.stem if path.stem in GAMES else "wod"
        for typed in set(re.findall(r"`(/[a-z][^`{\n]* [^`{\n]*)`", path.read_text("utf-8"))):
            line = await demo.read(table, typed)
            if line is None or not line.options or ":" in typed:
                continue
            # An example may leave a value for the reader to add, but not run two together or break one up.
            required = [option.name for option in line.command.parameters if option.required]
            assert len(line.options) == 1 or set(required) <= set(line.options), f"{path.name}: {line}"
            for name, value in line.options.items():
                assert not re.search(r"^[^,+]*[a-z] [-+]?[0-9]\w*$|^\+ | \+$", value) or name == "what", (
                    f"{path.name}: {line}"
                )
            checked += 1
    assert checked > 15


async def test_each_game_has_a_table_with_a_card_to_press_and_hints_that_work(demo):
    assert GAMES.keys() <= TABLES.keys()
    for key in TABLES.keys() - {"custom"}:  # whose hint needs the page's box of rules
        view = await demo.ask(key, reset=True)
        if key not in ("fast", "empty"):
            await demo.ask(key, **button(view, "Approve"))
        commands = [part for part in parts_of(TABLES[key]["try"]) if part.is_command]
        assert commands
        for part in commands:
            view = await demo.ask(part.channel or key, part.person, send=part.text)
            assert "fault" not in view and view["messages"][-1]["embeds"], (key, part, view["messages"][-1])


async def test_each_table_opens_on_its_panel_and_its_hints_presses_work(demo):
    for key in TABLES.keys() - {"empty"}:
        hint = TABLES[key]["try"]
        before, label, pick = re.match(
            r"(.*)press My character, then (\w+)(?:, and pick ([^.]+))?", hint
        ).groups()
        person = [part.person for part in parts_of(before) if part.person][-1]
        view = await demo.ask(key, person, reset=True)
        assert view["pinned"] == view["messages"][-1]["id"]
        for pressed in ("My character", label):
            view = await demo.ask(key, person, **button(view, pressed))
        if pick:
            view = await demo.ask(key, person, **row(view, pick))
            assert button(view, "Ask"), key


async def test_the_living_world_has_tables_roles_and_posts_to_claim(demo):
    assert (await demo.ask("north-road", "alice", reset=True))["roles"] == ["Veteran"]
    await demo.ask("north-road", "faye", **button(await demo.ask("north-road"), "Join"))
    paid = str(await demo.ask("north-road", send="/session end xp 300, gold 50"))
    assert "Sable" in paid and "Tobble" not in paid
    assert button(await demo.ask("salt-marsh"), "Join")
    post = (await demo.ask("tavern", "eli", say="Tobble tunes his lute."))["messages"][-1]
    assert post["author"] == "Eli"
    assert "form" in await demo.ask("tavern", "eli", message=post["id"], app=post["apps"][0])
    await demo.ask("living-world", send="/campaign role Novice condition:level <= 1")
    assert (await demo.ask("tavern", "eli"))["roles"] == ["Novice"]
    assert "lute" not in str(await demo.ask("tavern", reset=True))


async def test_the_panel_outlasts_a_long_channel(demo, monkeypatch):
    monkeypatch.setattr("hearthkeeper.demo.view._SHOWN", 2)
    panel = (await demo.ask("v20", reset=True))["pinned"]
    for _ in range(3):
        view = await demo.ask("v20", send="/award xp party 1")
    assert len(view["messages"]) == 3
    assert view["pinned"] == view["messages"][0]["id"] == panel


async def test_only_a_private_message_can_be_dismissed(demo):
    at_first = await demo.ask("v20", "bob", reset=True)
    opened = await demo.ask("v20", "bob", **button(at_first, "My character"))
    private = opened["messages"][-1]["id"]
    await demo.ask("v20", "alice", dismiss=private)
    assert await demo.ask("v20", "bob", dismiss=opened["pinned"]) == opened
    assert await demo.ask("v20", "bob", dismiss=private) == at_first


async def test_a_slash_lists_every_command_of_the_tables_game(demo):
    await demo.ask("empty", reset=True)
    every = {f"/{name} " for name in Seat(demo.world, "empty", "gm").commands}
    assert set(await demo.suggested("empty", "/")) == every
    listed = await demo.suggested("wod", "/")
    assert {"/advance ", "/award bp ", "/fast check ", "/help ", "/sheet ", "/undo "} <= set(listed)
    assert not {"/dwindle income ", "/hearth "} & set(listed)


async def test_suggestions_follow_the_option_that_is_being_typed(demo):
    for typed, first in {
        "/fast check Wits Very E": "/fast check value:Wits difficulty:Very Easy ",
        "/fast check Animal K": "/fast check value:Animal Ken difficulty:",
        "/fast check Wits + Stea": "/fast check value:Wits + Stealth difficulty:",
        "/advance Brawl be": "/advance trait:Brawl bet:",
        "/award bp party ": "/award bp character:party amount:",
        "/sheet ": "/sheet character:Cujo ",
    }.items():
        assert (await demo.suggested("wod", typed))[0] == first


async def test_a_line_that_cant_be_sent_says_what_to_change(demo):
    for typed, fault in {
        "/award": "needs another word",
        "/fast check Animal Ken": "needs “difficulty:”",
        "/claim lots reason:x": "It takes a whole number",
        "/undo 99999999999999999999": "It takes a whole number",
        "/forecast Brawl 4 pace:nan": "It takes a number",
        "/campaign gm add wod": "It takes a person",
        "/pending now": "no place for “now”",
    }.items():
        assert fault in (await demo.ask("wod", send=typed))["fault"]


async def test_entries_carry_the_real_time(demo):
    await demo.ask("v5")
    await asyncio.sleep(0.05)
    before = time.time()
    await demo.ask("v5", send="/award xp party 1")
    assert demo.world.env.now().timestamp() >= before - 0.01  # the clock keeps going after the start
    history = (await demo.ask("v5", send="/history"))["messages"][-1]["embeds"][0]["description"]
    assert abs(int(re.search(r"<t:([0-9]+):d>", history)[1]) - before) < 60


async def test_a_stale_button_or_form_is_refused_in_plain_words(demo):
    view = await demo.ask("scion", reset=True)
    approve = button(view, "Approve")
    await demo.ask("scion", **approve)
    assert "has changed since" in (await demo.ask("scion", **approve))["fault"]
    fill_in = button(view, "Fill in the sheet")
    first, second = [(await demo.ask("scion", "bob", **fill_in))["form"]["key"] for _ in range(2)]
    assert "no longer open" in (await demo.ask("scion", "alice", form=first, values={}))["fault"]
    await demo.ask("scion", reset=True)
    assert "no longer open" in (await demo.ask("scion", "bob", form=second, values={}))["fault"]
    assert "is gone" in (await demo.ask("scion", **approve))["fault"]


async def test_a_reset_starts_one_table_again_and_leaves_the_others(demo):
    at_first = titles(await demo.ask("exalted", reset=True))
    await demo.ask("exalted", "cara", send="/character create Latecomer")
    await demo.ask("exalted", "cara", send="/help")
    assert titles(await demo.ask("exalted", "cara", reset=True)) == at_first

    await demo.ask("empty", reset=True)
    await demo.ask("empty", send="/campaign link The Jade Road")
    assert "The Jade Road 2" in titles(await demo.ask("exalted", reset=True))[0]
    assert "Seven Embers" in str(await demo.ask("empty", send="/party"))
    assert not (await demo.ask("empty", reset=True))["messages"]
    assert titles(await demo.ask("exalted", reset=True)) == at_first
