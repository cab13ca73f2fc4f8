"""What autocomplete offers is accepted, and is found by any name that it goes by."""

import re

import pytest

from hearthkeeper.engine import Change, Refusal
from hearthkeeper.engine.actions.amounts import given_pools
from hearthkeeper.engine.play.personal import OWN_NAME
from hearthkeeper.engine.state.keys import Key
from hearthkeeper.engine.systems import GAMES
from tests.commands import COMMANDS, OPTIONS, SUGGESTERS, is_runnable, run, suggested, table_of_two
from tests.group import open_group
from tests.play import ALICE, CARA, GM

USUAL = {
    "amount": 1, "reason": "why", "years": 1, "points": 1, "scale": "epic", "tier": 2, "xp": 1,
    "member": False, "name": "Zed", "teacher": "Zed", "player": CARA, "needed": "2", "change": "-1",
    "rating": 3, "traits": "Zed", "value": "3", "against": "3", "damage": "3", "difficulty": "9",
}  # fmt: skip
ALSO_FILLED = {
    "fast attack": {"target": "Bo"},
    "fast opposed": {"opponent": "Bo"},
    "fast round": {"pool": 2},
    "character note": {"text": "words"},
}
HALF_TYPED = {
    "what": "st + ", "value": "st + ", "damage": "1d6 + ", "against": "st + 1 + ", "order": "ad, ",
    "bad_traits": "clum, ", "character": "ad 2, ", "trait": "s, ",
}  # fmt: skip
# These are offered first, and the rest is then chosen to suit them.
LEADING = {("earn", "what"), ("campaign set", "option"), ("forecast", "character"), ("odds", "character")}


def other_options(play, command, option, by):
    """The rest of a whole command."""
    filled = {"character": "Ada"} if "character" in OPTIONS[command] else {}
    filled |= ALSO_FILLED.get(command, {})
    if command == "award points" and play.table.rules.main_pool:
        filled["pool"] = play.table.rules.main_pool
    if command == "award several":
        pools = given_pools(play.table)
        if not pools:
            return None
        filled["what"] = f"{pools[0]} 1"
    if command == "tick" and not play.table.rules.develop:
        filled["counter"] = next(iter(play.table.rules.counters), None)
    for other in COMMANDS[command].parameters:
        is_needed = other.required or (command, other.name) == ("odds", "trait")
        if is_needed and other.name not in (option, *filled):
            if other.name in USUAL:
                filled[other.name] = USUAL[other.name]
            elif offered := suggested(play, command, other.name, by=by, **filled):
                filled[other.name] = offered[0]
            else:
                return None
    filled.pop(option, None)
    return filled


@pytest.mark.parametrize("system", GAMES)
def test_what_is_offered_is_accepted(system):
    play = table_of_two(system)
    tried, refused = 0, []
    for turn, (command, option) in enumerate(SUGGESTERS, list(GAMES).index(system)):
        by = GM if turn % 2 else ALICE
        if not is_runnable(command) or (command, option) in LEADING:
            continue
        others = other_options(play, command, option, by)
        if others is None:
            continue
        for typed in {"", HALF_TYPED.get(option, "")}:
            offered = suggested(play, command, option, typed, by=by, **others)
            for value in {*offered[:1], *offered[-1:]}:
                tried += 1
                try:
                    run(play, command, by=by, **others, **{option: value})
                except Refusal as refusal:
                    refused.append((command, option, value, str(refusal)))
    assert tried > 40
    assert not refused


@pytest.mark.parametrize(
    ("system", "command", "option", "typed", "first"),
    [
        ("wod", "roll", "what", "str + bra", "Strength + Brawl"),
        ("wod", "roll", "what", "wits+2+bra", "Wits + 2 + Brawl"),
        ("wod", "roll", "what", "str - 1 + bra", "Strength - 1 + Brawl"),
        ("wod", "roll", "what", "xyzzy + bra", None),
        ("wod", "roll", "what", "1+" * 10 + "bra", None),
        ("coc7", "roll", "what", "STR + Dod", None),
        ("coc7", "fast check", "value", "strength + dod", "STR + Dodge"),
        ("coc7", "tick", "trait", "spot, lis", "Spot Hidden, Listen"),
        ("coc7", "tick", "trait", "Listen, liste", None),
        ("coc7", "tick", "trait", "STR, lis", None),
        ("wod", "award bp", "character", "ad 2, ", "Ada 2, Bo"),
        ("wod", "award bp", "character", "xyzzy, b", None),
        ("wod", "award xp", "character", "", None),
        ("dwindle", "dwindle seats", "order", "b, ", "Bo, Ada"),
        ("doctor-who", "growth swap", "bad_traits", "clum major, selfi", "Clumsy major, Selfish"),
        ("doctor-who", "growth swap", "bad_traits", "major Clumsy, selfi", "major Clumsy, Selfish"),
        ("dnd5e", "forecast", "trait", "Hit Points", None),
        ("coc7", "roll", "what", "Strength", "STR"),
        ("coc7", "history", "trait", "constit", "CON"),
        ("coc7", "character set", "trait", "Dexterty", "DEX"),
        ("wod", "advance", "category", "disc", "power"),
        ("v5", "campaign cost", "category", "merit", "advantage"),
        ("cofd", "claim", "pool", "xp", "Experiences"),
        ("wod", "fast check", "difficulty", "I need a", "Miracle"),
    ],
)
def test_the_first_suggestion(system, command, option, typed, first):
    offered = suggested(table_of_two(system), command, option, typed, by=GM, character="Ada")
    assert next(iter(offered), None) == first


