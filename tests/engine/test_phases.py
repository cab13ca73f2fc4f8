"""Phases are a ruleset's data, with two that every game with checks or lessons has."""

import json

import pytest

from hearthkeeper.engine import ActionContext, Game, Refusal, Table, ask, parse_book
from hearthkeeper.engine.mechanics.phases import require_open_phase
from hearthkeeper.engine.play.request import Request
from hearthkeeper.engine.systems import GAMES
from tests.play import GM, Play

LESSONS = 'name = "Lessons"\n[research]\n[categories.skill]\nnames = ["Row"]\n'
SEASONS = """
name = "Seasons"
extends = "hearth"

[phases.winter]
[phases.high_summer]
open = false
[phases.war]
label = "Campaign season"
title = "The host marches"
open = false
says = "Nobody has time to study."
refusal = "Wait for winter."
"""


def begin(play, phase):
    return play.do("phase", by=GM, phase=phase).text.all_lines


def asked_now(play):
    return ActionContext(play.table, ask(play.table, "roll", by=GM, by_gm=True))


def check_the_default_phases(play):
    require_open_phase(asked_now(play))
    assert begin(play, "expedition") == [
        "An expedition begins",
        "Checks and lessons wait until the party returns.",
    ]
    with pytest.raises(Refusal) as refused:
        require_open_phase(asked_now(play))
    assert str(refused.value) == (
        "The party is on an expedition, and growth waits for its return. A GM ends it with `/phase hearth`."
    )
    assert begin(play, "hearth") == ["The Hearth phase begins", "Checks and lessons are open."]
    require_open_phase(asked_now(play))


@pytest.mark.parametrize("system", GAMES)
def test_a_built_in_game_has_the_default_phases_if_it_has_checks_or_lessons(system):
    play = Play(system)
    if play.table.rules.has_checks_or_lessons:
        check_the_default_phases(play)
    else:
        assert not play.table.rules.phases
        with pytest.raises(Refusal, match="no checks or lessons"):
            begin(play, "hearth")


def test_uploaded_rules_have_the_default_phases_without_storing_them():
    play = Play("custom").adopt(LESSONS)
    assert "phases" not in json.loads(play.table.campaign.details["rules"])
    check_the_default_phases(play)


def test_a_game_written_in_python_has_the_default_phases():
    play = Play("custom")
    play.table = Table(Game(parse_book(LESSONS)), gms=frozenset([GM]))
    check_the_default_phases(play)


def test_a_groups_own_phases_join_the_defaults():
    play = Play("custom").adopt(SEASONS)
    assert list(play.table.rules.phases) == ["hearth", "expedition", "winter", "high_summer", "war"]
    assert begin(play, "campaign Season") == ["The host marches", "Nobody has time to study."]
    assert play.table.campaign.details["phase"] == "war"
    with pytest.raises(Refusal, match="Wait for winter"):
        require_open_phase(asked_now(play))
    assert begin(play, "high_summer") == [
        "The High Summer phase begins",
        "Checks and lessons wait until it ends.",
    ]
    with pytest.raises(Refusal, match="during the High Summer phase"):
        require_open_phase(asked_now(play))
    assert begin(play, "winter") == ["The Winter phase begins", "Checks and lessons are open."]
    with pytest.raises(Refusal, match="already"):
        begin(play, "Winter")
    with pytest.raises(Refusal, match=r"no phase called “spring”.*`winter`"):
        begin(play, "spring")


def test_a_file_can_alter_a_default_phase_or_take_it_out():
    changes = '[phases]\nexpedition = false\nhearth.title = "Home at last"\n'
    play = Play("custom").adopt(LESSONS + changes)
    assert list(play.table.rules.phases) == ["hearth"]
    assert begin(play, "hearth")[0] == "Home at last"


def test_a_phase_that_the_rules_no_longer_have_binds_nobody():
    play = Play("custom").adopt(SEASONS)
    begin(play, "war")
    require_open_phase(asked_now(play.adopt(LESSONS)))


def test_a_card_asked_for_in_an_open_phase_can_be_approved_in_a_closed_one():
    play = Play("hearth")
    context = asked_now(play)
    require_open_phase(context)
    assert context.pins == {"phase": None}
    begin(play, "expedition")
    require_open_phase(ActionContext(play.table, Request("develop", GM, pinned=context.pins)))


@pytest.mark.parametrize(
    ("rules", "mistake"),
    [
        ('name = "Bare"\n[phases.winter]', "nothing to open or close"),
        (LESSONS + "[phases.hearth]\nopen = false", "are all closed"),
        (LESSONS + '[phases.war]\nrefusal = "Not now."', "never shown"),
        (LESSONS + "[phases.war]\nopne = false", "`open`"),
        (LESSONS + "[phases.War]", "can't be a key"),
    ],
)
def test_mistakes_in_phases_are_explained(rules, mistake):
    with pytest.raises(Refusal, match=mistake):
        GAMES["custom"].checked(rules)
