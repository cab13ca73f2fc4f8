"""The chance on a card is the share of all possible dice that succeed when it is resolved."""

from fractions import Fraction

import pytest

from hearthkeeper.engine import percent, resolve
from tests.play import GM, Play


class Needs(Exception):
    pass


class Faces:
    def __init__(self, faces):
        self.left = list(faces)

    def randint(self, low, high):
        if not self.left:
            raise Needs(range(low, high + 1))
        return self.left.pop(0)


def chance(terms, succeeded, faces=()):
    try:
        return Fraction(succeeded(resolve(terms, Faces(faces))))
    except Needs as needs:
        [sides] = needs.args
        return sum(chance(terms, succeeded, (*faces, face)) for face in sides) / len(sides)


@pytest.mark.parametrize(
    ("system", "trait", "rating", "options"),
    [
        *(("coc7", "Listen", 45, {"edge": edge}) for edge in (-1, 0, 1)),
        ("coc7", "Listen", 120, {"difficulty": "hard"}),
        ("coc7", "Listen", 3, {"difficulty": "extreme"}),
        ("delta-green", "Search", 99, {"modifier": 20}),
        *(("dragonbane", "Swords", 12, {"edge": edge}) for edge in (-1, 0, 1)),
        ("hearth", "Dodge", 98, {}),
    ],
)
def test_a_play_roll(system, trait, rating, options):
    terms = Play(system).add(traits=f"{trait} {rating}").terms("roll", what=trait, **options)
    found = chance(terms, lambda outcome: not outcome.text.title.startswith(("Failure", "Fumble", "Demon")))
    assert f"· {percent(found)}" in str(terms.text)


@pytest.mark.parametrize(
    ("system", "trait", "rating"),
    [("coc7", "Listen", 60), ("coc7", "Listen", 98), ("dragonbane", "Swords", 14), ("hearth", "Dodge", 101)],
)
def test_a_check(system, trait, rating):
    play = Play(system).add(traits=f"{trait} {rating}")
    play.do("tick", by=GM, character="Cujo", trait=trait)
    terms = play.terms("develop")
    found = chance(
        terms, lambda outcome: play.table.after(outcome.changes).characters[0].rating(trait) > rating
    )
    assert f"· {percent(found)}" in str(terms.text)
