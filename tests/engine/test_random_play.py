"""What holds in every game, whatever is played."""

import copy
import json
from itertools import chain

import pytest

from hearthkeeper.engine import replay
from hearthkeeper.engine.reports.sheets import party_text, sheet_text
from hearthkeeper.engine.state.codec import dump_entry, load_entry
from hearthkeeper.engine.state.ledger import differing
from hearthkeeper.engine.state.sittings import SEAT, read_seat
from hearthkeeper.engine.systems import GAMES
from tests.play import SOURCE_SYSTEMS
from tests.random_play import random_play

SEEDS = range(3)
UNSTATED = ("campaign cost", "claim", "award catch-up", "earn", "convert", "among", "split", "develop")


@pytest.mark.parametrize("system", GAMES)
def test_replaying_the_stored_ledger_gives_the_sheets(system):
    for seed in SEEDS:
        *_, (play, _) = random_play(system, seed, undos=True)
        stored = [load_entry(json.loads(json.dumps(dump_entry(entry)))) for entry in play.ledger]
        assert len(stored) > 60 and any(entry.undoes for entry in stored)
        assert stored == play.ledger
        assert not differing(replay(stored), play.table.sheets)
        assert all(
            who.name in str(sheet_text(play.table, who)) + str(party_text(play.table))
            for who in play.table.characters
        )


@pytest.mark.parametrize("system", GAMES)
def test_an_action_and_its_undo_give_the_state_before(system):
    undone = 0
    for seed in SEEDS:
        for play, before in random_play(system, seed):
            if play.ledger[-1].changes:
                trial = copy.copy(play)
                trial.ledger = list(play.ledger)
                trial.undo(len(play.ledger))
                assert not differing(trial.table.sheets, before.sheets)
                undone += 1
    assert undone > 150


@pytest.mark.parametrize("system", GAMES)
def test_at_many_tables_each_action_can_be_undone_and_no_seat_outlives_its_session(system):
    kinds = set()
    evenings = (random_play(system, seed, steps=300, undos=True, many_tables=True) for seed in range(8))
    for play, before in chain(*evenings):
        entry = play.ledger[-1]
        kinds.add(entry.kind)
        assert {read_seat(key)[0] for key in play.table.campaign.every("detail", SEAT)} <= {
            *play.table.sittings
        }
        if entry.changes and not entry.undoes:
            trial = copy.copy(play)
            trial.ledger = list(play.ledger)
            trial.undo(entry.id)
            assert not differing(trial.table.sheets, before.sheets)
    assert not differing(replay(play.ledger), play.table.sheets)
    assert {"session start", "session join", "session end", "undo"} <= kinds


def moved(entry, *pools):
    return sum(
        c.after - c.before
        for c in entry.changes
        if c.slot.kind == "pool" and c.slot.key.split("@")[0] in pools
    )


def steps(entry):
    """The main trait's category, and how far it moved."""
    change = next((c for c in entry.changes if c.slot.kind == "trait"), None)
    if change is None:
        return None, 0
    trait = change.after or change.before
    return trait.category, abs(getattr(change.after, "rating", 0) - getattr(change.before, "rating", 0))


def bonus_points_due(entry, before, after, options, who):
    if entry.kind == "buy":
        return {"bp": -options.get("price", 5 if steps(entry)[0] == "knack" else 3)}
    if entry.kind != "advance":
        return {}
    stake = options.get("bet", who.pool("bp"))
    failure = {"wait": 0, "cost": min(who.pool("bp"), int(before.option("failure_cost"))), "all": stake}
    return {"bp": -(stake if steps(entry)[0] else failure[before.option("failure")])}


def doctor_who_due(entry, before, after, options, who):
    def earned(sheet, total, difficulty):
        margin, ingenuity = total - difficulty, sheet.rating("Ingenuity")
        return (ingenuity * (3 if margin >= 9 else 2 if margin >= 4 else margin >= 0) + 1) // 2

    def count(sheet, result):
        return options.get(
            result.lower(), sum(row["result"] == result for row in sheet.marks.get("results", ()))
        )

    totals = [a + b for a, b in zip(entry.dice[::2], entry.dice[1::2], strict=False)]
    category, distance = steps(entry)
    if entry.kind == "growth adventure":
        column = (21, 15, 9) if before.option("hard_epics") == "on" else (9, 12, 15)
        scale = column[("epic", "heroic", "lark").index(options["scale"])]
        people = [who] if who else before.party
        extras = [c.rating("Ingenuity") + count(c, "Fantastic") - count(c, "Disastrous") for c in people]
        rolls = zip(people, totals, extras, strict=True)
        return {
            "ap": sum(
                earned(c, total + extra + options.get("modifier", 0), scale) for c, total, extra in rolls
            )
        }
    if entry.kind == "growth years":
        due = [s for s in who.marks.get("swaps", ()) if s["years"] <= options["years"]]
        ap = sum(
            earned(who, total + who.rating("Ingenuity"), 12 if "focus" in options else 15) for total in totals
        )
        return {"ap": ap, "points": sum(s["character_points"] + s["skill_points"] for s in due)}
    if entry.kind == "advance":
        return {
            "ap": -distance
            * {"attribute": 4, "major-trait": 3, "special-trait": 4, "story-point": 4}.get(category, 2)
        }
    return (
        {"points": -options.get("price", distance * (2 if category == "major-trait" else 1))}
        if entry.kind == "buy"
        else {}
    )


