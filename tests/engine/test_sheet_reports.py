"""What sheets, the form, `/odds`, `/rules show` and autocomplete make of each mechanism."""

import pytest

from hearthkeeper.engine.reports.commands import has_use
from hearthkeeper.engine.reports.form import form_fields
from hearthkeeper.engine.reports.rules import help_text, rules_text
from hearthkeeper.engine.reports.sheets import party_text, sheet_text
from hearthkeeper.engine.reports.suggestions import trait_suggestions
from hearthkeeper.engine.systems import GAMES
from tests.commands import suggested
from tests.play import GM, Play

RULES = """
name = "Everything"
favors = ["favored"]
roll.kind = "sum"
pools.xp = { label = "XP", awarded = true, cap = 9 }
pools.rep = { label = "rep", shared = true, start = 2, cap = "12 - Turf" }
counters.passes = { of = ["skill"], on_roll = "success", per = "rating" }
counters.fails = { of = ["skill"], on_roll = "not success", per = "rating" }
choices.score = { among = ["score"] }
choices.way = { words = ["fast", "slow"] }
values.rank = { label = "Rank", formula = "Sail", levels = ["Novice", "Veteran"] }
sets.trade = { names = ["Sail", "Haggle"], together = "group" }
traits.Tide = { favors = ["Sail"], gives = { score = 1, xp = "way = 'fast'" } }
traits.Storm = { requires = ["Tide", "Sail >= 'd8'"], replaces = ["Tide"] }
traits.Might.rolled_as = "rating * 2"
[categories]
crew = { shared = true, starts_with = 1, names = ["Turf"], costs.price = 1 }
group = { costs.price = 5 }
score = { names = ["Might", "Wits"], starts_with = 2, style = "signed", lowest = -2 }
skill.names = ["Lore", "Sail", "Haggle"]
skill.style = "words"
skill.levels = ["d4", "d6", "d8"]
skill.costs.price = 0
skill.requires = "passes"
feat = { names = ["Tide", "Storm"], once = true, cap = 1, costs.price = 1 }
"""
BARE = 'name = "Bare"\n[categories.skill]\nnames = ["Sail", "Lore"]\n'


@pytest.fixture
def play():
    return Play("custom").adopt(RULES).add(traits="Might +2, Wits -1, Sail d6, Haggle d4, Turf 3", xp=4)


def count(play, trait, counter, amount=1):
    play.do("tick", trait=trait, counter=counter, amount=amount)


def test_a_sheet_shows_each_mechanism(play):
    play.do("character edit", by=GM, character="Cujo", traits="Tide")
    count(play, "Sail", "passes", 2)
    count(play, "Sail", "fails")
    count(play, "Lore", "fails")
    assert set(sheet_text(play.table, play.sheet()).all_lines) >= {
        "4 of 9 XP",
        "Rank Veteran",
        "★ may raise Sail",
        "Trade 1 (not level)",
        "Might +2 (rolls as +4)",
        "Wits -1",
        "Lore none (1 fail)",
        "Sail d6 (2 passes, 1 fail, favored)",
        "Turf 3",
    }


def test_the_party_shows_the_groups_traits_and_points_once(play):
    assert party_text(play.table).lines == ("The group has 2 of 9 rep", "Crew: Turf 3")


def test_the_form_has_words_and_signs_and_comes_back_unchanged_but_for_what_is_altered(play):
    fields = form_fields(play.table, play.sheet(), 5)
    lines = [line for box in fields.values() for line in box]
    assert lines == ["Might +2", "Wits -1", "Lore 0", "Sail d6", "Haggle d4", "Tide 0", "Storm 0"]
    outcome = play.do("character fill", traits="\n".join(lines).replace("Lore 0", "Lore d8"))
    assert [(change.slot.key, change.after.rating) for change in outcome.changes] == [("lore", 3)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Passes are counted for each trait in Skill. A `/roll` adds 1 when `success`.",
        "Rep: shared by the group, 2 to start with, up to 12 - Turf",
        "Turf. Each belongs to the whole group.",
        "Each is rated d4, d6 or d8. It needs passes.",
        "Trade: Sail and Haggle. They can be raised as one",
        "Tide gives 1 in a choice among Score and `way = 'fast'` XP and makes Sail favored",
        "Storm replaces Tide: It needs Tide and Sail d8+.",
        "Might is rolled as `rating * 2`",
        "A card may ask “Which way?” The choice is among fast and slow.",
    ],
)
def test_the_rules_say_each_key(play, sentence):
    assert sentence in str(rules_text(play.table))


def test_made_help_says_how_practice_and_its_variants_go():
    practice = 'categories = ["skill"]\ndie = 20\nunder = true\ncap = 15\nby.Lore = { die = 0, gain = 2 }'
    shown = str(help_text(Play("custom").adopt(f"{BARE}[practice]\n{practice}").table.rules))
    assert "`/advance` rolls a d20, which must be at or under the trait's rating" in shown
    assert "It stops at 15." in shown and "For Lore, `/advance` adds 2." in shown


def test_hundreds_of_feats_leave_the_rules_and_the_odds_short():
    names = [f"Feat {first}{second}" for first in "ABCDEFGHIJKLMNO" for second in "abcdefghijklmnopqrst"]
    rules = f"{BARE}[pools.xp]\n[categories.feat]\nonce = true\ncap = 1\ncosts.price = 1\n"
    rules += f"names = {names}\n[traits]\n"
    rules += "".join(f'"{name}".requires = "Sail >= {place % 3}"\n' for place, name in enumerate(names))
    play = Play("custom").adopt(rules).add(traits="Sail 1", xp=1)
    assert len(str(rules_text(play.table))) < 1200
    ready, later = play.table.game.odds(play.table, play.sheet(), None, None).text.sections
    assert ready.lines[-1].endswith("and 170 more · new · 1 XP")
    assert later.lines == ("100 traits have requirements still to meet.",)
    assert suggested(play, "advance", "trait", "Feat A")[:3] == ["Feat Aa", "Feat Ab", "Feat Ad"]


