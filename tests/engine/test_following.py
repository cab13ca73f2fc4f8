"""A value follows what it rests on."""

import pytest

from hearthkeeper.engine import Refusal, propose
from hearthkeeper.engine.systems import GAMES
from tests.play import ALICE, GM, Play


def edit(play, traits):
    return str(play.do("character edit", by=GM, character="Cujo", traits=traits).text)


def imported(play, *traits, **parts):
    written = [{"where": "File", **trait} for trait in traits]
    sheets = [{"name": "Cujo", "traits": written, "pools": {}, **parts}]
    return str(play.do("character import", by=GM, player=ALICE, sheets=sheets).text)


def played(system, traits):
    play = Play(system).add(traits=traits)
    play.do("session start", by=GM)
    return play


@pytest.mark.parametrize(
    ("system", "traits", "change", "trait", "rating"),
    [
        ("coc7", "Sanity 77, Cthulhu Mythos 20", "Cthulhu Mythos 30", "Sanity", 69),
        ("coc7", "Sanity 85, Cthulhu Mythos 20", "Cthulhu Mythos 30", "Sanity", 69),
        ("coc7", "Sanity 60, Cthulhu Mythos 20", "Cthulhu Mythos 30", "Sanity", 60),
        ("coc7", "Sanity 69, Cthulhu Mythos 30", "Cthulhu Mythos 20", "Sanity", 69),
        ("coc7", "CON 70, SIZ 80", "CON 40", "Hit Points", 12),
        ("delta-green", "Sanity 77, Unnatural 20", "Unnatural 30", "Sanity", 69),
        ("delta-green", "POW 13", "POW 11", "Willpower Points", 11),
        ("delta-green", "POW 13", "POW 11", "Sanity", 65),
        ("dragonbane", "CON 14", "CON 12", "Hit Points", 12),
        ("scion", "Legend 4, Stamina 4, Epic Stamina 3", "Legend 3", "Epic Stamina", 2),
        ("wod", "Strength 7", "Gnosis 2", "Strength", 7),
        ("wod", "Strength 6, Blood Potency 6", "Gnosis 6", "Strength", 6),
        ("exalted", "Strength 8, Essence 7", "Essence 5", "Strength", 8),
    ],
)
def test_a_cap_that_falls_takes_its_trait_down(system, traits, change, trait, rating):
    play = played(system, traits)
    before = play.rating(trait)
    said = edit(play, change)
    assert play.rating(trait) == rating
    assert (f"{trait} {before} → {rating}" in said) == (before != rating)
    play.undo(len(play.ledger))
    assert play.rating(trait) == before


def test_so_does_one_that_falls_by_growth_or_by_removal():
    rules = 'name = "Tomes"\nextends = "coc7"\nearn.tome.gives."Cthulhu Mythos" = 10'
    play = Play("coc7").adopt(rules).add(traits="Sanity 77, Cthulhu Mythos 20")
    assert "Sanity 77 → 69" in str(play.do("earn", what="tome").text)
    play = played("dragonbane", "CON 10, Robust 1, Hit Points 12")
    play.do("character remove-trait", trait="Robust")
    assert play.rating("Hit Points") == 10


@pytest.mark.parametrize(
    ("system", "entries", "after"),
    [
        ("coc7", ["Spot Hidden 60", "POW 80, CON 70, SIZ 80"], {"Sanity": 80, "Hit Points": 15}),
        ("coc7", ["POW 8", "CON 70", "SIZ 80, POW 80"], {"Sanity": 80, "Hit Points": 15}),
        ("coc7", ["Sanity 41", "POW 80"], {"Sanity": 41}),
        ("coc7", ["Listen 30", "POW 80, Sanity 50"], {"Sanity": 50}),
        ("coc7", ["POW 80, Cthulhu Mythos 30"], {"Sanity": 69}),
        ("delta-green", ["Search 40", "POW 14, STR 13, CON 12"], {"Sanity": 70, "Hit Points": 13}),
        ("dragonbane", ["Swords 12", "CON 15, WIL 8"], {"Hit Points": 15, "Willpower Points": 8}),
        ("dnd5e", ["Constitution 14, Barbarian 1"], {"Hit Points": 14}),
        ("dnd5e", ["Barbarian 1", "Constitution 14"], {"Hit Points": 14}),
        ("dnd5e", ["Constitution 14", "Fighter 3, Wizard 1"], {"Hit Points": 34}),
        ("dnd5e", ["Constitution 14, Fighter 3, Hit Points 31"], {"Hit Points": 31}),
    ],
)
@pytest.mark.parametrize("sessions_before", [0, 2])
def test_a_start_follows_until_play(system, entries, after, sessions_before):
    play = Play(system)
    for _ in range(sessions_before):
        play.do("session start", by=GM)
    play.add(traits=entries[0])
    for traits in entries[1:]:
        edit(play, traits)
    assert {name: play.rating(name) for name in after} == after


