"""Two campaigns played alike, one of them with secrets, look the same to a third player.

Alice's Ines and Bob's Casimir have the secrets, and Cara watches. Three things differ by design, so
the script stays clear of them:

- A request whose terms rest on a secret is secret. So each request is paid for by an award made just
  before it, which is as secret as the request and is never undone.
- A check on a rating that was changed in secret is secret. So no trait is used both ways.
- A hidden character's name is taken. So no name is used twice.
"""

import difflib
import hashlib
import json
import random
import re
from dataclasses import dataclass, field

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from tests.group import Group, components, labels, said
from tests.watching import SteadyDice, decide_from_pending, messages, number_of, open_thread

STEPS = 48
PLAYERS = {"Ines": "alice", "Casimir": "bob", "Orla": "cara"}
WITH_SECRETS = ("Ines", "Casimir")
OPEN_SKILLS = ("Brawl", "Drive", "Stealth", "Athletics", "Firearms", "Survival", "Persuasion", "Politics")
SECRET_SKILLS = ("Occult", "Medicine", "Larceny", "Science", "Subterfuge", "Streetwise", "Investigation")
PAGE_BUTTONS = ("Older", "Next")
LEAVING = ("character retire", "forget-me")


@dataclass(frozen=True)
class Game:
    system: str
    pool: str = ""  # what awards give; a game without one grows by ticks
    pays_with: str = ""
    price: int = 0  # of a skill's first dot
    advance: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)
    open_skills: tuple = OPEN_SKILLS
    secret_skills: tuple = SECRET_SKILLS


GAMES = {
    "v5": Game("v5", "xp", "xp", 3, options={"pings": "first"}),
    "cofd": Game("cofd", "beats", "xp", 2),
    "cofd-pot": Game("cofd", "beats", "xp", 2, options={"group_beats": "on"}),
    "wod": Game("wod", "bp", "bp", 2, advance={"bet": 2}),
    "coc7": Game(
        "coc7",
        open_skills=("Climb", "Swim", "Jump", "Listen", "Throw", "Charm", "Track", "Ride"),
        secret_skills=("Occult", "Law", "Disguise", "Locksmith", "Hypnosis", "Appraise", "History"),
    ),
}


def without_ids(value):
    if isinstance(value, dict):
        return {key: without_ids(part) for key, part in value.items() if key not in ("id", "custom_id")}
    if isinstance(value, list):
        return [without_ids(part) for part in value]
    return value


def shown(message):
    """A message's words, buttons and menus."""
    lines = [said(message)]
    if message.flags.ephemeral:
        lines.insert(0, "(private)")
    for item in components(message):
        if item.get("disabled"):
            lines.append(f"[{item.get('label')}, disabled]")
        else:
            lines.append(f"[{item.get('label') or item.get('placeholder')}]")
        lines.extend(f"- {option['label']} {option.get('description')}" for option in item.get("options", ()))
    return "\n".join(lines)


async def contents(attachment):
    data = await attachment.read()
    if attachment.filename.endswith(".png"):
        return hashlib.sha256(data).hexdigest()
    if attachment.filename.endswith(".json"):
        return json.dumps(without_ids(json.loads(data)), indent=1)
    return data.decode()


async def answer(result):
    """All that comes back from a command or a press."""
    parts = []
    if result.modal:
        parts.append(json.dumps(without_ids(result.modal), indent=1))
    for message in messages(result):
        parts.append(shown(message))
        parts.extend([f"{file.filename}\n{await contents(file)}" for file in message.attachments])
    return "\n\n".join(parts)


def comparable(group, text):
    """Without what may differ: ids and links, entry numbers and counts, and times."""
    for member in (group.gm, group.alice, group.bob, group.cara):
        text = text.replace(str(member.id), member.name)
    text = re.sub(r"\d{17,}", "ID", text)
    text = re.sub(r"(#|entry:)\d+", r"\1N", text)
    text = re.sub(r"\d[\d,]* (ledger )?entr(y|ies)", "N entries", text)
    return re.sub(r"<t:\d+(:\w)?>", "TIME", text)


