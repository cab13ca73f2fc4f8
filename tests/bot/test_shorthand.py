"""`Brawl 3`, `str+brawl` and `spot` mean what a player means."""

import pytest

from hearthkeeper.engine import Refusal
from hearthkeeper.engine.basics.refusal import Near
from hearthkeeper.engine.play.shorthand import aimed_at
from hearthkeeper.engine.systems import GAMES
from tests.commands import run, table_of_two
from tests.group import said
from tests.play import ALICE, GM, Play

CUJO = "Strength 3, Brawl 2, Streetwise 1, Stealth 2; merit: Area 51 2, Allies 1"


@pytest.fixture(scope="module")
def wod():
    return Play("wod").add("Cujo", CUJO, bp=5).add("Mara Voss", player=3).add("Mara Lind", player=4)


@pytest.mark.parametrize(
    ("system", "command", "typed", "meant"),
    [
        ("wod", "advance", {"trait": "Brawl 3"}, {"trait": "Brawl"}),
        ("wod", "advance", {"trait": '"Brawl 3"'}, {"trait": "Brawl"}),
        ("wod", "advance", {"trait": "bra: 3"}, {"trait": "Brawl"}),
        ("v5", "buy", {"trait": "Brawl 4"}, {"trait": "Brawl", "rating": 4}),
        ("v5", "plan add", {"trait": "pot 4"}, {"trait": "Potence", "rating": 4}),
        ("v5", "roll", {"what": "str+brawl"}, {"what": "Strength + brawl"}),
        ("wod", "roll", {"what": "dex+ath-1"}, {"what": "Dexterity + Athletics -1"}),
        ("wod", "roll", {"what": "Strength 3 + Brawl 2 + 1"}, {"what": "Strength + Brawl + 1"}),
        ("wod", "fast check", {"value": "bra + 2", "difficulty": "9"}, {"value": "Brawl + 2"}),
        ("coc7", "roll", {"what": "Spot Hidden 60%"}, {"what": "Spot Hidden"}),
        ("coc7", "roll", {"what": "hidden"}, {"what": "Spot Hidden"}),
        ("coc7", "tick", {"trait": "spot 60, lib use"}, {"trait": "Spot Hidden, Library Use"}),
        ("coc7", "advance", {"trait": "EDU 70"}, {"trait": "EDU"}),
        ("coc7", "track", {"trait": "sani", "change": "-1"}, {"trait": "Sanity"}),
        ("swade", "advance", {"trait": "agil d10"}, {"trait": "Agility d10"}),
        ("swade", "roll", {"what": "Fighting d8"}, {"what": "Fighting"}),
    ],
)
def test_the_request_holds_what_was_meant(system, command, typed, meant):
    assert run(table_of_two(system), command, **typed).context.request.options == typed | meant


@pytest.mark.parametrize(
    ("system", "command", "typed", "words"),
    [
        ("wod", "advance", {"trait": "Brawl 2"}, "is already 2. For the next step, type just `Brawl`"),
        ("wod", "advance", {"trait": "Brawl +1"}, "with no sign"),
        ("wod", "advance", {"trait": "Brawl 3", "rating": 4}, "already says which rating"),
        ("wod", "advance", {"trait": "Night Eyes 2"}, "put the number in `rating`"),
        ("wod", "roll", {"what": "Brawl 3"}, "Brawl is 2, which “Brawl 3” doesn't match"),
        ("wod", "advance", {"trait": '"bra 3"'}, "no trait called “bra 3”"),
        ("wod", "roll", {"what": "br"}, "no trait called “br”"),
        ("wod", "roll", {"what": '"bra"'}, "no trait called “bra”"),
        ("wod", "character set", {"trait": "bra", "rating": 3}, "no trait called “bra”"),
        ("wod", "character remove-trait", {"trait": "alli"}, "no trait called “alli”"),
        ("coc7", "advance", {"trait": "Spot Hidden 65"}, "the rules decide how far"),
        ("coc7", "tick", {"trait": "Spot Hidden 65"}, "Type just `Spot Hidden`"),
        ("swade", "advance", {"trait": "Agility 10"}, "has no level 10"),
    ],
)
def test_what_does_not_fit_says_what_to_type(system, command, typed, words):
    with pytest.raises(Refusal) as refused:
        run(table_of_two(system), command, **typed)
    assert words in str(refused.value)


@pytest.mark.parametrize("system", GAMES)
def test_every_listed_name_still_means_itself(system):
    play = table_of_two(system)
    for trait in play.table.rules.listed.values():
        assert aimed_at(play.table, play.sheet(), "advance", trait.name, None, None) == (trait.name, None)


