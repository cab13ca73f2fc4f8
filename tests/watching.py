"""What each person at the table gets to see, and the places where they play."""

import re

from simcord.enums import ChannelType

from tests.group import components, labels, said


class SteadyDice:
    """Every die falls this far up its faces, so one roll more or less moves no other."""

    def __init__(self, percent):
        self.percent = percent

    def randint(self, low, high, /):
        return low + (high - low + 1) * self.percent // 100


def messages(result):
    return [message for message in (result.response, *result.followups) if message]


def publicly(result):
    return "\n".join(said(message) for message in messages(result) if not message.ephemeral)


def privately(result):
    return "\n".join(said(message) for message in messages(result) if message.ephemeral)


def number_of(message):
    """The entry that a result shows, from its last line."""
    return int(re.findall(r"#(\d+)", said(message))[-1])


def channel_text(channel, viewer):
    return "\n".join(said(message) for message in channel.history(viewer=viewer))


def as_it_stands(channel, message):
    [found] = (posted for posted in channel.history() if posted.id == message.id)
    return found


async def read(group, who, command, /, **options):
    """Every page of every answer to a command, public or private."""
    pages = []
    for message in messages(await group.slash(who, command, **options)):
        pages.append(said(message))
        while onward := [label for label in labels(message) if label in ("Next", "Older")]:
            message = (await who.click(message, label=onward[0])).response
            pages.append(said(message))
    return "\n".join(pages)


async def press_undo(group, number):
    """Undo an entry, whether the answer is public or private."""
    asked = await group.slash(group.gm, "undo", entry=number)
    assert "Undo" in labels(asked), said(asked)
    return await group.gm.click(asked.response, label="Undo")


async def decide_from_pending(group, words, verdict="Approve"):
    """Decide the open card whose title holds these words. Returns None if there is none."""
    listed = await group.slash(group.gm, "pending")
    if verdict in labels(listed) and words in listed.response.embeds[0].title:
        return await group.gm.click(listed.response, label=verdict)
    for item in components(listed):
        values = [option["value"] for option in item.get("options", ()) if words in option["label"]]
        if values and item["placeholder"].startswith(verdict):
            return await group.gm.select(listed.response, values[:1], custom_id=item["custom_id"])
    return None


async def open_thread(group, parent, name, private_to=()):
    """A thread or a forum post. With `private_to`, only they, the GM and the bot are in it."""
    backend = group.env.backend
    kind = ChannelType.PRIVATE_THREAD if private_to else ChannelType.PUBLIC_THREAD
    made = backend.create_thread(parent.id, name, group.gm.id, type=kind)
    for member in (group.env.bot.user, *private_to):
        backend.add_thread_member(made.id, member.id)
    await group.env.settle()
    [thread] = (thread for thread in parent.threads if thread.id == made.id)
    return thread
