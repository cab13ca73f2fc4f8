"""A near name is a button, and Discord's client stops what is plainly too long or too large."""

import pytest
from discord import AppCommandOptionType as Kind
from simcord.backend.errors import OptionError

from tests.commands import COMMANDS
from tests.group import labels, said
from tests.pressing import Hand


async def slip(group, who, command, **options):
    before = await group.stored()
    answer = (await group.slash(who, command, **options)).response
    assert answer.ephemeral and await group.stored() == before
    return Hand(who, answer)


async def test_a_near_name_runs_the_command_with_its_other_options_after_a_restart(group):
    await group.start("wod", Cujo="Brawl 2")
    alice = await slip(group, group.alice, "advance", trait="Brwal", bet=0, reason="Brwal practice")
    await group.restart()
    card = (await alice.press("Brawl")).posted
    assert "raise Brawl" in said(card) and "“Brwal practice”" in said(card) and "Approve" in labels(card)


async def test_two_slips_in_a_list_are_put_right_in_turn_and_paid_once(group):
    await group.start("wod", Cujo="", Marisol="")
    gm = await slip(group, group.gm, "award bp", character="Cjuo 2, Marisoll 1")
    await gm.press("Cujo")
    second = gm.last.followups[0]
    stored = group.env.backend.get_message(group.channel.id, second.id)
    as_shown = stored.components
    await gm.press("Marisol", second)
    stored.components = as_shown
    assert "sent already" in said(await group.gm.click(second, label="Marisol"))
    assert [(await group.ratings(name))["bp"] for name in ("Cujo", "Marisol")] == [2, 1]


async def test_a_near_name_keeps_a_secret_secret_and_serves_reports_too(group):
    await group.start("wod", Cujo="Brawl 2, Wits 3")
    alice = await slip(group, group.alice, "roll", what="Wits + Brwal", secret=True)
    await alice.press("Brawl")
    assert not alice.posted and "Wits 3 + Brawl 2" in said(alice.last.followups[0])
    bob = await slip(group, group.bob, "sheet", character="Cjuo")
    assert said((await bob.press("Cujo")).posted).startswith("Cujo")


async def test_a_name_can_be_insisted_on(group):
    await group.start("wod", Cujo="")
    alice = await slip(group, group.alice, "advance", trait="Alies", category="merit")
    assert "Alies" in said((await alice.press("Keep “Alies”")).posted)


async def test_a_refusal_offers_the_button_for_the_command_that_it_names(group):
    await group.start("wod")
    alice = await slip(group, group.alice, "advance", trait="Brawl")
    await (await alice.press("New character")).send(Name="Cujo")
    assert "Cujo joins" in said(alice.posted)


def test_every_text_and_number_has_its_limits():
    for name, command in COMMANDS.items():
        for option in command.parameters:
            if option.type in (Kind.string, Kind.integer, Kind.number) and not option.choices:
                assert option.max_value is not None, (name, option.name)
                assert option.type is Kind.string or option.min_value is not None, (name, option.name)


@pytest.mark.parametrize(
    ("command", "others", "option", "most", "too_much"),
    [
        ("character create", {}, "name", "x" * 80, "x" * 81),
        ("advance", {"trait": "Brawl", "character": "Cujo"}, "reason", "x" * 500, "x" * 501),
        ("award bp", {"character": "Cujo"}, "amount", 10**9, 10**9 + 1),
    ],
)
async def test_the_client_stops_just_what_the_engine_would(group, command, others, option, most, too_much):
    await group.start("wod", Cujo="")
    with pytest.raises(OptionError):
        await group.slash(group.gm, command, **others, **{option: too_much})
    before = await group.stored()
    await group.slash(group.gm, command, **others, **{option: most})
    assert await group.stored() != before
