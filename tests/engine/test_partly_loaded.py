"""An action asks a partly loaded table for the sheets that it needs, in few loads."""

from dataclasses import replace

import pytest

from hearthkeeper.engine import CAMPAIGN, Refusal, ScriptedDice, ask, propose, resolve
from hearthkeeper.engine.basics import limits
from hearthkeeper.engine.basics.names import fold, loose
from hearthkeeper.engine.play.selection import EVERY_SHEET, NotLoaded, Selection
from tests.play import ALICE, BOB, CARA, GM, Play


def selects(selector, who):
    return {
        "owner": selector.value == who.owner,
        "name": selector.value == fold(who.name),
        "word": selector.value in map(loose, [who.name, *who.name.split()]),
        "player": selector.value == who.player,
        "in play": not who.retired,
        "everyone": True,
    }.get(selector.by, False)


def load_as_needed(whole, action, **options):
    """The outcome, the selectors of each load, and the names of the characters loaded."""
    loads = []
    while True:
        selectors = frozenset().union(*loads)
        loaded = {who.owner: who for who in whole.characters if any(selects(s, who) for s in selectors)}
        others = sum(who.owner not in loaded for who in whole.in_play)
        selection = Selection(selectors, others_in_play=others, last_owner=max(whole.sheets))
        table = replace(whole, sheets={CAMPAIGN: whole.campaign, **loaded}, selection=selection)
        try:
            terms = propose(table, ask(table, action, by=GM, by_gm=True, **options))
            return resolve(terms, ScriptedDice(())), loads, {who.name for who in loaded.values()}
        except NotLoaded as error:
            loads.append(error.missing)


@pytest.fixture
def crowd():
    play = Play("v5")
    for number, name in enumerate(["Ada Vale", "Bo", "Cy, the Red", "Dee", "Eve", "Fay"]):
        play.add(name, player=10 + number)
    return play.table


def test_a_list_award_loads_its_characters_at_once(crowd):
    outcome, loads, names = load_as_needed(crowd, "award", character="Vale 2, Bo, Cy, the Red 3, Dee")
    assert [change.after for change in outcome.changes] == [2, 1, 3, 1]
    assert names == {"Ada Vale", "Bo", "Cy, the Red", "Dee"}
    assert len(loads) == 2  # the first asks whether the whole text is one name


def test_an_import_loads_its_characters_at_once(crowd):
    sheets = [{"name": name, "traits": [], "pools": {"xp": 1}} for name in ("Bo", "Dee", "Eve")]
    _, loads, names = load_as_needed(crowd, "character import", sheets=sheets)
    assert names == {"Bo", "Dee", "Eve"}
    assert len(loads) == 1


def test_a_new_character_takes_the_next_number_without_loading_the_others(crowd):
    outcome, loads, names = load_as_needed(crowd, "character create", name="Gil", player=11)
    assert {change.slot.owner for change in outcome.changes} == {7}
    assert names == {"Bo"}
    assert not any(EVERY_SHEET in load for load in loads)


def test_the_limit_counts_only_characters_in_play(monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    play = Play("v5").add("Ada").add("Bo", player=BOB)
    with pytest.raises(Refusal, match="2 characters at most"):
        play.add("Cy")
    play.do("character retire", character="Ada")
    play.add("Cy")
    with pytest.raises(Refusal, match="2 characters at most"):
        play.do("character retire", character="Ada", retired=False)


def test_a_player_keeps_their_seat_when_their_first_character_retires():
    play = Play("dwindle").add("Ada").add("Bo", player=BOB).add("Cy", player=CARA)
    play.do("character retire", character="Bo", by=BOB)
    play.add("Dee", player=BOB)
    outcome, loads, _ = load_as_needed(play.table, "dwindle setback", character="Ada")
    assert "Dee's player narrates it" in str(outcome.text)
    assert not any(EVERY_SHEET in load for load in loads)
    assert play.table.seated(ALICE).name == "Ada"