class Twins:
    """The two campaigns, and the story so far."""

    def __init__(self, group, game, seed):
        self.plain = group
        self.secret = Group(group.env, group.make_bot, group.dice)
        self.both = (self.plain, self.secret)
        self.game = game
        self.random = random.Random(seed)
        self.story = []

    def compare(self, what, plain_text, secret_text):
        expected = comparable(self.plain, plain_text)
        found = comparable(self.secret, secret_text)
        if expected == found:
            return
        difference = difflib.unified_diff(
            expected.splitlines(), found.splitlines(), "without secrets", "with secrets", n=8, lineterm=""
        )
        story = [f"{number}. {step}" for number, step in enumerate(self.story, 1)]
        heading = f"After step {len(story)}, Cara sees a difference in {what}:"
        pytest.fail("\n".join([heading, *difference, "", "The steps:", *story]), pytrace=False)

    def compare_channels(self):
        texts = []
        for group in self.both:
            posted = group.channel.history(viewer=group.cara)
            texts.append("\n\n".join(shown(message) for message in posted if not message.flags.ephemeral))
        self.compare("the channel", *texts)

    async def slash(self, who, command, /, **options):
        """The same command in both campaigns. A `player` is given by name."""
        results = []
        for group in self.both:
            own = dict(options)
            for name in ("player", "who"):
                if name in own:
                    own[name] = getattr(group, own[name])
            if "role" in own:
                own["role"] = group.guild.default_role
            results.append(await group.slash(getattr(group, who), command, **own))
        return results

    async def click(self, who, pair, label):
        return [
            await getattr(group, who).click(message, label=label)
            for group, message in zip(self.both, pair, strict=True)
        ]


def command_line(who, command, options):
    return " ".join([f"{who}: /{command}", *(f"{name}:{value}" for name, value in options.items())])


def dealt(steps, rng):
    """The steps without end, in shuffled rounds, so that no seed misses a kind."""
    while True:
        yield from rng.sample(steps, len(steps))


class PublicPlay:
    """Steps that both campaigns take."""

    def __init__(self, twins):
        self.twins = twins
        self.game = twins.game
        self.random = twins.random
        self.unasked = {name: list(self.game.open_skills) for name in PLAYERS}
        self.cards = []
        self.entries = []
        self.joiners = ["Dmitri", "Edda"]
        steps = [self.decide, self.decide, self.decide, self.decide, self.wait]
        steps += [self.session, self.undo, self.note, self.goal]
        if self.game.pool:
            steps += [self.party_award, self.party_award, self.single_award, self.catch_up]
            steps += [self.request, self.request, self.request]
        else:
            steps += [self.tick, self.tick, self.tick, self.tick, self.tick, self.develop, self.develop]
        self.steps = dealt(steps, self.random)

    async def begin(self):
        for group in self.twins.both:
            await group.start(self.game.system, Ines="", Casimir="", Orla="")
            group.aside = await open_thread(
                group, group.channel, "aside", private_to=(group.alice, group.bob)
            )
            group.Dmitri = group.member("dan")
            group.Edda = group.member("eve")
        for option, value in self.game.options.items():
            await self.do("gm", "campaign set", option=option, value=value)

    async def step(self):
        self.twins.plain.dice.afterwards = SteadyDice(self.random.choice([5, 45, 75, 85]))
        await next(self.steps)()

    async def do(self, who, command, /, **options):
        """Returns the two answers, and keeps any cards among them."""
        self.twins.story.append(command_line(who, command, options))
        results = await self.twins.slash(who, command, **options)
        self.twins.compare_channels()
        cards = [
            [message for message in messages(result) if "Deny" in labels(message) and not message.ephemeral]
            for result in results
        ]
        self.cards.extend(zip(*cards, strict=True))
        return results

    def keep_for_undo(self, results):
        if not results[0].response.ephemeral and re.search(r"#\d+$", said(results[0])):
            self.entries.append([number_of(result) for result in results])

    def anyone(self):
        return self.random.choice(list(PLAYERS))

    async def award(self, character):
        options = {"character": character, "amount": self.random.randint(1, 6), "pool": self.game.pool}
        self.keep_for_undo(await self.do("gm", "award points", **options))

    async def party_award(self):
        await self.award("party")

    async def single_award(self):
        await self.award(self.random.choice([*PLAYERS, "Ines, Orla"]))

    async def catch_up(self):
        name = "Orla"
        if self.joiners:
            name = self.joiners.pop()
            await self.do("gm", "character create", name=name, player=name)
        await self.do("gm", "award catch-up", character=name, pool=self.game.pool)

    async def request(self):
        name = self.anyone()
        if self.unasked[name]:
            await self.do(
                "gm", "award points", character=name, amount=self.game.price, pool=self.game.pays_with
            )
            await self.do(PLAYERS[name], "advance", trait=self.unasked[name].pop(), **self.game.advance)

    async def tick(self):
        name = self.anyone()
        who = self.random.choice(["gm", "gm", PLAYERS[name]])
        trait = self.random.choice(self.game.open_skills)
        self.keep_for_undo(await self.do(who, "tick", character=name, trait=trait))

    async def develop(self):
        await self.do(self.random.choice(["gm", "gm", "cara"]), "develop")

    async def decide(self):
        """Any open card, however long it has waited."""
        self.cards = [pair for pair in self.cards if "Deny" in labels(pair[0])]
        if not self.cards:
            return
        pair = self.random.choice(self.cards)
        label = self.random.choice(["Approve", "Approve", "Approve", "Deny"])
        for _ in range(2):  # a card whose terms have changed asks once more
            if label in labels(pair[0]):
                self.twins.story.append(f"gm: [{label}] {pair[0].embeds[0].title}")
                results = await self.twins.click("gm", pair, label)
                self.twins.compare_channels()
                self.keep_for_undo(results)

    async def session(self):
        await self.do("gm", "session end")
        if self.random.random() < 0.8:
            await self.do("gm", "session start")

    async def undo(self):
        """A later secret may stand in the way of an undo. The GM hears so in private, and lets it be."""
        if not self.entries:
            return
        numbers = self.entries.pop(self.random.randrange(-min(3, len(self.entries)), 0))
        asked = [
            (await group.slash(group.gm, "undo", entry=number)).response
            for group, number in zip(self.twins.both, numbers, strict=True)
        ]
        if all("Undo" in labels(message) for message in asked):
            self.twins.story.append(f"gm: [Undo] {asked[0].embeds[0].title}")
            await self.twins.click("gm", asked, "Undo")
        self.twins.compare_channels()

    async def note(self):
        text = f"room {self.random.randint(1, 99)}"
        self.keep_for_undo(await self.do(PLAYERS[self.anyone()], "character note", name="Haven", text=text))

    async def goal(self):
        if self.game.pool:
            goal = {"trait": self.random.choice(["Strength", "Wits"]), "rating": self.random.randint(2, 3)}
        else:
            goal = {"trait": self.random.choice(self.game.open_skills)}
        await self.do(PLAYERS[self.anyone()], "plan add", **goal)

    async def wait(self):
        self.twins.story.append("ten minutes pass")
        await self.twins.plain.env.advance_time(600)