def test_a_name_that_ends_in_a_digit_wins(wod):
    assert "raise Area 51" in run(wod, "advance", trait="Area 51").text.title
    assert run(wod, "advance", trait="Area 51 3").context.request.options == {"trait": "Area 51"}


def test_a_new_trait_is_not_swallowed():
    play = table_of_two("exalted")
    assert "raise Art " in run(play, "advance", trait="Art", category="ability").text.title
    play.do("character edit", by=GM, character="Ada", traits="background: Art 1")
    assert (play.rating("Art"), play.rating("Artifact")) == (1, 2)


@pytest.mark.parametrize(
    ("command", "options", "near"),
    [
        ("roll", {"what": "Wits + Brawll"}, ("Brawll", "Brawl")),
        ("roll", {"what": "stre + Wits"}, ("stre", "Streetwise")),
        ("roll", {"what": "Brawl 3"}, ("Brawl 3", "Brawl")),
        ("advance", {"trait": "Brawll 3"}, ("Brawll", "Brawl")),
        ("advance", {"trait": "Zed", "category": "meirt"}, ("meirt", "merit")),
        ("character edit", {"traits": "Wits 2, Brawll 3"}, ("Brawll", "Brawl")),
        ("award bp", {"character": "Cujo 1, Mara 2", "amount": 1}, ("Mara", "Mara Voss")),
        ("award bp", {"character": "Cuj, Mara Voss", "amount": 1}, ("Cuj", "Cujo")),
        ("award points", {"character": "Cujo", "pool": "bpp", "amount": 1}, ("bpp", "BP")),
        ("campaign set", {"option": "Play Rols", "value": "free"}, ("Play Rols", "play_rolls")),
        ("fast check", {"value": "3", "difficulty": "Fairr"}, ("Fairr", "Fair")),
    ],
)
def test_a_refusal_carries_the_mistyped_piece(wod, command, options, near):
    with pytest.raises(Refusal) as refused:
        run(wod, command, by=GM if command.startswith(("award", "campaign")) else ALICE, **options)
    assert (refused.value.near.typed, refused.value.near.names[0]) == near


def test_the_quoted_form_comes_last(wod):
    with pytest.raises(Refusal) as refused:
        run(wod, "advance", trait="Brawll", category="skill")
    assert refused.value.near == Near("Brawll", ("Brawl", '"Brawll"'))


async def test_a_card_keeps_its_trait_and_is_not_asked_for_twice(group):
    await group.start("v5", Cujo="Brawl 2")
    await group.do(group.gm, "award xp", character="Cujo", amount=20)
    card = await group.do(group.alice, "advance", trait="bra 3")
    await group.slash(group.alice, "advance", trait="Brawl")
    assert len((await group.stored())[4]) == 1
    await group.do(group.gm, "character set", character="Cujo", trait="Bra", rating=1, category="advantage")
    await group.approve(card)
    assert (await group.ratings("Cujo"))["Brawl"] == 3


async def test_reports_read_it_too(group):
    await group.start("wod", Cujo="Brawl 2")
    assert "Brawl 2 → 3" in await group.refused(group.alice, "odds", trait="bra 3")
    assert "Brawl" in await group.refused(group.alice, "forecast", trait="bra 4", pace=2.0)
    assert "Cujo" in said(await group.slash(group.alice, "history", trait="bra"))
    await group.quietly(group.alice, "plan add", trait="bra 4")
    await group.quietly(group.alice, "plan remove", trait="bra")


async def test_nothing_is_matched_on_a_private_sheet(group):
    await group.start("wod", Cujo="Brawl 2", Mara="Brawl 4")
    await group.do(group.gm, "campaign set", option="sheets", value="private")
    await group.slash(group.gm, "character edit", character="Mara", traits="merit: Zeal 1, Zealot 2")
    for typed in ("zea", "Brawl 1", "Brawl 0"):
        told = await group.refused(group.alice, "advance", character="Mara", trait=typed)
        assert "someone else's character" in told


async def test_a_secret_trait_takes_no_part_in_a_match(group):
    await group.start("wod", Cujo="Brawl 2", Mara="Wits 2")
    await group.slash(
        group.gm, "character edit", character="Mara", traits="merit: Brand of Cain 1", secret=True
    )
    assert "Brand" not in await group.refused(group.alice, "odds", character="Mara", trait="bran")
    assert "Brawl" in await group.refused(group.alice, "odds", character="Mara", trait="bra")
    assert "Brand" in await group.refused(group.gm, "odds", character="Mara", trait="bran")