def test_an_award_list_may_hold_a_name_with_a_comma():
    play = table_of_two("wod").add("Cy, the Bold")
    assert suggested(play, "award bp", "character", "Cy, the", by=GM) == ["Cy, the Bold"]
    assert suggested(play, "award bp", "character", "Cy, the Bold 2, ad", by=GM) == ["Cy, the Bold 2, Ada"]


def test_a_player_is_offered_nothing_for_a_gms_command():
    assert suggested(table_of_two("wod"), "award bp", "character") == []


def test_the_phase_in_force_is_not_offered():
    play = table_of_two("hearth")
    play.do("phase", by=GM, phase="hearth")
    assert suggested(play, "phase set", "phase", by=GM) == ["expedition"]


@pytest.mark.parametrize("system", GAMES)
def test_every_alias_is_suggested_and_guessed(system):
    play = table_of_two(system)
    rules = play.table.rules
    for alias in rules.aliases:
        name = rules.listed_trait(alias).name
        assert name in suggested(play, "character set", "trait", alias)
        for command, options in (
            ("character set", {"trait": f"{alias}q", "rating": 1}),
            ("character edit", {"traits": f"{alias}q 1"}),
        ):
            with pytest.raises(Refusal, match=f"Did you mean .*{re.escape(name)}"):
                run(play, command, **options)
    for category in rules.categories.values():
        for alias in category.aliases:
            assert category.key in suggested(play, "character set", "category", alias)
            with pytest.raises(Refusal, match=f"Did you mean .*{category.key}"):
                run(play, "character set", trait="Zed", rating=1, category=f"{alias}q")


def test_a_trait_is_found_by_the_name_that_its_player_knows():
    play = table_of_two("coc7")
    ada = play.sheet("Ada")
    slot = ada.slot("mark", Key(OWN_NAME, trait="spothidden"))
    play.table = play.table.after([Change(slot, None, "Trouver objet caché")])
    assert suggested(play, "roll", "what", "trouver") == ["Spot Hidden"]
    assert suggested(play, "tick", "trait", "objet cache, liste") == ["Spot Hidden, Listen"]
    with pytest.raises(Refusal, match="Did you mean Spot Hidden"):
        run(play, "roll", what="Trouver objet cachet")
    assert run(play, "roll", what="Trouver").context.request.options == {"what": "Spot Hidden"}


@pytest.mark.parametrize("command", ["tick", "odds", "plan add", "character set"])
def test_a_group_is_not_offered_where_it_would_mean_a_speciality(command):
    play = table_of_two("coc7")
    play.do("character edit", by=GM, character="Ada", traits="Science (Biology) 50, Science (Physics) 40")
    offered = suggested(play, command, "trait", "scien")
    assert "Science (Biology)" in offered
    assert "Science" not in offered


async def test_a_rating_is_offered_by_its_levels_word(url):
    async with open_group(url) as group:
        await group.start("swade", Wick="Fighting d6")
        await group.do(group.gm, "award points", character="party", amount=1)

        async def offered(command, typed, trait="Fighting"):
            return await group.choices(group.alice, command, "rating", typed, trait=trait)

        assert await offered("character set", "4") == {1: "1 · d4", 4: "4 · d10"}
        for command in ("character set", "odds", "plan add", "forecast"):
            assert await offered(command, "d8") == {3: "3 · d8"}
        for command in ("advance", "buy"):
            assert await offered(command, "") == {3: "3 · d8"}
        assert await offered("character set", "12", "Earlier Advances") == {12: "12"}
        assert await offered("character set", "2", "No Such") == {2: "2"}