def dwindle_due(entry, before, after, options, who):
    tiers = range(before.campaign.marks.get("tier", 1) + 1, after.campaign.marks.get("tier", 1) + 1)
    collected = [c.slot for c in entry.changes if c.slot.key.startswith("income:")]
    overhead = sum(
        before.sheet(s.owner).marks[s.key.replace("income", "endeavor")]["overhead"] for s in collected
    )
    paid = (
        len(entry.changes)
        if entry.kind == "dwindle setback" or (entry.kind == "roll" and 1 in entry.dice)
        else 0
    )
    assert paid <= 2
    converted = options.get("xp", who.pool("loot") // 4) if entry.kind == "dwindle convert" else 0
    return {
        "advance": {"xp": -steps(entry)[1]},
        "buy": {"xp": -steps(entry)[1]},
        "dwindle invest": {"xp": -sum(5 * tier for tier in tiers)},
        "dwindle tier": {
            "xp": options["pool"] - before.campaign.pool("team")
            if entry.kind == "dwindle tier" and "pool" in options
            else 0
        },
        "dwindle loot": {"loot": sum(entry.dice)},
        "dwindle income": {"loot": sum(entry.dice) - overhead},
        "dwindle pay": {"loot": 0 if "to" in options else -options.get("amount", 0)},
        "dwindle convert": {"xp": converted, "loot": -4 * converted},
    }.get(entry.kind, {"xp": paid})


def hearth_due(entry, before, after, options, who):
    """Hearth has no pools. Its points are ratings, and each gain is a die that was rolled."""
    gains = [
        c.after.rating - c.before.rating
        for c in entry.changes
        if c.slot.kind == "trait" and c.before and c.after
    ]
    if entry.kind in ("hearth", "advance"):
        checks = sum(c.slot.key.startswith("tick@") and c.after is None for c in entry.changes)
        assert len(entry.dice) == checks + len(gains) and all(
            gain in entry.dice and gain <= 6 for gain in gains
        )
    elif entry.kind in ("train", "research"):
        assert gains in ([], list(entry.dice))
    else:
        assert not gains or entry.kind.startswith("character")
    return {}


CURRENCIES = {
    "bp": ["bp"],
    "ap": ["ap", "focus"],
    "points": ["character_points", "skill_points"],
    "xp": ["xp", "team"],
    "loot": ["loot"],
}
RULES = {"hearth": hearth_due, "doctor-who": doctor_who_due, "dwindle": dwindle_due}


@pytest.mark.parametrize("system", SOURCE_SYSTEMS)
def test_points_appear_and_vanish_only_by_a_rule(system):
    """The rules are stated a second time above, apart from the engine's own code."""
    kinds = set()
    for seed in range(8):
        for play, before in random_play(system, seed, left_out=UNSTATED):
            entry, request = play.ledger[-1], play.last_request
            options, who = request.options, before.sheet(request.character) if request.character else None
            due = RULES.get(system, bonus_points_due)(entry, before, play.table, options, who)
            if entry.kind == "award":
                pool = options.get("pool") or next(iter(before.rules.pools))
                name = next(name for name, pools in CURRENCIES.items() if pool in pools)
                due = {name: options.get("amount", 1) * (1 if who else len(before.party))}
                if pool == "team":  # which pays for a tier as soon as it can
                    tiers = range(
                        *(table.campaign.marks.get("tier", 1) + 1 for table in (before, play.table))
                    )
                    due = {name: options.get("amount", 1) - sum(5 * tier for tier in tiers)}
            assert {name: moved(entry, *pools) for name, pools in CURRENCIES.items()} == {
                n: due.get(n, 0) for n in CURRENCIES
            }
            assert all(c.after >= 0 or c.slot.key == "loot" for c in entry.changes if c.slot.kind == "pool")
            kinds.add(entry.kind)
    assert {"hearth" if system == "hearth" else "advance", "roll"} <= kinds