class SecretPlay:
    """Steps that only one campaign takes."""

    def __init__(self, twins, seed):
        self.twins = twins
        self.group = twins.secret
        self.game = twins.game
        self.random = random.Random(f"secrets {seed}")
        self.unused = {name: list(self.game.secret_skills) for name in WITH_SECRETS}
        self.hidden_names = ["Prince", "Shade", "Whisper", "Sheriff", "Mask"]
        self.waiting = []
        self.entries = []
        steps = [self.set_trait, self.note, self.character, self.npc, self.undo]
        steps += [self.decide, self.decide, self.decide]
        if self.game.pool:
            steps += [self.award, self.award, self.award_to_both]
            steps += [self.request, self.request, self.request_in_thread]
        else:
            steps += [self.tick, self.tick, self.tick, self.tick, self.request_in_thread]
        self.steps = dealt(steps, self.random)

    async def step(self):
        # A failed roll would make the character wait, and so refuse its next public request.
        self.group.dice.afterwards = SteadyDice(85)
        await next(self.steps)(self.random.choice(WITH_SECRETS))
        self.twins.compare_channels()

    async def do(self, who, command, /, **options):
        self.twins.story.append(f"(secret) {command_line(who, command, options)}")
        return await self.group.slash(getattr(self.group, who), command, **options)

    def keep_for_undo(self, result):
        if re.search(r"#\d+$", said(result)):
            self.entries.append(number_of(result))

    async def award(self, name):
        options = {"character": name, "amount": self.random.randint(1, 9), "pool": self.game.pool}
        self.keep_for_undo(await self.do("gm", "award points", reason="blackmail", secret=True, **options))

    async def award_to_both(self, name):
        await self.do("gm", "award points", character="Ines 7, Casimir 1", pool=self.game.pool, secret=True)

    async def set_trait(self, name):
        """A secret rating, and a goal to raise it."""
        if self.unused[name]:
            trait = self.unused[name].pop()
            rating = 1 if self.game.pool else 35
            goal = rating + self.random.randint(1, 2)
            await self.do("gm", "character set", character=name, trait=trait, rating=rating, secret=True)
            await self.do(PLAYERS[name], "plan add", character=name, trait=trait, rating=goal)

    async def note(self, name):
        options = {"character": name, "name": "Sire", "text": f"elder {self.random.randint(1, 99)}"}
        self.keep_for_undo(await self.do(PLAYERS[name], "character note", secret=True, **options))

    async def tick(self, name):
        trait = self.random.choice(self.game.secret_skills)
        self.keep_for_undo(await self.do("gm", "tick", character=name, trait=trait, secret=True))

    async def character(self, name):
        if self.hidden_names:
            hidden = self.hidden_names.pop()
            await self.do(PLAYERS[name], "character create", name=hidden, secret=True)
            self.waiting.append(hidden)

    async def npc(self, name):
        if self.hidden_names:
            hidden = self.hidden_names.pop(0)
            await self.do("gm", "character create", name=hidden)
            await self.do("gm", "character note", character=hidden, name="Prey", text=name)

    async def ask(self, name, **privacy):
        if not self.unused[name]:
            return
        trait = self.unused[name].pop()
        if self.game.pool:
            price = {"amount": self.game.price, "pool": self.game.pays_with}
            await self.do("gm", "award points", character=name, secret=True, **price)
            await self.do(
                PLAYERS[name], "advance", character=name, trait=trait, **self.game.advance, **privacy
            )
        else:
            await self.do(PLAYERS[name], "tick", character=name, trait=trait, **privacy)
        self.waiting.append(trait)

    async def request(self, name):
        await self.ask(name, secret=True)

    async def request_in_thread(self, name):
        await self.ask(name, where=self.group.aside)

    async def decide(self, name):
        if self.waiting:
            words = self.waiting.pop(self.random.randrange(len(self.waiting)))
            verdict = self.random.choice(["Approve", "Approve", "Approve", "Deny"])
            for _ in range(2):  # a card whose terms have changed asks once more
                if await decide_from_pending(self.group, words, verdict):
                    self.twins.story.append(f"(secret) gm: [{verdict}] {words}")

    async def undo(self, name):
        if self.entries:
            asked = await self.do("gm", "undo", entry=self.entries.pop())
            if "Undo" in labels(asked):
                await self.group.gm.click(asked.response, label="Undo")


