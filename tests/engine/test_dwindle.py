import pytest

from hearthkeeper.engine import Refusal
from tests.play import ALICE, BOB, CARA, GM, Play


def crew(**pools):
    return Play("dwindle").add("Vex", "Thief 5", **pools).add("Moth", player=BOB).add("Juno", player=CARA)


def held(play, pool):
    return [who.pool(pool) for who in play.table.characters]


def test_one_xp_buys_a_rank_or_a_new_ability():
    play = crew(xp=4)
    for trait, category in (
        ("Prowler", None),
        ("Armor", None),
        ("Night Eyes", "ability"),
        ("Night Eyes", None),
    ):
        play.do("advance", trait=trait, category=category)
    assert [play.rating(name) for name in ("Prowler", "Armor", "Night Eyes")] == [1, 1, 2]
    assert play.sheet().pool("xp") == 0


@pytest.mark.parametrize(
    ("xp", "tier", "pool", "kept"),
    [(9, 1, 9, 0), (10, 2, 0, 0), (27, 3, 2, 0), (45, 4, 0, 0), (69, 4, 24, 0), (75, 5, 0, 5)],
)
def test_each_tier_is_the_price_of_its_step(xp, tier, pool, kept):
    play = crew(xp=xp)
    outcome = play.do("dwindle invest", xp=xp)
    campaign = play.table.campaign
    assert (campaign.marks.get("tier", 1), campaign.pool("team"), play.sheet().pool("xp")) == (
        tier,
        pool,
        kept,
    )
    assert sum(topic == "news" for topic, _ in outcome.highlights) == tier - 1


def test_one_setback_per_roll_pays_the_roller_and_the_next_seat():
    play = crew()
    play.do("roll", what="2d6 1d8", dice=[2, 3, 8])
    play.do("roll", what="2d6 1d8", dice=[1, 1, 1])
    assert held(play, "xp") == [1, 1, 0]
    play.do("roll", by=CARA, what="d4", dice=[1])
    assert held(play, "xp") == [2, 1, 1]
    play.do("dwindle seats", by=GM, order="Vex, Juno, Moth")
    play.do("dwindle setback")
    assert held(play, "xp") == [3, 1, 2]


def test_the_narrator_is_another_player_who_is_present():
    play = (
        Play("dwindle").add("Vex").add("Twin", player=ALICE).add("Guard", player=GM).add("Moth", player=BOB)
    )
    play.do("roll", character="Vex", what="1d6", dice=[1])
    assert held(play, "xp") == [1, 0, 0, 1]
    play.do("character away", by=BOB)
    play.do("roll", character="Vex", what="1d6", dice=[1])
    assert held(play, "xp") == [2, 0, 0, 1]


@pytest.mark.parametrize(("tier", "sides"), list(enumerate((4, 6, 8, 10, 12), 1)))
def test_looting_rolls_the_tiers_die(tier, sides):
    play = crew()
    with pytest.raises(ValueError, match=f"d{sides} cannot"):
        play.do("dwindle loot", tier=tier, dice=[sides + 1])
    play.do("dwindle loot", tier=tier, dice=[sides])
    assert play.sheet().pool("loot") == sides


def test_payments_and_conversion_keep_the_remainder():
    play = crew(loot=18)
    play.do("dwindle pay", amount=2, to="Moth")
    play.do("dwindle pay", amount=1)
    play.do("dwindle convert", xp=1)
    play.do("dwindle convert")
    assert (held(play, "loot"), held(play, "xp")) == ([3, 2, 0], [3, 0, 0])


def test_income_once_a_session_less_overhead_into_debt():
    play = crew()
    play.do("dwindle tier", by=GM, tier=2)
    play.do("dwindle endeavor add", by=GM, name="Radio", character="Vex", overhead=20)
    play.do("dwindle endeavor add", by=GM, name="Still", character="Vex", tier=5)
    outcome = play.do("dwindle income", dice=[6, 12])
    assert play.sheet().pool("loot") == -2 and "Plot hook: Vex owes 2" in str(outcome.text)
    for action, words in (
        ("dwindle income", "already collected"),
        ("dwindle convert", "debt can't be converted"),
    ):
        with pytest.raises(Refusal, match=words):
            play.terms(action)
    play.do("dwindle endeavor pause", by=GM, name="radio")
    play.do("session start", by=GM)
    play.do("dwindle income", dice=[5])
    play.do("dwindle endeavor resume", by=GM, name="radio")
    play.do("dwindle income", dice=[1])
    assert play.sheet().pool("loot") == -16


@pytest.mark.parametrize(
    ("action", "options", "words"),
    [
        ("advance", {"trait": "Class"}, "never raise Class"),
        ("advance", {"trait": "Thief"}, "cap of 5"),
        ("advance", {"trait": "Driver"}, "1 missing"),
        ("dwindle invest", {"xp": 3}, "3 missing"),
        ("dwindle convert", {}, "1 missing"),
        ("dwindle pay", {"amount": 5}, "2 missing"),
        ("dwindle pay", {"amount": -5}, "1 or more"),
        ("dwindle pay", {"amount": 1, "to": "Vex"}, "can't pay themselves"),
        ("dwindle loot", {"tier": 6}, "1 to 5"),
        ("dwindle setback", {"narrator": "Vex"}, "Another player"),
        ("roll", {"what": "2d1"}, "2 to 1,000 sides"),
        ("roll", {"what": "2d6 banana"}, "as dice"),
        ("roll", {"what": "7d6 6d8"}, "12 at most"),
    ],
)
def test_refusals(action, options, words):
    with pytest.raises(Refusal, match=words):
        crew(loot=3).terms(action, **options)
