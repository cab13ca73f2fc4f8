"""The long way: a growth roll for each year of ordinary life."""

from collections import Counter

from ...basics.refusal import Refusal
from ...basics.words import count, text
from ...dice.chance import percent
from ...mechanics.advance import next_step
from ...mechanics.earn import Chance, pay
from ...play.draft import Draft, require_room
from ...play.lookup import claim_note, claim_trait
from ...play.scope import Scope
from ...play.table import Table
from ...play.terms import Scene, Terms
from ...state.codec import plain
from ...state.keys import Key
from ...state.sheet import Sheet, Trait
from .bad_traits import owe_bad_traits
from .growth import ADVENTURE, DISASTER, odds_lines, prize_words, repeat_flag, roll_words, success_chance
from .swap import pass_years

MOST_YEARS = 100
DIFFICULTIES = ("plain_year", "focused_year")


def require_room_to_grow(table: Table, who: Sheet, trait: Trait) -> None:
    if trait.category == "story-point":
        raise Refusal("A year is focused on an Attribute, Skill or Trait. Name one of those in `focus`.")
    try:
        next_step(table, who, trait, "advance")
    except Refusal as refusal:
        raise Refusal(f"Points focused on {trait.name} could never be spent. {refusal}") from None


def live(scene: Scene, years: int, focus: str | None = None, category: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    if not 1 <= years <= MOST_YEARS:
        raise Refusal(f"Give `years` from 1 to {MOST_YEARS}. For a longer time, ask again afterwards.")
    trait = claim_trait(table, who, focus, category) if focus else None
    if trait:
        require_room_to_grow(table, who, trait)
    pool = Key("focus", trait=trait.key) if trait else "ap"
    chance = Chance(
        table, who, table.rules.earn[ADVENTURE], Scope(table, who).value(DIFFICULTIES[bool(trait)])
    )
    require_room(table, who, pool, years * max(dict(prize.gives).get("ap", 0) for prize in chance.prizes))
    span = count(years, "year") + (f" focused on {trait.name}" if trait else " of ordinary life")
    stakes = f"Each year: {roll_words(chance)} against {chance.level} · {percent(success_chance(chance))}"

    def settle(draft: Draft) -> str:
        rolls = [chance.roll(draft) for _ in range(years)]
        prizes, gains = [chance.prize(total) for total, _ in rolls], Counter[str]()
        for prize in prizes:
            gains.update(dict(prize.gives))
        earned = max(0, gains.pop("ap", 0))
        if trait and earned and trait.key not in who.traits:
            draft.mark(who, Key("named", trait=trait.key), plain(trait))
        draft.say(stakes, draft.add(who, pool, earned), *pay(draft, who, gains))
        draft.use(who, "grew")
        draft.highlight("award" if earned else "setback", f"{who.name}: +{earned} AP from {span}")
        pass_years(draft, who, years)
        owe_bad_traits(draft, scene, who, sum(prize.result == DISASTER for prize in prizes))
        draft.heading("Year by year")
        for year, ((_, faces), prize) in enumerate(zip(rolls, prizes, strict=True), 1):
            draft.say(
                f"Year {year}: {faces} against {chance.level} · {prize.result}, {prize_words(chance, prize)}"
            )
        return f"{who.name} lives {span}: {earned} AP"

    due = sum(swap["years"] <= years for swap in who.mark("swaps", ()))
    lines = [
        stakes,
        *odds_lines(chance),
        f"The points can be spent on {trait.name} alone." if trait else "",
        f"{count(due, 'swap')} will pay out in this time." if due else "",
        claim_note(who, trait, category) if trait else "",
        repeat_flag(scene, who),
    ]
    about = [who.slot("trait", trait.name)] if trait else []
    return Terms(scene, text(f"{who.name} asks to live {span}", lines), settle, about=about)
