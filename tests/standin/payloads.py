"""The JSON that Discord sends."""

import itertools
import time

APPLICATION = 4242
BOT = {"id": str(APPLICATION), "username": "Hearthkeeper", "discriminator": "0", "avatar": None, "bot": True}
MANAGE_CHANNELS = 1 << 4
_sequence = itertools.count()


def snowflake(seconds_ago=0):
    return (int((time.time() - seconds_ago) * 1000) - 1420070400000) << 22 | next(_sequence) % (1 << 22)


def user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


def application(**overrides):
    return {
        "id": str(APPLICATION), "name": "Hearthkeeper", "description": "", "icon": None, "bot_public": True,
        "bot_require_code_grant": False, "owner": user(1), "verify_key": "", "flags": 0, **overrides,
    }  # fmt: skip


def message(channel, body):
    return {
        "id": str(snowflake()), "channel_id": str(channel), "author": BOT, "type": 0, "tts": False,
        "timestamp": "2026-01-01T00:00:00+00:00", "edited_timestamp": None, "mention_everyone": False,
        "mentions": [], "mention_roles": [], "attachments": [], "pinned": False, **shown_part(body),
    }  # fmt: skip


def shown_part(body):
    defaults = {"content": "", "embeds": [], "components": [], "flags": 0}
    return {key: body.get(key) or default for key, default in defaults.items()}


class Person(int):
    """A user's id, as the value of an option that takes a person or a role."""


def _option(name, value, focused):
    if isinstance(value, dict):
        kind, value = 11, value["id"]
    elif isinstance(value, Person):
        kind, value = 9, str(value)
    else:
        kind = 4 if isinstance(value, int) else 3
    return {"name": name, "type": kind, "value": value, "focused": name == focused}


def command_data(name, options, focused=None):
    """An option given as a dict is an attachment."""
    root, *path = name.split()
    files = {value["id"]: value for value in options.values() if isinstance(value, dict)}
    people = {str(value): user(value) for value in options.values() if isinstance(value, Person)}
    members = {id: {"roles": [], "flags": 0} for id in people}
    resolved = {"attachments": files, "users": people, "members": members}
    nested = [_option(key, value, focused) for key, value in options.items()]
    for depth, part in enumerate(reversed(path)):
        nested = [{"name": part, "type": 2 if depth else 1, "options": nested}]
    return {"id": "1", "name": root, "type": 1, "options": nested, "resolved": resolved}


def interaction(kind, guild, user_id, data, seconds_ago=0, channel=None):
    """A server's usual channel has an id of one more than its own."""
    id = snowflake(seconds_ago)
    channel = str(channel or guild + 1)
    return {
        "id": str(id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"secret-{id}",
        "version": 1,
        "data": data,
        "guild_id": str(guild),
        "channel_id": channel,
        "attachment_size_limit": 10 << 20,
        "channel": {"id": channel, "type": 0, "name": "table", "position": 0, "guild_id": str(guild)},
        "member": {"user": user(user_id), "roles": [], "flags": 0, "permissions": str(MANAGE_CHANNELS)},
        "authorizing_integration_owners": {},
        "app_permissions": "0",
        "locale": "en-US",
    }
