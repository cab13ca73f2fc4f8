"""Leads, GMs, and Discord roles that follow the sheets."""

import discord
import pytest

from hearthkeeper.bot.storage.schema import metadata
from tests.group import labels, refusal, said
from tests.pressing import gm_desk
from tests.world import dnd_world

RULES = ("rules.toml", b'name = "Ours"\nextends = "dnd5e"')


@pytest.fixture
async def world(group):
    return await dnd_world(group)


async def test_with_many_tables_rules_options_gms_export_and_deletion_are_for_leads(group, world):
    for command, options in (
        ("campaign set", {"option": "tables", "value": "one"}),
        ("campaign cost", {"category": "feat", "needed": "1"}),
        ("rules import", {"file": RULES}),
        ("campaign gm add", {"who": group.alice}),
        ("campaign gm remove", {"who": world.sam}),
        ("campaign lead add", {"who": world.nora}),
        ("campaign lead remove", {"who": group.gm}),
        ("campaign channel", {"purpose": "approvals", "channel": world.south}),
        ("campaign link", {"name": "The Marches", "private": True}),
        ("campaign unlink", {}),
        ("campaign export", {}),
        ("campaign delete", {}),
        ("undo", {"entry": 4}),
    ):
        assert "Only a lead" in await group.refused(world.nora, command, **options), command
    assert "Only a lead" in (await (await gm_desk(group, world.nora)).press("Options")).text
    await group.slash(group.gm, "rules import", file=RULES)
    card = await group.slash(world.nora, "pending")
    assert "Only a lead" in refusal(await world.nora.click(card.response, label="Adopt"))
    await group.do(group.gm, "campaign lead add", who=world.nora)
    await group.do(world.nora, "campaign set", option="pings", value="first")
    assert "Leads: gm, nora" in said(await group.do(group.alice, "campaign show"))
    await group.do(group.gm, "campaign gm remove", who=world.nora)
    assert "Only a lead" in await group.refused(world.nora, "campaign export")
    assert "last lead" in await group.refused(group.gm, "campaign lead remove", who=group.gm)


async def test_an_administrator_who_is_no_gm_leads_but_decides_no_card(group, world):
    admin = group.member("admin", administrator=True)
    await group.do(admin, "campaign set", option="pings", value="off")
    asked = await group.slash(admin, "rules import", file=RULES)
    await admin.click(asked.response, label="Adopt")
    assert "Ours" in said(await group.do(admin, "campaign show")) and await group.file(
        admin, "campaign export"
    )
    card = await group.do(group.alice, "claim", amount=1, reason="x")
    assert "Only a GM" in refusal(await admin.click(card, label="Approve"))


async def test_with_one_table_any_gm_may_do_all_but_change_the_leads(group):
    await group.start("dnd5e")
    await group.do(group.gm, "campaign gm add", who=group.alice)
    await group.do(group.alice, "campaign set", option="pings", value="off")
    assert await group.file(group.alice, "campaign export")
    assert "Only a lead" in await group.refused(group.alice, "campaign lead add", who=group.alice)


async def test_history_shows_what_one_gm_gave_or_approved(group, world):
    for amount in range(1, 11):
        await group.do(world.nora, "award xp", character="Ash", amount=amount)
    await group.do(world.sam, "award xp", character="Ash", amount=777)
    await group.approve(await group.do(group.bob, "claim", amount=55, reason="x"), by=world.nora)
    shown = await group.all_pages(await group.do(group.gm, "history", gm=world.nora), "Older")
    assert shown.count("Ash gets") == 10 and "Bo gets 55" in shown and "777" not in shown
    of_ash = said(await group.do(group.gm, "history", gm=world.nora, character="Ash"))
    assert "Ash gets 10" in of_ash and "Bo gets" not in of_ash and "777" not in of_ash


async def test_staff_are_changed_by_buttons(group, world):
    hand = await (await gm_desk(group)).pick("More…", "GMs, leads and roles")
    await hand.pick("Add a lead", group.alice)
    assert "Leads: gm, alice\nGMs: gm, nora, sam, alice" in hand.text
    await hand.pick("Remove", "sam")
    assert "GMs: gm, nora, alice" in hand.text


class Roles:
    """`veteran` is below the keeper's own role, and `council` is above it."""

    def __init__(self, group):
        self.group = group
        self.veteran = group.guild.create_role("Veteran")
        self.keeper = group.member("keeper", manage_roles=True)
        self.council = group.guild.create_role("Council")
        backend = group.env.backend
        self.guild = backend.get_guild(group.guild.id)
        for place, name in enumerate(("Veteran", "keeper", "Council"), 2):
            self.guild.roles[group.guild.roles[name].id].position = place

    def holders(self):
        people = (self.group.alice, self.group.bob, self.group.cara)
        return [who.name for who in people if self.veteran.id in self.guild.members[who.id].role_ids]

    async def tie(self, condition="level >= 5"):
        return said(await self.group.do(self.keeper, "campaign role", role=self.veteran, condition=condition))


@pytest.fixture
async def roles(group, world):
    roles = Roles(group)
    await group.do(group.gm, "campaign lead add", who=roles.keeper)
    await group.restart()
    return roles


async def test_a_role_follows_any_character_in_play_through_undo_and_retirement(group, roles):
    await roles.tie()
    assert roles.holders() == ["bob"]
    await group.do(group.gm, "character set", character="Cy", trait="Rogue", rating=5)
    assert roles.holders() == ["bob", "cara"]
    await group.undo()
    await group.do(group.bob, "character create", name="Birch", traits="Bard 1")
    assert roles.holders() == ["bob"]
    await group.do(group.gm, "character transfer", character="Bo", player=group.alice)
    assert roles.holders() == ["alice"]
    await group.do(group.alice, "character retire", character="Bo")
    assert roles.holders() == []
    await roles.tie("level <= 3")
    assert roles.holders() == ["alice", "bob"]
    await group.do(roles.keeper, "campaign role", role=roles.veteran)
    await group.do(group.gm, "character set", character="Ash", trait="Fighter", rating=9)
    assert roles.holders() == ["alice", "bob"]


