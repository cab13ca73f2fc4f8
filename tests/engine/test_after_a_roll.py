"""The rules of losses, thresholds and second chances, and of a pool's dice typed by hand."""

import pytest

from hearthkeeper.engine import Refusal
from hearthkeeper.engine.reports.rules import rules_text
from hearthkeeper.engine.secrecy.eraser import Eraser
from hearthkeeper.engine.state.codec import dump_entry
from hearthkeeper.engine.systems import GAMES
from tests.play import BOB, GM, Play

COC = 'name = "Ours"\nextends = "coc7"\n'


def harvey(traits="POW 50"):
    return Play("coc7").add("Harvey", traits)


def warned(play, change, trait="Sanity"):
    return " ".join(line for line in play.do("track", trait=trait, change=change).text.lines if "⚠" in line)


@pytest.mark.parametrize(
    ("system", "loss", "dice", "lost"),
    [
        ("coc7", "0/1d4", [50], 0),
        ("coc7", "0/1d4", [51, 3], 3),
        ("coc7", "1D4 / 2d6+1", [10, 2], 2),
        ("coc7", "1d4/2d6+1", [100], 13),
        ("coc7", "0/1d4-2", [60, 1], 0),
        ("coc7", "1d10/1d100", [60, 99], 50),
        ("delta-green", "1d4/1d12", [55], 12),
        ("delta-green", "1d4/1d12", [22], 1),
    ],
)
def test_what_a_sanity_roll_loses(system, loss, dice, lost):
    play = Play(system).add("Ada", "Sanity 50")
    play.do("roll", what="Sanity", loss=loss, dice=dice)
    assert play.rating("Sanity") == 50 - lost


@pytest.mark.parametrize(
    ("system", "options", "dice", "trait", "left"),
    [
        ("coc7", {"what": "CON", "loss": "0/1d6 HP"}, [100, 2], "Hit Points", 8),
        ("coc7", {"what": "1d20", "difficulty": "11", "loss": "1/3 Luck"}, [10], "Luck", 47),
        ("cofd", {"what": "Resolve + Composure 0/1 Integrity"}, [2, 3], "Integrity", 6),
        ("cofd", {"what": "Integrity", "modifier": -6, "loss": "0/1"}, [2], "Integrity", 6),
    ],
)
def test_any_roll_that_can_fail_takes_a_loss(system, options, dice, trait, left):
    play = Play(system).add("Ada")
    play.do("roll", dice=dice, **options)
    assert play.rating(trait) == left


@pytest.mark.parametrize(
    ("system", "what", "loss", "advice"),
    [
        ("coc7", "Sanity", "1d6", "like `1/1d6`"),
        ("coc7", "Sanity", "-1/-1d6", "no sign"),
        ("coc7", "Sanity", "0/0", "nothing either way"),
        ("coc7", "Sanity", "1/999d6", "at most"),
        ("coc7", "Sanity 0/1", "1/1d6", "twice"),
        ("coc7", "Listen", "1/1d6", "`1/1d6 Sanity`"),
        ("coc7", "Sanity", "1/1d6 Listen", "not tracked"),
        ("coc7", "1d20", "1/1d6 Sanity", "`difficulty`"),
        ("wod", "Wits", "0/1", "lists none"),
        ("dwindle", "2d6", "0/1", "Leave it out"),
    ],
)
def test_a_loss_that_cannot_be_taken_says_what_to_type(system, what, loss, advice):
    with pytest.raises(Refusal) as refusal:
        Play(system).add("Ada").terms("roll", what=what, loss=loss)
    assert advice in str(refusal.value)


def test_a_fifth_is_told_once_in_a_session_whatever_is_regained():
    play = harvey()
    assert [bool(warned(play, change)) for change in ("-4", "-4", "+8", "-1")] == [False] * 4
    assert "a fifth" in warned(play, "-1")
    assert not warned(play, "+2") + warned(play, "-4")
    play.do("session end", by=GM)
    play.do("session start", by=GM)
    assert not warned(play, "-4") + warned(play, "-4")
    assert "a fifth" in warned(play, "-2")
    assert warned(play, "-99") == "⚠ Harvey has no Sanity left, and is permanently insane."


def test_a_blow_counts_in_full_though_less_was_left():
    play = harvey()
    assert not warned(play, "-4", "HP") + warned(play, "-4", "HP")
    assert "has a major wound. " in warned(play, "-5", "HP")


def test_the_breaking_point_is_told_when_it_is_reached():
    play = Play("delta-green").add("Ruiz", "POW 10")
    assert not warned(play, "-4") + warned(play, "-4")
    assert "Breaking Point" in warned(play, "-2")
    assert not warned(play, "-1")


@pytest.mark.parametrize(
    ("system", "what", "face", "offers"),
    [
        ("coc7", "STR", 60, ["Push", "Spend 10 Luck"]),
        ("coc7", "STR", 50, []),
        ("coc7", "Listen", 90, ["Push"]),
        ("coc7", "Listen", 96, []),
        ("coc7", "Handgun", 21, ["Spend 1 Luck"]),
        ("coc7", "Dodge", 30, ["Spend 5 Luck"]),
        ("coc7", "Mythos", 9, ["Push"]),
        ("coc7", "Sanity", 60, []),
        ("coc7", "Luck", 60, []),
        ("coc7", "40", 60, []),
        ("dragonbane", "Swords", 19, ["Push"]),
        ("dragonbane", "Swords", 20, []),
    ],
)
def test_what_a_roll_offers(system, what, face, offers):
    outcome = Play(system).add("Ada").do("roll", what=what, dice=[face])
    assert [offer.words for offer in outcome.offers] == offers