class Cara:
    """The third player, who tries the same things in both campaigns."""

    def __init__(self, twins):
        self.twins = twins
        self.game = twins.game
        self.pressed = set()

    async def compare(self, what, results):
        self.twins.compare(what, *[await answer(result) for result in results])

    async def ask(self, command, /, **options):
        """Run a command, turn all its pages, and try each other button and menu once for that command."""
        what = command_line("cara", command, options)
        results = await self.twins.slash("cara", command, **options)
        await self.compare(what, results)
        for pair in zip(*map(messages, results), strict=True):
            await self.turn_pages(what, pair)
            await self.press_all(command, pair)

    async def turn_pages(self, what, pair):
        while onward := [label for label in labels(pair[0]) if label in PAGE_BUTTONS]:
            results = await self.twins.click("cara", pair, onward[0])
            await self.compare(f"a later page of {what}", results)
            pair = [result.response for result in results]

    async def press_all(self, where, pair):
        for label in labels(pair[0]):
            if (where, label) not in self.pressed and label in labels(pair[0]):
                self.pressed.add((where, label))
                await self.compare(f"[{label}] in {where}", await self.twins.click("cara", pair, label))
        for place, item in enumerate(components(pair[0])):
            if "options" in item and (where, place) not in self.pressed:
                self.pressed.add((where, place))
                results = []
                for group, message in zip(self.twins.both, pair, strict=True):
                    own = components(message)[place]
                    last = own["options"][-1]["value"]
                    results.append(await group.cara.select(message, [last], custom_id=own["custom_id"]))
                await self.compare(f"a menu in {where}", results)
                return

    async def glance(self):
        for command in ("party", "pending", "session recap"):
            await self.ask(command)
        for name in WITH_SECRETS:
            await self.ask("sheet", character=name)

    async def read_the_records(self):
        skills = (self.game.open_skills[-1], self.game.secret_skills[-1])
        await self.ask("history")
        for name in WITH_SECRETS:
            await self.ask("history", character=name, trait=self.game.pool or skills[0])
            await self.ask("history", character=name, trait=skills[1])
            await self.ask("odds", character=name)
            for trait in skills:
                await self.ask("forecast", character=name, trait=trait, rating=3 if self.game.pool else 60)
        for name in (*WITH_SECRETS, "Prince", "Mask", "Princ"):
            for command in ("sheet", "history", "plan show", "character export"):
                await self.ask(command, character=name)
        for number in (1, 2):
            await self.ask("session recap", number=number)
        await self.ask("history", session=1)
        await self.ask("character export", character="all", format="json")
        await self.read_each_entry()

    async def read_each_entry(self):
        """By number. Those kept from her are refused, and only the gaps may differ."""
        texts = []
        for group in self.twins.both:
            found = []
            for entry in (await group.export())["ledger"]:
                result = await group.slash(group.cara, "history", entry=entry["id"])
                text = await answer(result)
                if not result.response.ephemeral or re.search("|".join([*PLAYERS, "Prince", "Mask"]), text):
                    found.append(text)
            texts.append("\n\n".join(found))
        self.twins.compare("the entries, read one by one", *texts)

    async def suggestions(self, command, option):
        filled = {}
        if option != "character" and command.get_parameter("character"):
            filled["character"] = "Ines"
        texts = []
        for group in self.twins.both:
            offered = await group.cara.autocomplete(
                group.channel, command.qualified_name, option, "", **filled
            )
            texts.append("\n".join(choice["name"] for choice in offered))
        self.twins.compare(f"the suggestions for {option} in /{command.qualified_name}", *texts)

    def required(self, command):
        trait = self.game.secret_skills[-1]
        by_name = {"trait": trait, "traits": f"{trait} 1", "what": trait, "teacher": "Ines", "name": "Vesna"}
        by_kind = {
            Kind.string: "2",
            Kind.integer: 1,
            Kind.boolean: True,
            Kind.attachment: ("vesna.csv", f"Trait,Rating\n{trait},1\n".encode()),
        }
        options = {}
        for option in command.parameters:
            if option.required and option.choices:
                options[option.name] = option.choices[0].value
            elif option.required:
                options[option.name] = by_name.get(option.name, by_kind.get(option.type, "bob"))
        return options

    async def try_every_command(self):
        tree = self.twins.plain.env.bot.tree
        commands = [command for command in tree.walk_commands() if isinstance(command, app_commands.Command)]
        assert len(commands) > 60
        for command in commands:
            for option in command.parameters:
                if option.autocomplete:
                    await self.suggestions(command, option.name)
        for command in commands:
            if command.qualified_name in LEAVING:
                continue
            options = self.required(command)
            parameter = command.get_parameter("character")
            if parameter:
                name = self.twins.random.choice(
                    ["Ines", "Ines", "Casimir", "Prince", "Mask", "Princ", "party"]
                )
                await self.ask(command.qualified_name, **options | {"character": name})
            if not (parameter and parameter.required):
                await self.ask(command.qualified_name, **options)


async def play(group, game, seed, secrets=True):
    """With `secrets=False` the two are played just alike, which tests the comparison itself."""
    twins = Twins(group, game, seed)
    public = PublicPlay(twins)
    secret = SecretPlay(twins, seed)
    cara = Cara(twins)
    await public.begin()
    for step in range(1, STEPS + 1):
        if secrets and secret.random.random() < 0.6:
            await secret.step()
        await public.step()
        if step % 16 == 0:
            await cara.glance()
    lengths = [len((await each.export())["ledger"]) for each in twins.both]
    if secrets:
        assert lengths[1] - lengths[0] >= STEPS // 4, "too few of the secret steps were accepted"
    for pair in public.cards:
        await cara.press_all("someone's card", pair)
    await cara.read_the_records()
    await cara.try_every_command()
    twins.compare_channels()


@pytest.mark.parametrize(("game", "seed"), [("v5", 1), ("cofd", 2), ("cofd-pot", 3), ("wod", 4), ("coc7", 5)])
async def test_a_campaign_with_secrets_looks_like_one_without_to_a_third_player(group, game, seed):
    await play(group, GAMES[game], seed)
