"""A campaign on the engine alone, for tests of the rules."""

from dataclasses import replace

from hearthkeeper.engine import ScriptedDice, Table, ask, make_entry, propose, resolve
from hearthkeeper.engine.play.undo import propose_undo
from hearthkeeper.engine.state.covers import sheets_after
from hearthkeeper.engine.state.ledger import Counting, undone
from hearthkeeper.engine.systems import GAMES

GM, ALICE, BOB, CARA = 1, 2, 3, 4
SOURCE_SYSTEMS = ("wod", "exalted", "scion", "hearth", "doctor-who", "dwindle")


class Play:
    def __init__(self, system, dice=None, gm=GM):
        self.system, self.table = system, Table(GAMES[system], gms=frozenset([gm]))
        self.gm, self.dice, self.ledger, self.at = gm, dice, [], "2026-03-01T20:15:00Z"
        self.countings = {}
        self.channel, self.week = 1, "2026-02-23"

    def terms(self, action, /, by=ALICE, **options):
        table = self.table.in_channel(self.channel)
        if action == "session start":
            options["channel"] = self.channel
        request = ask(table, action, by=by, by_gm=by == self.gm, **options)
        return propose(table, replace(request, week=self.week))

    def at_table(self, channel):
        self.channel = channel
        return self

    def settle(self, terms, dice=(), undoes=None):
        """Approve the terms. A script must be used up exactly."""
        script = ScriptedDice(dice, self.dice)
        outcome = resolve(terms, script)
        assert not script.faces, f"these faces were never rolled: {list(script.faces)}"
        number = len(self.ledger) + 1
        self.ledger.append(
            make_entry(terms, outcome, id=number, at=self.at, approved_by=self.gm, undoes=undoes)
        )
        entry = self.ledger[-1]
        self.countings[number] = self.countings[undoes].reversed() if undoes else Counting(entry.corrects)
        changed = sheets_after(self.table.sheets, entry, self.countings[number])
        self.table = replace(self.table, sheets={**self.table.sheets, **changed})
        self.last_request = terms.context.request
        return outcome

    def do(self, action, /, dice=(), **options):
        return self.settle(self.terms(action, **options), dice)

    def undo(self, number):
        reversed_by = undone({entry.id: entry.undoes for entry in self.ledger if entry.undoes})
        terms = propose_undo(self.table, self.gm, self.ledger[number - 1], self.ledger[number:], reversed_by)
        return self.settle(terms, undoes=number)

    def add(self, name="Cujo", traits="", player=ALICE, **pools):
        self.do("character create", by=self.gm, name=name, traits=traits, player=player)
        for pool, amount in pools.items():
            if amount:
                self.do("award", by=self.gm, character=name, pool=pool, amount=amount)
        return self

    def adopt(self, rules):
        self.do("rules import", by=self.gm, rules=self.table.game.checked(rules))
        return self

    def set(self, **options):
        for option, value in options.items():
            self.do("campaign set", by=self.gm, option=option, value=str(value))
        return self

    def sheet(self, name=None):
        return self.table.character(name) if name else self.table.characters[0]

    def rating(self, trait, name=None):
        return self.sheet(name).rating(trait)