def test_a_fighting_skill_that_the_game_does_not_list_is_not_pushed():
    outcome = harvey("skill: Fighting (Knife) 40").do("roll", what="Fighting (Knife)", dice=[45])
    assert [offer.key for offer in outcome.offers] == ["luck"]


def test_a_person_who_is_forgotten_leaves_the_offers_too():
    play = harvey(f"skill: Lore (<@{BOB}>) 40")
    play.do("roll", what=f"Lore (<@{BOB}>)", dice=[45])
    [erased] = Eraser(BOB, []).entries([dump_entry(play.ledger[-1])])
    assert erased["offers"] and f"<@{BOB}>" not in str(erased["offers"])


@pytest.mark.parametrize(
    ("system", "what", "dice", "result"),
    [
        ("wod", "3d10", [8, 10, 1, 9], "19 (3 successes)"),
        ("v5", "2d10", [10, 10], "20 (4 successes)"),
        ("wod", "1d10+2", [10], "12"),
        ("wod", "2d10kh1", [9, 10], "10"),
        ("wod", "2d6", [6, 6], "12"),
        ("coc7", "2d10", [9, 10], "19"),
    ],
)
def test_only_a_pools_own_dice_count_successes(system, what, dice, result):
    assert Play(system).do("roll", what=what, dice=dice).text.title.startswith(f"{result}:")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('loss.most_on = ["Fumbel"]', "loss.most_on[1]"),
        ('loss.least_on = ["Fumble"]', "loss.least_on[1]"),
        ('thresholds.odd = { of = ["Listen"], says = "Hm." }', "thresholds.odd.of[1]"),
        ('thresholds.odd.when = "lost > 1"', "thresholds.odd"),
        ('thresholds.odd = { when = "current > 5", says = "Hm." }', "thresholds.odd.when"),
        ('second_chances.luck.if_it_fails = "Hm."', "second_chances.luck.if_it_fails"),
        ('second_chances.luck.pays.Luck = "total"', "second_chances.luck.pays.Luck"),
        ('second_chances.push.not_on = ["Botch"]', "second_chances.push.not_on[1]"),
        ("second_chances.push.when = false", "second_chances.push.when"),
    ],
)
def test_a_key_that_would_do_nothing_is_warned_of(text, key):
    [warning] = GAMES["coc7"].warnings(GAMES["coc7"].checked(COC + text))
    assert warning.startswith(f"`{key}` ")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('loss.usual = ["1d6"]', "is no loss"),
        ('loss.usual = ["0/1 Listen"]', "no tracked trait"),
        ('second_chances.gift.buys = "success"', "for nothing"),
        ("second_chances.push.pays.Listen = 1", "not tracked"),
        ('second_chances.push.not_for = ["Figting"]', "Figting"),
    ],
)
def test_a_mistake_is_refused(text, advice):
    with pytest.raises(Refusal, match=advice):
        GAMES["coc7"].checked(COC + text)


def test_changed_rules_are_previewed_and_put_in_words():
    play = Play("coc7")
    changes = """
    thresholds.temporary_insanity = { when = "lost >= 6", gives.Luck = "-1d4" }
    second_chances.luck.pays.Luck = "2 * (face - target)"
    second_chances.push = false
    """
    preview = str(play.terms("rules import", by=GM, rules=play.table.game.checked(COC + changes)).shown)
    assert all(part in preview for part in ("`lost >= 6`", "2 * (face - target)", "second_chances.push"))
    shown = str(rules_text(play.adopt(COC + changes).table))
    assert "makes `lost >= 6` hold gives `-1d4` Luck" in shown
    assert "for `2 * (face - target)` Luck" in shown and "Push" not in shown


@pytest.mark.parametrize(
    ("changes", "title"),
    [
        (["-15"], "Harvey loses 10 Hit Points (cut from 15)"),
        (["-10"], "Harvey loses 10 Hit Points"),
        (["-1"], "Harvey loses 1 Hit Point"),
        (["-1", "+4"], "Harvey gains 1 Hit Point (cut from 4)"),
    ],
)
def test_tracking_shows_the_whole_amount(changes, title):
    play = harvey()
    titles = [play.do("track", trait="HP", change=change).text.title for change in changes]
    assert titles[-1] == title


def test_a_rolls_loss_shows_the_whole_amount():
    outcome = harvey().do("roll", what="Dodge", loss="0/2d6 HP", dice=[90, 6, 6])
    assert outcome.text.title.endswith("and loses 10 Hit Points (cut from 12)")


def test_damage_over_the_maximum_at_once_is_death():
    over = warned(harvey(), "-11", "HP")
    assert "That is death" in over and "Harvey has a major wound" not in over
    wounded = harvey()
    warned(wounded, "-4", "HP")
    exactly = warned(wounded, "-10", "HP")
    assert "death" not in exactly and "Harvey has a major wound" in exactly
