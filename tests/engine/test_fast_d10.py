import pytest

from hearthkeeper.engine import Refusal
from tests.play import BOB, GM, Play

CHART = (
    "Child play, Very Easy, Easy, Fair, Average, Trivial, Challenging, Difficult, Very Difficult, "
    "Extremely Difficult, Impossible, Miracle"
)


def brawl():
    return (
        Play("wod")
        .add("Joe", "Dexterity 3, Brawl 3")
        .add("Nancy", "Dexterity 3, Stamina 2, Athletics 3", BOB)
    )


def test_the_named_difficulties():
    for name, number in zip(CHART.split(", "), range(3, 26, 2), strict=True):
        assert f"{name} ({number})" in str(
            Play("hearth").terms("fast check", value="5", difficulty=name.upper()).text
        )


@pytest.mark.parametrize(
    ("counting", "difficulty", "dice", "verdict"),
    [
        ("target", "13", [6], "Failure"),
        ("target", "13", [8], "1 success:"),
        ("target", "13", [9], "2 successes"),
        ("target", "13", [10, 1], "3 successes"),
        ("target", "13", [10, 10, 3], "9 successes"),
        ("target", "3", [1], "Botch"),
        ("fair", "13", [7], "3 successes"),
        ("fair", "3", [2], "1 success:"),
    ],
)
def test_checks(counting, difficulty, dice, verdict):
    play = brawl().set(successes_from=counting)
    assert play.do(
        "fast check", value="Dexterity + Brawl", difficulty=difficulty, dice=dice
    ).text.title.startswith(verdict)


@pytest.mark.parametrize(
    ("value", "dice", "wins"),
    [
        ("3", [6, 5], True),
        ("3", [5, 5], False),
        ("30", [1, 2], False),
        ("-9", [2, 1], True),
        ("30", [1, 1], False),
    ],
)
def test_a_botch_loses_and_ties_go_to_the_defender(value, dice, wins):
    outcome = brawl().do("fast opposed", value=value, against="Dexterity", opponent="Nancy", dice=dice)
    assert ("beats" in outcome.text.title) == wins


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ([4, 4], "Miss"),
        ([5, 4, 1, 1], "Hit for 1 damage"),
        ([5, 4, 10, 3, 2], "Hit for 12 damage"),
        ([5, 4, 2, 10, 1], "Hit for 0 damage"),
    ],
)
def test_an_attack_on_plain_numbers(dice, verdict):
    numbers = {"defense": "2", "dodge": 3, "stamina": "3", "modifier": 1, "target_modifier": 2}
    outcome = brawl().do(
        "fast attack", value="Dexterity + Brawl", damage=4, target="Guard", dice=dice, **numbers
    )
    assert outcome.text.title.startswith(verdict)


def test_the_dodge_pool_is_divided_over_a_round():
    play, attack = brawl(), {"by": GM, "value": "6", "damage": 1, "target": "Nancy"}
    play.do("fast attack", dodge=2, dice=[2, 9], **attack)
    with pytest.raises(Refusal, match="1 Dodge Pool left"):
        play.terms("fast attack", dodge=2, **attack)
    play.do("fast attack", dodge=1, dice=[2, 9], **attack)
    assert play.terms("fast attack", **attack).question is None
    play.do("fast round", by=GM)
    assert [value for value, _ in play.terms("fast attack", **attack).question.menu] == ["0", "1", "2", "3"]


def test_the_pool_is_dodge_else_athletics_else_the_gms_number():
    play = Play("exalted").add("A", "Dodge 2, Athletics 4").add("B", "Athletics 4").add("C")
    play.do("fast round", by=GM, target="C", pool=5)
    prompts = [play.terms("fast attack", by=GM, value="5", damage=1, target=n).question.prompt for n in "ABC"]
    assert [prompt.split()[-2] for prompt in prompts] == ["2", "4", "5"]


def test_an_attacker_does_not_choose_the_targets_dodge():
    with pytest.raises(Refusal, match="player chooses"):
        brawl().terms("fast attack", value="6", damage=1, target="Nancy", dodge=0)