@pytest.mark.parametrize("system", GAMES)
def test_the_order_of_entry_never_matters(system):
    rules = GAMES[system].book
    derived = [key for key, rule in rules.trait_rules.items() if rule.start is not None or rule.follows]
    traits = [f"{t.name} {t.rating + 2}" for key, t in rules.new_sheet.items() if key not in derived]
    at_once = Play(system).add(traits=", ".join(traits))
    one_by_one = Play(system).add()
    for trait in reversed(traits):
        edit(one_by_one, trait)
    assert one_by_one.sheet().traits == at_once.sheet().traits


def test_sanity_is_not_reset_once_play_has_begun():
    play = Play("delta-green").add(traits="POW 13, Search 40")
    play.do("roll", what="Search", dice=[80])
    play.do("develop", dice=[2])
    edit(play, "POW 14")
    assert play.rating("Sanity") == 65


@pytest.mark.parametrize(("given", "most"), [({}, 21), ({"most": 26}, 26)])
def test_a_pulp_investigator_heals_to_their_own_limit(given, most):
    play = Play("coc7")
    scores = [{"name": "CON", "rating": 60}, {"name": "SIZ", "rating": 70}]
    said = imported(play, *scores, {"name": "Hit Points", "rating": 21, **given})
    assert f"can reach {most}, where the rules give 13" in said
    play.do("track", trait="HP", change="-12")
    play.do("track", trait="HP", change="+30")
    assert play.rating("Hit Points") == most


def test_hit_points_entered_before_their_scores_lift_no_limit():
    play = Play("coc7").add(traits="Hit Points 15")
    edit(play, "CON 70, SIZ 80")
    with pytest.raises(Refusal, match="runs from 0 to 15"):
        play.terms("track", trait="HP", change="+1")


def test_a_file_lifts_no_limit_on_sanity_and_a_player_lifts_none_alone():
    play = Play("coc7")
    imported(play, {"name": "Sanity", "rating": 90}, {"name": "Cthulhu Mythos", "rating": 20})
    play.do("track", trait="Sanity", change="-20")
    play.do("track", trait="Sanity", change="+20")
    assert play.rating("Sanity") == 79
    sheets = [{"name": "Mara", "traits": [{"name": "HP", "rating": 5, "most": 40}], "pools": {}}]
    assert play.terms("character import", sheets=sheets).needs_approval


def test_a_bonus_for_each_level_counts_at_the_next():
    play = Play("dnd5e").add(traits="Constitution 14, Fighter 1, Tough", xp=300).set(hit_points="fixed")
    assert play.rating("Hit Points") == 14
    play.do("advance", trait="Fighter")
    assert play.rating("Hit Points") == 24


def test_tough_counts_for_the_levels_already_taken():
    play = Play("dnd5e").add(traits="Fighter 4, Hit Points 30", ability_points=2)
    play.do("advance", trait="Tough")
    assert play.rating("Hit Points") == 38


def test_a_class_from_a_file_keeps_its_hit_die():
    play = Play("dnd5e")
    warden = {"name": "Warden", "rating": 1, "fallback": "class", "numbers": {"hit_die": 10}}
    imported(play, warden, {"name": "Bonus Hit Points per Level", "rating": 1}, pools={"xp": 300})
    assert play.rating("Hit Points") == 11
    assert "1d10 + 1" in str(play.terms("advance", trait="Warden").text)


def test_a_translated_trait_is_the_games_own():
    play = Play("coc7")
    spot = {"name": "Spot Hidden", "rating": 60, "called": "Trouver Objet Caché"}
    imported(play, spot, {"name": "Credit Rating", "rating": 30, "called": "Crédit"})
    for typed in ("Spot Hidden", "trouver objet cache"):
        assert "Trouver Objet Caché 60%" in play.terms("roll", what=typed).text.title
    with pytest.raises(Refusal, match="never ticked"):
        play.terms("tick", trait="Crédit")


def test_a_trait_stored_under_its_translated_name_is_matched_at_the_next_import():
    play = Play("coc7").add(traits="skill: Écouter 50")
    play.do("tick", trait="Écouter")
    imported(play, {"name": "Listen", "rating": 55, "called": "Écouter"})
    assert "écouter" not in play.sheet().traits
    assert "Listen 55" in str(play.terms("develop").text)