def test_a_choice_is_suggested_one_answer_after_another(play):
    assert suggested(play, "buy", "choice", trait="Tide") == ["Might", "Wits"]
    assert suggested(play, "buy", "choice", "Wits, s", trait="Tide")[0] == "Wits, slow"
    assert suggested(play, "buy", "choice", trait="Turf") == suggested(play, "buy", "choice") == []


def test_only_traits_that_keep_a_count_are_offered_for_one(play):
    assert set(suggested(play, "tick", "trait")) == {"Lore", "Sail", "Haggle"}
    count(play, "Sail", "fails")
    assert suggested(play, "tick", "trait", counter="fails", remove=True) == ["Sail"]


def test_a_lesson_is_not_offered_past_its_own_cap():
    play = (
        Play("custom")
        .adopt(BARE + '[research]\ncategories = ["skill"]\ncap = 3')
        .add(traits="Sail 3, Lore 2")
    )
    assert suggested(play, "research", "trait") == ["Lore"]


def test_traits_that_differ_only_by_a_count_share_no_hint():
    rules = BARE + 'costs.roll = "3 - uses"\n[pools.xp]\n[dice]\n[stake]\n[counters.uses]'
    play = Play("custom").adopt(rules).add(traits="Sail 1, Lore 1")
    count(play, "Sail", "uses")
    hints = dict(trait_suggestions(play.table, play.sheet(), "advance", ""))
    assert "needs 2 successes" in hints["Sail"] and "needs 3 successes" in hints["Lore"]


@pytest.mark.parametrize(
    ("command", "table"),
    [
        ("advance", '[practice]\ncategories = ["skill"]'),
        ("tick", "[counters.uses]"),
        ("track", '[sets.gauges]\nnames = ["Sail"]\ntracked = true'),
        ("character refresh", '[practice]\ncategories = ["skill"]\nonce_per_session = true'),
        ("character refresh", "[earn.rest]\nper_session = 1\ngives.Sail = 1"),
        ("campaign cost", "[pools.xp]"),
    ],
)
def test_a_table_gives_a_command_its_use(command, table):
    free = BARE + ("costs.price = 0\n" if command == "campaign cost" else "")
    assert not has_use(Play("custom").adopt(free).table, command, GAMES.values())
    assert has_use(Play("custom").adopt(free + table).table, command, GAMES.values())


def test_a_category_that_is_priced_as_another_is_among_the_costs():
    rules = BARE + 'costs.price = 3\n[pools.xp]\n[categories.knack]\npriced_as = "skill"'
    assert "knack: as `skill`" in rules_text(Play("custom").adopt(rules).table).all_lines


def sheet_lines(system, traits=""):
    play = Play(system).add(traits=traits)
    return sheet_text(play.table, play.sheet()).all_lines


@pytest.mark.parametrize(
    ("system", "traits", "first"),
    [("pf2e", "Fighter, Level 3", "Level 3 · Hit Points 30"), ("v5", "Brujah", "Clan: Brujah")],
)
def test_a_level_or_a_clan_heads_the_sheet(system, traits, first):
    assert sheet_lines(system, traits)[1] == first


def test_no_dot_is_drawn_past_the_highest_cap():
    assert "●●○○ Prowl" in sheet_lines("blades", "Prowl 2")


def test_one_of_a_count_is_singular():
    play = Play("swade").add(advances=1)
    play.do("advance", trait="Vigor")
    assert "Vigor d6 (1 step this Rank)" in sheet_text(play.table, play.sheet()).all_lines


def test_odds_only_name_the_many_traits_that_are_at_their_base():
    play = Play("runequest").add(traits="INT 17, Scan 40")
    lines = play.table.game.odds(play.table, play.sheet(), None, None).text.all_lines
    assert len(lines) < 30 and "Scan · 40% · d100 + 10 needs 31 · 80.0%" in lines
    assert "needs 1 ·" in str(play.table.game.odds(play.table, play.sheet(), "Insight", None).text)


def test_the_rules_give_the_figures_behind_a_price_and_how_a_pool_is_read():
    rules = """
    name = "Figures"
    pools.xp.awarded = true
    dice = { sides = 10, target = 6, ones_cancel = true }
    roll = { kind = "pool", difficulty_is = "target" }
    categories.skill = { names = ["Sail", "Lore"], numbers.each = 10, costs.price = "each" }
    traits.Lore.numbers.each = 20
    """
    words = str(rules_text(Play("custom").adopt(rules).table))
    assert "skill: `each`, where `each` is 20 for Lore; otherwise 10" in words
    assert "Each 1 takes a success away. A `difficulty` sets the lowest face that succeeds" in words


def test_a_count_that_holds_nothing_back_does_not_star_its_trait():
    play = Play("mythras").add(traits="Swim 40", rolls=1)
    play.do("tick", trait="Swim")
    play.do("develop")
    assert "may raise" not in str(sheet_text(play.table, play.sheet()))


def test_the_odds_name_the_points_that_a_skill_feat_takes_first():
    play = Play("pf2e").add(traits="Fighter, Level 4, Athletics trained")
    odds = play.table.game.odds(play.table, play.sheet(), "Titan Wrestler", None)
    assert "1 skill feat, with no roll: 100%. Cujo has 0 skill feats" in str(odds.text)
