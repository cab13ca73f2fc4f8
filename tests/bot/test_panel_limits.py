"""The largest sheets and parties, within Discord's limits. `Hand` checks those on every answer."""

import pytest

from hearthkeeper.bot.delivery.controls import panel_of
from hearthkeeper.bot.ui.replies import Button, Reply
from tests.group import labels, said
from tests.pressing import Hand, gm_desk, my_character, table_panel

LONG = "x" * 70


async def every_row(hand, prompt):
    rows = list(hand.rows(prompt))
    while "More ▸" in hand.rows(prompt):
        rows += (await hand.pick(prompt, "More ▸")).rows(prompt)
    return [row for row in rows if row[0] not in "◂✎" and row != "More ▸"]


async def every_page(hand):
    pages = [hand.text]
    while "Next" in hand.buttons:
        pages.append((await hand.press("Next")).text)
    return "\n".join(pages)


async def test_every_trait_of_500_can_be_read_and_reached(group):
    await group.start("wod")
    names = [f"{LONG} no{number}" for number in range(489)]
    sheet = "Trait,Rating,Category\n" + "".join(f"{name},1,merit\n" for name in names)
    await group.do(group.alice, "character import", file=("big.csv", sheet.encode()), name="_" * 80)
    assert len((await group.export())["characters"][0]["traits"]) == 500
    alice = await my_character(group, group.alice)
    pages = await every_page(alice)
    assert all(name in pages for name in names)
    await alice.press("Roll")
    assert set(names) <= set(await every_row(alice, "Roll"))
    await (await (await alice.press("◂ Back")).press("Grow")).pick("Narrow the list", "Only Merits")
    assert set(names) <= set(await every_row(alice, "Raise or buy"))


async def test_a_party_of_200_is_paged_and_some_of_it_is_awarded(group):
    await group.start("coc7")
    names = [f"{LONG} no{number}" for number in range(200)]
    roster = "Name,POW\n" + "".join(f"{name},50\n" for name in names)
    await group.slash(group.gm, "character import", file=("party.csv", roster.encode()))
    for name in names:
        await group.slash(group.gm, "character party", character=name, member=True)
    gm = await gm_desk(group)
    assert (await every_page(gm)).count("Sanity 50") == 200
    assert await every_row(gm, "Open a sheet") == names
    bob = await Hand(group.bob, await table_panel(group)).press("Party")
    assert all(name in pages for pages in [await every_page(bob)] for name in names)
    await (await (await gm.press("Track")).pick("Trait", "Sanity")).pick("Change", "-1")
    assert (await every_page(gm)).count("Sanity 50 → 49") == 200
    await gm.pick("Who", names[0], "More ▸")
    await (await gm.pick("Who", names[30])).press("Track")
    assert said(gm.posted).count("Sanity 50 → 49") == 2 and names[0] in said(gm.posted)


async def test_a_cards_choices_page_past_its_menu(group):
    await group.start("custom")
    skills = ", ".join(f'"Skill {chr(65 + n // 26)}{chr(97 + n % 26)}"' for n in range(40))
    rules = f"""name = "Many"
        pools.xp = {{ label = "XP", awarded = true }}
        categories.skill = {{ names = [{skills}] }}
        categories.rank = {{ names = ["Rank"], costs.price = {{ normal = "0" }}, gives = {{ pick = 1 }} }}
        choices.pick = {{ among = ["skill"] }}"""
    asked = await group.slash(group.gm, "rules import", file=("many.toml", rules.encode()))
    assert "Adopt" in labels(asked), said(asked)
    await group.gm.click(asked.response, label="Adopt")
    await group.do(group.alice, "character create", name="Ada")
    card = await group.do(group.alice, "advance", trait="Rank")
    assert "This choice is for" in (await Hand(group.bob, card).press("All choices")).text
    alice = await (await Hand(group.alice, card).press("All choices")).pick("Which", "Skill Bn")
    assert "Skill Bn" in alice.text
    await group.approve(card)
    assert (await group.ratings("Ada"))["Skill Bn"] == 1


@pytest.mark.parametrize("lengths", [[], [1], [3], [2, 2], [3, 2], [3, 2, 2], [3, 3, 2, 2], [3, 3, 3, 2, 2]])
async def test_no_button_is_left_alone_on_a_panels_last_row(lengths):
    names = [str(number) for number in range(sum(lengths))]
    view = panel_of(Reply(buttons=[Button(name, name) for name in names]), "A panel", [], 1)
    (frame,) = view.to_components()
    rows = [part["components"] for part in frame["components"] if "components" in part]
    assert list(map(len, rows)) == lengths
    assert [button["label"] for row in rows for button in row] == names
