"""One card takes several levels, each as it would go alone."""

import pytest

from hearthkeeper.engine import Refusal
from tests.play import GM, Play

SCORES = "Strength 15, Constitution 14, Intelligence 13"
STEPS = """
name = "Steps"
[pools]
xp = { label = "XP", awarded = true }
[choices]
knack = { among = ["Wits", "Grit"] }
[categories.rank]
names = ["Rank"]
costs.price = "new"
[categories.stat]
names = ["Wits", "Grit", "Strain"]
starts_with = 3
cap = 20
[spend.price]
several = true
"""


def hero(xp=6500, traits=SCORES, **options):
    return Play("dnd5e").set(**options).add("Ash", traits, xp=xp)


def under(rules):
    return Play("custom").adopt(STEPS + rules).add("Ash", xp=10)


@pytest.mark.parametrize(
    ("asked", "singly"),
    [
        ({"trait": "Fighter", "rating": 5}, ["Fighter"] * 5),
        ({"trait": "fighter 5"}, ["Fighter"] * 5),
        ({"trait": "Fighter 3, Wizard 2"}, ["Fighter"] * 3 + ["Wizard"] * 2),
        ({"trait": "wiz 1 / Fighter 4"}, ["Wizard"] + ["Fighter"] * 4),
    ],
)
def test_one_card_gives_what_single_levels_would(asked, singly):
    together, apart = hero(), hero()
    together.do("advance", dice=[1, 6, 3, 4], **asked)
    for name, dice in zip(singly, [[], [1], [6], [3], [4]], strict=True):
        apart.do("advance", trait=name, dice=dice)
    assert together.sheet() == apart.sheet()
    assert together.rating("Hit Points") == (10 if singly[0] == "Fighter" else 6) + 14 + 5 * 2


def test_the_card_names_its_dice_and_one_undo_reverses_it():
    play = hero()
    before = play.sheet()
    terms = play.terms("advance", trait="Fighter 4")
    assert terms.needs_approval and str(terms.text).count("d10") == 3
    play.settle(terms, [5, 5, 5])
    assert play.sheet().pool("ability_points") == 2
    play.undo(len(play.ledger))
    assert play.sheet() == before


def test_milestones_pay_for_each_level_after_the_first():
    play = hero(xp=0, levels="milestone", hit_points="fixed")
    play.do("award", by=GM, character="Ash", pool="milestones", amount=2)
    with pytest.raises(Refusal, match="as far as Fighter 3"):
        play.terms("advance", trait="Fighter 4")
    play.do("advance", trait="Fighter 3")
    assert (play.rating("Hit Points"), play.sheet().pool("milestones")) == (28, 0)


def test_the_hit_die_is_chosen_before_any_falls():
    play = hero(hit_points="choose")
    assert play.terms("advance", trait="Fighter 3").unanswered
    play.do("advance", trait="Fighter 3", choice="average")
    assert play.rating("Hit Points") == 28


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"trait": "Fighter 6"}, "as far as Fighter 5.*more XP"),
        ({"trait": "Fighter 3, Wizard 3"}, "as far as Wizard 2"),
        ({"trait": "Fighter 3, Bard 2"}, "needs Charisma 13"),
        ({"trait": "Fighter 21"}, "cap of 20"),
        ({"trait": "Fighter 2, Fighter 3"}, "twice"),
        ({"trait": "Fighter 2, Strength 16"}, "by itself"),
        ({"trait": "Fighter, Wizard", "rating": 2}, "leave `rating` out"),
        ({"trait": "Fighter 2, Wizzard 1"}, "Did you mean Wizard"),
    ],
)
def test_any_level_that_cannot_be_taken_refuses_the_card(asked, why):
    with pytest.raises(Refusal, match=why):
        hero().terms("advance", **asked)


def test_one_level_says_how_to_take_the_rest():
    [aside] = hero().terms("advance", trait="Fighter").asides
    assert "`rating` 5" in aside
    assert not hero(xp=300, traits="Fighter 1").terms("advance", trait="Fighter").asides


def test_other_games_go_one_step_at_a_time():
    with pytest.raises(Refusal, match="one step at a time"):
        Play("pf2e").add("Ash", "Fighter, Level 1", xp=3000).terms("advance", trait="Level 3")


@pytest.mark.parametrize("rules", ["gives.knack = 1", "[traits.Rank]\ngives.knack = 1"])
def test_each_step_asks_its_own_choice(rules):
    play = under(rules)
    play.do("buy", trait="Rank 2", choice="Wits, Grit")
    assert [play.rating(name) for name in ("Rank", "Wits", "Grit")] == [2, 1, 1]
    assert play.sheet().pool("xp") == 7


def test_dice_that_bar_a_later_step_stand():
    play = under('gives.Strain = "d6"\nneeds = "Strain < 5"')
    result = play.do("buy", trait="Rank 3", dice=[6])
    assert (play.rating("Rank"), play.rating("Strain"), play.sheet().pool("xp")) == (1, 6, 9)
    assert "leave the rest for later" in str(result.text)


def test_the_key_is_pointed_out_where_it_can_do_nothing():
    game = Play("custom").table.game
    rules = STEPS.replace('costs.price = "new"', "costs.price = 1\nonce = true")
    assert any("spend.price.several" in warning for warning in game.warnings(game.checked(rules)))