async def test_a_role_tells_no_secret_until_it_is_revealed(group, roles):
    await roles.tie()
    await group.quietly(group.gm, "character set", character="Ash", trait="Fighter", rating=9, secret=True)
    secret = len((await group.export())["ledger"])
    await group.quietly(group.cara, "character create", name="Mask", traits="Bard 9", secret=True)
    assert roles.holders() == ["bob"]
    await group.do(group.gm, "reveal", entry=secret)
    assert roles.holders() == ["alice", "bob"]


async def test_only_a_lead_who_could_give_a_role_by_hand_ties_it(group, world, roles):
    async def refused(who, role):
        return await group.refused(who, "campaign role", role=role, condition="level >= 1")

    assert "Manage Roles" in await refused(group.gm, roles.veteran)
    assert "not below your highest" in await refused(roles.keeper, roles.council)
    assert "not below your highest" in await refused(roles.keeper, group.guild.roles["keeper"])
    assert "lets nobody give" in await refused(roles.keeper, group.guild.default_role)
    roles.guild.roles[roles.veteran.id].managed = True
    await group.restart()
    assert "lets nobody give" in await refused(roles.keeper, roles.veteran)
    await group.do(group.gm, "campaign lead remove", who=roles.keeper)
    assert "Only a lead" in await refused(roles.keeper, roles.veteran)


async def test_a_refusal_by_discord_is_explained_once_and_made_good(group, roles):
    await roles.tie()
    group.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013, times=1)
    for name, trait in (("Ash", "Fighter"), ("Cy", "Rogue")):
        await group.do(group.gm, "character set", character=name, trait=trait, rating=6)
    assert roles.holders() == ["bob"]
    assert sum("Give me Manage Roles" in said(message) for message in group.channel.history()) == 1
    await group.restart()
    await group.env.advance_time(1)
    assert roles.holders() == ["alice", "bob", "cara"]


async def test_a_missing_permission_is_explained_as_the_role_is_tied(group, roles):
    [own] = (role for role in roles.guild.roles.values() if role.managed)
    granted, own.permissions = (
        own.permissions,
        discord.Permissions.text().value | discord.Permissions(view_channel=True).value,
    )
    await group.restart()
    assert "Give me Manage Roles" in await roles.tie()
    await group.do(group.gm, "character set", character="Ash", trait="Fighter", rating=6)
    assert sum("Give me Manage Roles" in said(message) for message in group.channel.history()) == 1
    assert not any(
        request.method == "PUT" and "/roles/" in request.path for request in group.env.http_requests
    )
    own.permissions = granted
    await group.restart()
    await group.env.advance_time(1)
    assert roles.holders() == ["alice", "bob"]


async def test_a_role_is_tied_by_buttons(group, roles):
    hand = await (await gm_desk(group, roles.keeper)).pick("More…", "GMs, leads and roles")
    assert "Council" not in hand.rows("Tie a role")
    await (await hand.pick("Tie a role", "Veteran")).send(Condition="level >= 4")
    assert roles.holders() == ["bob", "cara"]


async def test_no_gm_deposes_the_founder_before_the_switch(group):
    await group.start("dnd5e")
    await group.do(group.gm, "campaign gm add", who=group.alice)
    await group.do(group.alice, "campaign gm remove", who=group.gm)
    await group.do(group.alice, "campaign set", option="tables", value="many")
    assert "Leads: gm\n" in said(await group.do(group.alice, "campaign show"))


async def test_with_one_table_a_founder_who_is_no_gm_appoints_none(group):
    await group.do(group.gm, "campaign create", name="Ours", system="wod", gm=group.alice)
    assert "Only a GM" in await group.refused(group.gm, "campaign lead add", who=group.bob)


async def test_a_gm_who_is_no_lead_gets_at_nothing_by_a_side_door(group, world):
    staff = group.guild.create_text_channel("staff")
    await group.do(group.gm, "campaign channel", purpose="approvals", channel=staff, private=True)
    opening = await group.slash(world.nora, "campaign link", where=staff, name="The Marches", private=False)
    assert "Only a lead" in refusal(opening)
    panel = await (await gm_desk(group, world.nora)).pick("More…", "GMs, leads and roles")
    assert "Only a lead" in panel.text
    await group.do(group.gm, "campaign lead add", who=world.nora)
    question = (await group.slash(world.nora, "campaign delete")).response
    await group.do(group.gm, "campaign lead remove", who=world.nora)
    assert "Only a lead" in refusal(await world.nora.click(question, label=labels(question)[0]))


async def test_only_a_lead_unties_a_role_and_no_npc_earns_one(group, roles):
    await roles.tie()
    assert "Only a lead" in await group.refused(group.alice, "campaign role", role=roles.veteran)
    await group.slash(group.gm, "character create", name="Dragon", traits="Fighter 9")
    assert roles.veteran.id not in roles.guild.members[group.gm.id].role_ids


async def test_a_forgotten_player_leaves_no_id_in_any_table(group, world, roles):
    await roles.tie()
    await group.do(group.gm, "campaign gm add", who=group.bob)
    await group.do(group.bob, "award xp", character="Ash", amount=1)
    await group.bob.click((await group.slash(group.bob, "forget-me")).response, label="Forget me")

    def every_row(connection):
        return [tuple(row) for table in metadata.sorted_tables for row in connection.execute(table.select())]

    assert str(group.bob.id) not in repr(await group.env.bot.database.read(every_row))