@pytest.mark.parametrize(
    ("system", "group"), [("coc7", "Science"), ("delta-green", "Science"), ("hearth", "Knowledge")]
)
def test_a_group_means_the_speciality_that_is_held(system, group):
    play = Play(system).add(traits=f"{group} (Biology) 50")
    assert f"{group} (Biology) 50%" in play.terms("roll", what=group).text.title
    assert "Biology" not in play.terms("roll", what=f'"{group}"').text.title
    assert f"{group} (Biology) 51" in play.do("plan add", trait=group).text.title
    play.do("tick", trait=group)
    assert group.lower() not in play.sheet().traits
    with pytest.raises(Refusal, match=rf"Did you mean {group} \(Biology\)"):
        play.terms("character set", trait=group, rating=60)
    edit(play, f"{group} (Physics) 30")
    with pytest.raises(Refusal, match=r"\(Biology\) or .*\(Physics\)"):
        play.terms("roll", what=group)
    play.do("character set", trait=f'"{group}"', rating=20)
    assert play.rating(group) == 20


def test_a_mistyped_speciality_is_no_new_trait():
    play = Play("coc7").add(traits="Science (Biology) 50")
    for action, options in (("tick", {}), ("character set", {"rating": 60}), ("plan add", {})):
        with pytest.raises(Refusal, match=r"Did you mean Science \(Biology\)"):
            play.terms(action, trait="Science (Biolgy)", **options)
    assert "1%" in play.terms("roll", what='"Science (Biolgy)"').text.title


def test_a_cap_that_rises_again_gives_no_sanity_that_was_never_entered():
    play = Play("coc7").add(traits="POW 80, Sanity 77, Cthulhu Mythos 20")
    edit(play, "Cthulhu Mythos 30")
    edit(play, "Cthulhu Mythos 20")
    assert play.rating("Sanity") == 69


def test_a_file_sent_twice_leaves_sanity_at_its_cap():
    play = played("coc7", "Sanity 77, Cthulhu Mythos 20")
    for listen in (30, 40):
        ratings = {"Sanity": 77, "Cthulhu Mythos": 30, "Listen": listen}
        imported(play, *({"name": name, "rating": rating} for name, rating in ratings.items()))
        assert play.rating("Sanity") == 69


def test_what_passes_a_cap_or_falls_with_one_is_flagged():
    assert "Over the cap, and kept: Sanity 65" in edit(played("coc7", ""), "Cthulhu Mythos 40, Sanity 65")
    play = played("scion", "Legend 4, Strength 4, Epic Strength 3")
    assert "⚠ Epic Strength falls with its cap" in edit(play, "Legend 2")


def test_scores_asked_for_before_play_count_when_approved_after_it():
    play = Play("coc7").add(traits="Spot Hidden 60")
    request = play.terms("character edit", traits="POW 80, CON 70, SIZ 80").context.request
    play.do("roll", what="Spot Hidden", dice=[30])
    play.settle(propose(play.table, request))
    assert (play.rating("Sanity"), play.rating("Hit Points")) == (80, 15)


def test_a_wound_entered_before_play_keeps_a_pulp_limit():
    play = Play("coc7")
    imported(play, {"name": "Hit Points", "rating": 21, "most": 26})
    edit(play, "Hit Points 10")
    play.do("track", trait="HP", change="+30")
    assert play.rating("Hit Points") == 26


def test_hit_points_keep_up_with_edits_after_play():
    play = played("dnd5e", "Constitution 15, Fighter 4, Hit Points 33")
    for traits, hit_points in (("Tough", 41), ("Fighter 5", 51), ("Constitution 16, Hit Points 51", 51)):
        edit(play, traits)
        assert play.rating("Hit Points") == hit_points
    play.do("award", by=GM, character="Cujo", pool="ability_points", amount=2)
    for _ in range(2):
        edit(play, "Constitution 15")
        assert play.rating("Hit Points") == 46
        play.do("advance", trait="Constitution")
        assert play.rating("Hit Points") == 51


def test_a_file_that_changes_nothing_still_names_what_it_left_out():
    play = Play("coc7").add()
    sheets = [{"name": "Cujo", "traits": [], "pools": {}}]
    with pytest.raises(Refusal, match=r"changes nothing.*\nLeft out: Magic Points 12"):
        play.terms("character import", by=GM, sheets=sheets, notes=["Left out: Magic Points 12."])
