"""Bad Traits: those a disaster brings, and those taken in a swap."""

from ...basics.names import fold
from ...basics.refusal import Refusal
from ...basics.words import count, text
from ...play.draft import Draft
from ...play.lookup import claim_trait
from ...play.request import Request
from ...play.table import Table
from ...play.terms import Question, Scene, Terms
from ...play.traits import check_trait
from ...state.sheet import Sheet, Trait

CATEGORY = "bad-trait"
LEVELS = {1: "Minor", 2: "Major"}
PICK = "growth bad-trait"
NOTHING = ("none", "no", "nothing", "n/a", "-", "0")


def on_offer(table: Table, who: Sheet) -> list[str]:
    return [name for name in table.category(CATEGORY).names if fold(name) not in who.traits]


def new_bad_trait(table: Table, who: Sheet, name: str, level: int) -> Trait:
    if fold(name) in NOTHING:
        raise Refusal("That names no Bad Trait. Type one, or leave it out; on a card, Deny lets it go.")
    trait = claim_trait(table, who, name, CATEGORY)
    if trait.rating:
        raise Refusal(f"{who.name} already has {trait.name}. Choose another Bad Trait.")
    check_trait(table, who, trait.at(level))
    return trait.at(level)


def owe_bad_traits(draft: Draft, scene: Scene, who: Sheet, owed: int) -> None:
    if owed:
        draft.say(f"The GM picks {count(owed, 'Minor Bad Trait')} for {who.name} on the next card.")
        draft.owe(Request(PICK, scene.request.by, by_gm=True, character=who.owner, options={"owed": owed}))


def pick(scene: Scene, owed: int, trait: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    chosen = new_bad_trait(table, who, trait, 1) if trait else None

    def settle(draft: Draft) -> str:
        assert chosen is not None  # resolve() refuses while the question is open
        draft.put(who, [chosen])
        draft.highlight("growth", f"{who.name}: gained the Minor Bad Trait {chosen.name}")
        owe_bad_traits(draft, scene, who, owed - 1)
        return f"{who.name} gains the Minor Bad Trait {chosen.name}"

    menu = tuple((name, name) for name in on_offer(table, who))
    question = Question("trait", "GM: pick the Bad Trait", menu, typed=True, answered=bool(chosen))
    lines = [
        "A growth roll was Disastrous. The GM picks from the menu, or types another.",
        f"{owed} are owed." if owed > 1 else "",
    ]
    return Terms(scene, text(f"{who.name} is owed a Minor Bad Trait", lines), settle, question=question)
