"""A file as people really save it, read into sheets. Whatever is left out is named in a note."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from ..engine import Refusal, Sheet, Table, limits
from ..engine.actions.characters import Brought
from ..engine.names import checked_name, did_you_mean, fold, quote
from ..engine.traits import known_names, lookup_trait
from ..engine.typed import Written, parse_rating, parse_whole, split_list
from ..engine.words import choices, listing
from .decoding import decode, load_json
from .grids import csv_readings, require_small, xlsx_tabs
from .layouts import Fact, facts_of, find_layout, json_facts, role_of

POINTS_CATEGORY = "points"
SKIP = "skip"
MOST_VALUES = 10_000  # applying more in one go would hold up everyone else's commands
_YES = ("yes", "y", "x", "true", "1", "1.0", "*", "✓", "✔", "favoured")
_NO = ("", "no", "n", "false", "0", "0.0", "-")
_NAMELESS = re.compile(r"(?i)(sheet|book|character|export|untitled|file|data|import|traits|upload)?[\W\d_]*")
_NO_HEADER = (
    "I can't find the header in that file. Give it a row per trait under `Trait,Rating`, "
    "or a row per character under `Name` and a column for each trait."
)


def read_sheets(
    table: Table, filename: str, data: bytes, name: str | None = None, category: str | None = None
) -> tuple[list[Brought], list[str]]:
    """The characters in a file, and notes on what was skipped. `name` and `category` are the command's."""
    require_small(len(data))
    notes: list[str] = []
    people: dict[str, list[Fact]] = {}
    for number, fact in enumerate(_facts(table, data, notes), 1):
        if number > MOST_VALUES:
            raise Refusal(
                f"That file holds more than {MOST_VALUES:,} values. Send fewer characters at a time."
            )
        people.setdefault(fold(fact.character), []).append(fact)
    if len(people) == 2 and "" in people:
        people = {"": [fact for facts in people.values() for fact in facts]}
    if name and len(people) > 1:
        if fold(name) not in people:
            raise Refusal(
                f"That file holds several characters, and none is {quote(name)}. "
                "Leave `name` out to import all."
            )
        notes.append(f"Skipped the file's {len(people) - 1} other characters.")
        people = {"": people[fold(name)]}
    if len(people) > limits.CHARACTERS:
        raise Refusal(
            f"That file holds {len(people)} characters, and a campaign {limits.CHARACTERS} at most."
        )
    reader = _Reader(table, _answers(table, category or ""), notes)
    sheets = [reader.sheet(_name_of(facts, name, filename, notes), facts) for facts in people.values()]
    reader.require_categories()
    if not any(sheet["traits"] or sheet["pools"] for sheet in sheets):
        raise Refusal(
            "That file has no ratings in it. List each trait with its rating, under `Trait,Rating`."
        )
    return sheets, list(dict.fromkeys(notes))


def _facts(table: Table, data: bytes, notes: list[str]) -> Iterable[Fact]:
    if data.startswith(b"PK\x03\x04"):
        tabs = {title: (rows, find_layout(table, rows)) for title, rows in xlsx_tabs(data).items()}
        usable = [title for title, (_, layout) in tabs.items() if layout]
        if len(usable) > 1:
            raise Refusal(
                f"The tabs {listing(map(quote, usable[:5]))} each hold traits. Send one tab at a time."
            )
        notes.extend(
            f"Skipped the tab {quote(t)}." for t, (rows, layout) in tabs.items() if rows and not layout
        )
        layout = tabs[usable[0]][1] if usable else None
    elif data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")):
        raise Refusal("I read CSV, xlsx and Hearthkeeper's JSON. Save the sheet as one of those.")
    else:
        text, guess = decode(data)
        notes.extend(filter(None, [guess]))
        if re.match(r"\s*(\{|\[\s*\{)", text):
            return json_facts(table, load_json(text), notes)
        layout = next(filter(None, (find_layout(table, rows) for rows in csv_readings(text))), None)
    if layout is None:
        raise Refusal(_NO_HEADER)
    return facts_of(layout, notes)


def _is_name(fact: Fact) -> bool:
    return role_of(fact.label) == "character" and not fact.category


def _name_of(facts: list[Fact], given: str | None, filename: str, notes: list[str]) -> str:
    named = [fact.value if _is_name(fact) else fact.character for fact in facts]
    names = list({fold(name): name for name in reversed(named) if name}.values())
    if len(names) > 1 and not given:
        raise Refusal(f"That sheet is named both {listing(map(quote, names[:2]))}. Say which in `name`.")
    if given or names:
        return checked_name(given or names[0], "character")
    stem = PurePath(filename).stem.replace("_", " ")
    if _NAMELESS.fullmatch(stem):
        raise Refusal("That file doesn't say whose sheet it is. Send it again with the character's `name`.")
    notes.append("The name comes from the file's. `/character rename` changes it.")
    return checked_name(stem.title() if stem.islower() else stem, "character")


