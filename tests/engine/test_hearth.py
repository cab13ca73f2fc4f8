import pytest

from hearthkeeper.engine import Refusal
from tests.play import BOB, GM, Play


def ticks(play):
    return sorted(key.removeprefix("tick@") for key in play.sheet().marks if key.startswith("tick@"))


@pytest.mark.parametrize(
    ("rating", "grades"),
    [
        (52, {3: "Critical", 4: "Special", 11: "Special", 12: "Success", 52: "Success", 53: "Failure"}),
        (52, {97: "Failure", 98: "Fumble"}),
        (20, {95: "Failure", 96: "Fumble"}),
        (130, {95: "Success", 96: "Failure", 99: "Failure", 100: "Fumble"}),
    ],
)
def test_grades(rating, grades):
    titles = {face: Play("hearth").do("roll", what=str(rating), dice=[face]).text.title for face in grades}
    assert {face: title.partition(":")[0] for face, title in titles.items()} == grades


@pytest.mark.parametrize(
    ("what", "difficulty", "face", "verdict", "ticked"),
    [
        ("Dodge", "normal", 51, "Success", ["dodge"]),
        ("Dodge", "normal", 52, "Failure", []),
        ("Dodge", "easy", 90, "Success", []),
        ("Dodge", "difficult", 26, "Success", ["dodge"]),
        ("Dodge", "difficult", 27, "Failure", []),
        ("Heal", "normal", 30, "Success", ["heal"]),
        ("Love (Home)", "normal", 30, "Success", ["love(home)"]),
        ("Brave", "normal", 30, "Success", ["brave"]),
        ("Climb", "normal", 40, "Success", ["climb"]),
        ("INT", "normal", 50, "Success", []),
        ("60", "normal", 60, "Success", []),
    ],
)
def test_what_earns_a_tick(what, difficulty, face, verdict, ticked):
    play = Play("hearth").add(traits="Dodge 51, Heal 40, Love (Home) 60, Brave 50")
    assert play.do("roll", what=what, difficulty=difficulty, dice=[face]).text.title.startswith(verdict)
    assert ticks(play) == ticked


@pytest.mark.parametrize(
    ("sheet", "mastery", "dice", "after"),
    [
        ("Dodge 52", "over", [47], 52),
        ("Dodge 52, INT 11", "over", [47, 6], 58),
        ("Dodge 103", "over", [98], 103),
        ("Dodge 103", "over", [99, 1], 104),
        ("Dodge 103", "hundred", [95, 2], 105),
        ("Dodge 103", "hundred", [94], 103),
        ("Dodge 100", "hundred", [95, 1], 101),
    ],
)
def test_a_check_must_go_over_and_clears_the_tick(sheet, mastery, dice, after):
    play = Play("hearth").add(traits=sheet).set(mastery=mastery)
    play.do("tick", trait="Dodge")
    play.do("advance", trait="Dodge", dice=dice)
    assert (play.rating("Dodge"), ticks(play)) == (after, [])


def test_a_trait_is_ticked_once_and_checked_once_in_a_session():
    play = Play("hearth").add(traits="Dodge 52")
    play.do("roll", what="Dodge", dice=[30])
    assert not play.do("roll", what="Dodge", dice=[20]).changes
    play.do("hearth", dice=[1])
    play.do("tick", trait="Dodge")
    for action, options in (("hearth", {}), ("advance", {"trait": "Dodge"})):
        with pytest.raises(Refusal, match="already checked this session"):
            play.terms(action, **options)
    play.do("session start", by=GM)
    play.do("hearth", dice=[90, 1])
    assert play.rating("Dodge") == 53


BASES = {
    26: "Dodge, Projection",
    27: "Gaming",
    60: "Own Language",
    12: "Heal",
    40: "Climb",
    30: "First Aid",
    25: "Brawl, Grapple, Jump, Listen, Research, Spot, Swim, Throw",
    20: "Drive",
    15: "Appraise, Persuade, Repair, Status",
    10: "Hide, Navigate, Sense, Stealth, Teach, Track",
    5: "Art, Bargain, Command, Craft, Etiquette, Fast Talk, Fine Manipulation, Insight, Knowledge, "
    "Medicine, Perform, Ride, Sleight of Hand, Technical, Knowledge (Herbs)",
    1: "Demolition, Disguise, Heavy Machine, Martial Arts, Pilot, Psychotherapy, Science, Strategy",
}


@pytest.mark.parametrize(("base", "names"), BASES.items())
def test_a_new_trait_starts_at_its_base_plus_the_die(base, names):
    play = Play("hearth").add(traits="DEX 13, INT 12, POW 15").set(downtime_per_session=0)
    for name in names.split(", "):
        play.do("research", trait=name, dice=[4])
        assert play.rating(name) == base + 4


@pytest.mark.parametrize(("base", "score"), [("15", 15), ("POW*2", 30), ("pow x 2", 30)])
def test_an_unlisted_skill_takes_the_base_given(base, score):
    play = Play("hearth").add(traits="POW 15")
    play.do("train", trait="Bird Speech", teacher="The Crone", base=base, dice=[6])
    assert play.rating("Bird Speech") == score + 6


@pytest.mark.parametrize(
    ("action", "options", "words"),
    [
        ("tick", {"trait": "INT"}, "never ticked"),
        ("tick", {"trait": "Dodge", "remove": True}, "no tick"),
        ("advance", {"trait": "Dodge"}, "has no tick"),
        ("advance", {"trait": "Dodge", "bet": 1}, "`bet` has no meaning"),
        ("hearth", {}, "no ticks"),
        ("roll", {"what": "Telepathy"}, "not on Cujo's sheet"),
        ("train", {"trait": "Dodge", "teacher": "Bram"}, "not higher"),
        ("train", {"trait": "Dodge", "teacher": "Cujo"}, "own teacher"),
        ("research", {"trait": "Brave"}, "Only skills and powers"),
        ("research", {"trait": "STR"}, "Only skills and powers"),
        ("research", {"trait": "Bird Speech", "category": "skill"}, "Give its `base`"),
        ("research", {"trait": "Climb", "base": "90"}, "base of Climb"),
    ],
)
def test_refusals(action, options, words):
    play = Play("hearth").add(traits="Dodge 52, Brave 40").add("Bram", "Dodge 52", BOB)
    with pytest.raises(Refusal, match=words):
        play.terms(action, **options)


def test_training_and_research_share_the_sessions_downtime():
    play = Play("hearth").add(traits="Dodge 52").add("Bram", "Dodge 53", BOB)
    play.do("train", trait="Dodge", teacher="Bram", dice=[6])
    with pytest.raises(Refusal, match="downtime"):
        play.terms("research", trait="Dodge")
    play.do("session start", by=GM)
    play.do("research", trait="Dodge", dice=[4])
    assert play.rating("Dodge") == 62


def test_a_tick_goes_when_removed_or_with_its_trait():
    play = Play("hearth").add(traits="Dodge 52, Spot 40")
    for name in ("Dodge", "Spot"):
        play.do("tick", trait=name)
    play.do("tick", trait="Dodge", remove=True)
    assert ticks(play) == ["spot"]
    play.do("character remove-trait", trait="Spot")
    assert ticks(play) == []
