"""Shorthand means for each of several characters what it would mean for that one alone."""

import pytest

from hearthkeeper.engine import Refusal, propose
from tests.play import BOB, CARA, GM, Play

EVERY_ORDER = ["party", "Ann, Bo", "Bo, Ann"]


@pytest.fixture
def play():
    return Play("coc7").add("Ann", "Science (Biology) 60").add("Bo", "Science (Physics) 70", player=BOB)


def headings(terms):
    return sorted(part.heading for part in terms.text.sections)


@pytest.mark.parametrize("character", EVERY_ORDER)
@pytest.mark.parametrize("typed", ["Sci", "Science"])
def test_each_rolls_their_own_under_a_title_that_is_true_for_all(play, character, typed):
    terms = play.terms("roll", by=GM, character=character, what=typed)
    assert terms.text.title.endswith(": Science")
    assert headings(terms) == [
        "Ann asks to roll Science (Biology) 60%",
        "Bo asks to roll Science (Physics) 70%",
    ]


@pytest.mark.parametrize("character", EVERY_ORDER)
def test_each_ticks_their_own(play, character):
    play.do("tick", by=GM, character=character, trait="sci")
    assert "science (biology)" not in play.sheet("Bo").traits
    assert "science (physics)" not in play.sheet("Ann").traits


def test_the_title_names_what_all_share_and_nothing_else(play):
    assert play.terms("roll", by=GM, character="party", what="spot").text.title.endswith(": Spot Hidden")
    play.do("character edit", by=GM, character="Bo", traits="skill: Spotlights 40")
    assert play.terms("roll", by=GM, character="party", what="spot").text.title == "Rolls for the party"


@pytest.mark.parametrize("listed", ["Cy, Bo", "Bo, Cy"])
def test_one_for_whom_it_is_ambiguous_is_skipped_or_stops_a_list(play, listed):
    play.add("Cy", "Science (Botany) 40, Science (Geology) 40", player=CARA)
    terms = play.terms("roll", by=GM, character="party", what="sci")
    assert len(headings(terms)) == 2 and "doesn't apply: Cy" in str(terms.text)
    with pytest.raises(Refusal, match=r"could be .* take Cy off the list"):
        play.terms("roll", by=GM, character=listed, what="sci")


def test_a_waiting_request_keeps_what_it_meant_and_a_newcomer_gets_their_own(play):
    request = play.terms("roll", by=GM, character="party", what="sci").context.request
    play.do("character edit", by=GM, character="Ann", traits="Science (Botany) 20")
    play.add("Cy", "Science (Geology) 40", player=CARA)
    again = headings(propose(play.table, request))
    assert "(Biology) 60%" in again[0] and "(Geology) 40%" in again[2]


def test_a_party_of_200_each_have_their_own():
    play = Play("coc7")
    for number in range(200):
        play.add(f"Extra {number}", f"Science (Field {number}) 50", player=10 + number)
    terms = play.terms("roll", by=GM, character="party", what="sci")
    assert all(f"(Field {n})" in part.heading for n, part in enumerate(terms.text.sections))


@pytest.mark.parametrize("character", EVERY_ORDER)
@pytest.mark.parametrize(
    ("action", "options", "near"),
    [
        ("roll", {"what": "Lisen"}, ("Lisen", "Listen")),
        ("tick", {"trait": "Lisen"}, ("Lisen", "Listen")),
        ("track", {"trait": "Sanety", "change": "-1"}, ("Sanety", "Sanity")),
        ("character set", {"trait": "Lisen", "rating": 30}, ("Lisen", "Listen")),
    ],
)
def test_a_mistyped_trait_keeps_its_near_names(play, character, action, options, near):
    with pytest.raises(Refusal) as refused:
        play.terms(action, by=GM, character=character, **options)
    assert (refused.value.near.typed, refused.value.near.names[0]) == near


@pytest.mark.parametrize("character", ["Ann", "party"])
@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        ({"what": "sani 1/1d6"}, {"what": "Sanity", "loss": "1/1d6"}),
        ({"what": "Sanity 50 1/1d6"}, {"what": "Sanity", "loss": "1/1d6"}),
        ({"what": "spot 0/1 san"}, {"what": "Spot Hidden", "loss": "0/1 Sanity"}),
        ({"what": "dodg, 0/1d4 hit"}, {"what": "Dodge", "loss": "0/1d4 Hit Points"}),
        ({"what": "40 0/1 sani"}, {"what": "40", "loss": "0/1 Sanity"}),
        ({"what": "spot", "loss": "0/1 sani"}, {"what": "Spot Hidden", "loss": "0/1 Sanity"}),
    ],
)
def test_shorthand_goes_with_a_loss(play, character, typed, whole):
    short, full = (play.terms("roll", by=GM, character=character, **each).text for each in (typed, whole))
    assert (short.lines, short.sections) == (full.lines, full.sections)