def _answers(table: Table, typed: str) -> dict[str, str]:
    """Read `merit`, or `merit: Allies, Haven; skip: Age`. The empty key stands for all the rest."""
    answers: dict[str, str] = {}
    running = ""
    for item in split_list(typed):
        head, colon, name = item.partition(":")
        if colon or not running:
            running = SKIP if fold(head) == SKIP else table.trait_category(head).key
        answers[fold(name if colon else item if answers else "")] = running
    return answers


class _Reader:
    def __init__(self, table: Table, answers: dict[str, str], notes: list[str]) -> None:
        self.table, self.answers, self.notes = table, answers, notes
        self.unknown: dict[str, Fact] = {}
        self.pools = {
            fold(word): key for key, pool in table.game.book.pools.items() for word in (key, pool.label)
        }

    def sheet(self, name: str, facts: list[Fact]) -> Brought:
        sheet, who = Brought(name=name, traits=[], pools={}), self.table.named(name) or Sheet(0)
        for fact in facts:
            pool, at, trait = fold(fact.label).partition("@")
            if _is_name(fact):
                continue
            if not fact.label:
                raise Refusal(
                    f"{fact.where} has the rating {quote(fact.value)} and no trait. Name it, "
                    "or delete the row."
                )
            if not fact.value:
                self.notes.append(f"Skipped {quote(fact.label)}, which has no rating.")
            elif self._is_pool(pool, trait) and fold(fact.category) in ("", POINTS_CATEGORY):
                self._add_points(sheet, self.pools[pool] + (at + trait if trait else ""), fact)
            elif written := self._trait(who, fact):
                sheet["traits"].append(written)
        return sheet

    def _is_pool(self, pool: str, trait: str) -> bool:
        """Points that a GM awards are never tied to a trait."""
        rule = self.table.game.book.pools.get(self.pools.get(pool, ""))
        return rule is not None and not (trait and rule.awarded) and len(trait) <= 2 * limits.NAME

    def _add_points(self, sheet: Brought, pool: str, fact: Fact) -> None:
        points = parse_whole(re.sub(r"[.,]0{1,2}$", "", fact.value))
        if points is None or pool in sheet["pools"]:
            raise Refusal(f"{fact.where}: {fact.label} must be one whole number, not {quote(fact.value)}.")
        sheet["pools"][pool] = points

    def _trait(self, who: Sheet, fact: Fact) -> Written | None:
        starred = fact.favor is None and "*" in fact.label + fact.value
        name, value = (
            text.replace("*", "").strip() if starred else text for text in (fact.label, fact.value)
        )
        rating, category = parse_rating(value), self.table.lookup_category(fact.category)
        known = len(name) <= limits.NAME and lookup_trait(self.table, who, name)
        if rating is None and (known or category):
            raise Refusal(
                f"{fact.where}: {quote(value)} is not a rating for {quote(name)}. "
                "Write a whole number such as `3` or `52%`, or dots such as `●●●○○`."
            )
        answer = None if known or category else self.answers.get(fold(name), self.answers.get(""))
        if rating is None or answer == SKIP:
            self.notes.append(f"Skipped {quote(name)}, which is not a trait.")
            return None
        if not (known or category or answer):
            self.unknown.setdefault(fold(name), fact)
            return None
        if fact.category and not category:
            self.notes.append(f"Ignored the category {quote(fact.category)}, which this game doesn't have.")
        favor = "favored" if starred else self._favor(fact)
        return Written(
            name=name,
            rating=rating,
            category=category.key if category else answer,
            favor=favor,
            where=fact.where,
        )

    def _favor(self, fact: Fact) -> str | None:
        if fact.favor is None:
            return None
        word = fold(fact.favor)
        return "favored" if word in _YES else "normal" if word in _NO else fact.favor

    def require_categories(self) -> None:
        if not self.unknown:
            return
        facts, names = list(self.unknown.values()), known_names(self.table, Sheet(0))
        lines = "".join(
            f"\n• {quote(f.label)} ({f.where.partition(',')[0]}){did_you_mean(f.label, names)}"
            for f in facts[:10]
        )
        more = f"\n• and {len(facts) - 10} more" if len(facts) > 10 else ""
        raise Refusal(
            f"Which category are these in? Nothing was imported yet.{lines}{more}\n"
            f"Send the file again with `category` set to {choices([*self.table.trait_categories, SKIP])}, "
            "or one by one, "
            f"like `{self.table.trait_categories[-1]}: {facts[0].label[: limits.NAME]}; skip: Age`. "
            "A `Category` column in the file works too."
        )
