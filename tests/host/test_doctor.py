"""What `doctor` learns from Discord, and what it says of the backup folder."""

import pytest

from hearthkeeper.host.discord_checks import clock_error
from tests.standin.process import finished


def install(*scopes):
    return {"scopes": ["applications.commands", *scopes], "permissions": "0"}


def guild_install(*scopes):
    return {"integration_types_config": {"0": {"oauth2_install_params": install(*scopes)}}}


async def faults(discord, folder, *arguments, **settings):
    code, output = await finished(discord, folder, "doctor", *arguments, **settings)
    lines = [line for line in output.splitlines() if not line.startswith(("ok ", "- "))]
    assert code == (1 if lines else 0), output
    return lines


@pytest.mark.parametrize(("ahead", "words"), [(2.5, "ahead of"), (-2.5, "behind"), (3600, "ahead of")])
async def test_a_wrong_clock_is_a_fault(discord, tmp_path, ahead, words):
    discord.host_clock_ahead = ahead
    [fault] = await faults(discord, tmp_path)
    assert fault.startswith("FAULT  Clock") and words in fault and "set-ntp" in fault


async def test_a_clock_that_is_nearly_right_is_no_fault(discord, tmp_path):
    discord.host_clock_ahead = 0.9
    assert await faults(discord, tmp_path) == []


def test_a_slow_network_is_not_taken_for_a_wrong_clock():
    assert clock_error(sent=100.9, date=100, received=130) == 0
    assert clock_error(sent=100, date=129, received=130) == 0


@pytest.mark.parametrize(
    ("application", "words"),
    [
        (guild_install(), "add bot to the scopes"),
        ({"install_params": install()}, "add bot to the scopes"),
        ({"integration_types_config": {"1": {}}}, "Tick Guild Install"),
        ({"approximate_guild_count": 1}, "without the bot scope"),
        ({"bot_require_code_grant": True}, "Turn it off"),
    ],
)
async def test_an_app_that_is_added_without_its_bot_is_a_fault(discord, tmp_path, application, words):
    discord.application |= application
    [fault] = await faults(discord, tmp_path)
    assert words in fault


@pytest.mark.parametrize(
    ("application", "servers", "words"),
    [
        ({"integration_types_config": {"0": {}}}, [], "in no server yet"),
        (guild_install("bot") | {"approximate_guild_count": 2}, [1, 2], "in 2 servers\n"),
        (guild_install() | {"custom_install_url": "https://bot.invalid/"}, [1], "in 1 server\n"),
        ({"approximate_guild_count": 3}, [1, 2], "in 2 servers of about 3"),
        ({"approximate_guild_count": 900}, range(1, 201), "200 servers or more"),
    ],
)
async def test_sound_installs_pass(discord, tmp_path, application, servers, words):
    discord.application |= application
    discord.servers = servers
    code, output = await finished(discord, tmp_path, "doctor")
    assert code == 0 and words in output, output
    assert discord.logins == 0


async def test_one_fault_does_not_hide_another(discord, tmp_path):
    discord.application |= guild_install()
    discord.host_clock_ahead = 60
    discord.logins_left = 3
    assert len(await faults(discord, tmp_path)) == 3


async def test_a_refused_token_is_one_fault(discord, tmp_path):
    [fault] = await faults(discord, tmp_path, token="not.the.token")
    assert "refused the bot token" in fault


async def test_a_backup_folder_that_cannot_be_made_is_a_fault(discord, tmp_path):
    assert await faults(discord, tmp_path, "--offline", backup_folder="not/made/yet") == []
    (tmp_path / "file").touch()
    [fault] = await faults(discord, tmp_path, "--offline", backup_folder="file/backups")
    assert "file/backups can't be written" in fault and "backup_folder" in fault
