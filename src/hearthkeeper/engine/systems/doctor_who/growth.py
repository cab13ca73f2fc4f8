"""Growth rolls: after an adventure, and through years of ordinary life."""

from ... import limits
from ...draft import Draft, require_room
from ...names import fold, quote
from ...odds import Bar, Odds, percent
from ...refusal import Refusal
from ...sheet import Sheet
from ...table import Table
from ...terms import Scene, Terms
from ...traits import claim_note, claim_trait
from ...words import Section, choices, count, plus, section, text
from .bad_traits import owe_bad_traits
from .ladder import chances, climb, counted, result_of, success_chance
from .swap import pass_years

MOST_YEARS = 100
_HALVES_OF_INGENUITY = {"Fantastic": 3, "Good": 2, "Success": 1}


def ap_for(who: Sheet, result: str) -> int:
    return -(-who.rating("Ingenuity") * _HALVES_OF_INGENUITY.get(result, 0) // 2)


def _prize(who: Sheet, result: str) -> str:
    return "a Minor Bad Trait" if result == "Disastrous" else f"{ap_for(who, result)} AP"


def _odds_lines(who: Sheet, bonus: int, difficulty: int) -> list[str]:
    each = chances(bonus, difficulty).items()
    return [f"{result}, {_prize(who, result)}: {percent(chance)}" for result, chance in each if chance]


def _repeat_flag(table: Table, who: Sheet) -> str:
    return "⚠ A second growth roll this session." if who.marks.get("grew") == table.session else ""


def adventure(
    scene: Scene, scale: str, fantastic: int | None = None, disastrous: int | None = None, modifier: int = 0
) -> Terms:
    table, everyone = scene.table, scene.everyone
    scales = table.game.book.rules["scales"]
    if fold(scale) not in scales:
        raise Refusal(f"{quote(scale)} is not a scale. Use {choices(scales)}.")
    if (
        min(fantastic or 0, disastrous or 0) < 0
        or max(fantastic or 0, disastrous or 0, abs(modifier)) > limits.POINTS
    ):
        raise Refusal(f"Counts run from 0 to {limits.POINTS:,}, and `modifier` as far either way.")
    difficulty, name = scales[fold(scale)], fold(scale).capitalize()
    bonuses: dict[int, int] = {}
    sections: list[Section] = []
    for who in everyone:
        require_room(table, who, "ap", ap_for(who, "Fantastic"))
        recorded = counted(who, "Fantastic"), counted(who, "Disastrous")
        up = recorded[0] if fantastic is None else fantastic
        down = recorded[1] if disastrous is None else disastrous
        bonus = bonuses[who.owner] = who.rating("Ingenuity") + up - down + modifier
        free = who.marks.get("results", ()) if table.option("play_rolls") == "free" else ()
        lines = [
            f"2d6 + Ingenuity {who.rating('Ingenuity')}{plus(up, 'Fantastic')}{plus(-down, 'Disastrous')}"
            f"{plus(modifier, 'modifier')} against {difficulty} · "
            f"{percent(success_chance(bonus, difficulty))}",
            *_odds_lines(who, bonus, difficulty),
            *(f"Counted, {row['result']}: {row['roll']}" for row in free),
            f"⚠ Play rolls counted {recorded[0]} Fantastic and {recorded[1]} Disastrous."
            if (up, down) != recorded
            else "",
            _repeat_flag(table, who),
        ]
        sections.append(section(who.name, lines))

    def settle(draft: Draft) -> str:
        results = [_adventure_roll(draft, scene, who, bonuses[who.owner], difficulty) for who in everyone]
        if table.session == 1 and any(draft.now(who.owner).pool("ap") for who in everyone):
            draft.next_step = "`/advance` spends AP."
        verdict = f"{results[0]}: " if len(results) == 1 else ""
        return f"{verdict}{scene.name}'s growth roll ({name})"

    uses = [s for who in everyone for s in (who.slot("trait", "Ingenuity"), who.slot("mark", "results"))]
    return Terms(
        scene, text(f"{scene.name} asks for a growth roll ({name})", (), sections), settle, uses=uses
    )


def _adventure_roll(draft: Draft, scene: Scene, who: Sheet, bonus: int, difficulty: int) -> str:
    margin, rolled = climb(draft, bonus, difficulty)
    result = result_of(margin)
    draft.heading(f"{who.name}: {result}")
    draft.say(f"🎲 {rolled} · the odds were {percent(success_chance(bonus, difficulty))}")
    draft.mark(who, "results", None)
    draft.mark(who, "grew", draft.table.session)
    earned = ap_for(who, result)
    draft.say(draft.add(who, "ap", earned) if earned else "No AP.")
    if earned:
        draft.highlight("award", f"{who.name}: +{earned} AP from a {result} growth roll")
    if margin == -1:
        draft.highlight("near-miss", f"{who.name} missed a growth roll by 1")
    owe_bad_traits(draft, scene, who, int(result == "Disastrous"))
    return result


def years(scene: Scene, years: int, focus: str | None = None, category: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    if not 1 <= years <= MOST_YEARS:
        raise Refusal(f"Give `years` from 1 to {MOST_YEARS}. For a longer time, ask again afterwards.")
    trait = claim_trait(table, who, focus, category) if focus else None
    if trait and trait.category == "story-point":
        raise Refusal("A year is focused on an Attribute, Skill or Trait. Name one of those in `focus`.")
    pool = f"focus@{trait.key}" if trait else "ap"
    difficulty = table.game.book.rules["focused_year" if trait else "plain_year"]
    bonus = who.rating("Ingenuity")
    best = next(result for result, chance in chances(bonus, difficulty).items() if chance)
    require_room(table, who, pool, years * ap_for(who, best))
    span = count(years, "year") + (f" focused on {trait.name}" if trait else " of ordinary life")
    odds = percent(success_chance(bonus, difficulty))
    stakes = f"Each year: 2d6 + Ingenuity {bonus} against {difficulty} · {odds}"

    def settle(draft: Draft) -> str:
        rolls = [climb(draft, bonus, difficulty) for _ in range(years)]
        results = [result_of(margin) for margin, _ in rolls]
        earned = sum(ap_for(who, result) for result in results)
        draft.say(stakes, draft.add(who, pool, earned) + (f", for {trait.name} alone" if trait else ""))
        draft.mark(who, "grew", table.session)
        if earned:
            draft.highlight("award", f"{who.name}: +{earned} AP from {span}")
        pass_years(draft, who, years)
        owe_bad_traits(draft, scene, who, results.count("Disastrous"))
        draft.heading("Year by year")
        for year, ((_, rolled), result) in enumerate(zip(rolls, results, strict=True), 1):
            draft.say(f"Year {year}: {rolled} · {result}, {_prize(who, result)}")
        return f"{who.name} lives {span}: {earned} AP"

    due = sum(swap["years"] <= years for swap in who.marks.get("swaps", ()))
    lines = [
        stakes,
        *_odds_lines(who, bonus, difficulty),
        f"The points can be spent on {trait.name} alone." if trait else "",
        f"{count(due, 'swap')} will pay out in this time." if due else "",
        claim_note(who, trait, category) if trait else "",
        _repeat_flag(table, who),
    ]
    uses = [who.slot("trait", "Ingenuity"), who.slot("mark", "swaps")]
    about = [who.slot("trait", trait.name)] if trait else []
    return Terms(scene, text(f"{who.name} asks to live {span}", lines), settle, about=about, uses=uses)


def growth_odds(table: Table, who: Sheet) -> Odds:
    bonus = who.rating("Ingenuity") + counted(who, "Fantastic") - counted(who, "Disastrous")
    scales = {scale.capitalize(): number for scale, number in table.game.book.rules["scales"].items()}
    bars = tuple(Bar(scale, success_chance(bonus, number)) for scale, number in scales.items())
    sections = (
        section(f"{bar.label} ({number}): {percent(bar.chance)} for AP", _odds_lines(who, bonus, number))
        for bar, number in zip(bars, scales.values(), strict=True)
    )
    lines = [f"2d6{plus(bonus)}, counting Ingenuity and the results so far. Spending AP needs no roll."]
    return Odds(
        text(f"{who.name}: odds of the next growth roll", lines, sections), "Chance of AP, by scale", bars
    )
