"""One sheet, and the party on one screen."""

from itertools import groupby

from ..describe import amount_of, favor_note
from ..sheet import Sheet, Trait
from ..table import Table
from ..traits import in_order
from ..words import Text, section, text


def pools_of(table: Table, who: Sheet) -> dict[str, int]:
    """What the sheet holds, with a 0 for each pool that a GM awards."""
    awarded = {key: 0 for key, pool in table.game.book.pools.items() if pool.awarded}
    return {**awarded, **dict(sorted(who.pools.items()))}


def points(table: Table, who: Sheet) -> str:
    return " · ".join(amount_of(table, who, key, held) for key, held in pools_of(table, who).items())


def _status(table: Table, who: Sheet) -> list[str]:
    return [line for rules in table.game.rulebooks for line in rules.status(table, who)]


def _trait_line(table: Table, who: Sheet, trait: Trait) -> str:
    category = table.category(trait.category)
    rating = "" if category.once and trait.rating == category.cap == 1 else table.game.show(table, trait)
    # Dots are all one width, so ahead of the name they line up.
    line = f"{rating} {trait.name}" if rating.startswith(("●", "○")) else f"{trait.name} {rating}"
    return f"{line.strip()}{favor_note(trait)} {table.game.badge(who, trait)}".strip()


def sheet_text(table: Table, who: Sheet) -> Text:
    def label(trait: Trait) -> str:
        category = table.category(trait.category)
        return "Other" if category.single else category.label

    traits = sorted(in_order(table, who), key=lambda trait: label(trait) == "Other")
    sections = [
        section(k, (_trait_line(table, who, t) for t in group)) for k, group in groupby(traits, label)
    ]
    state = " (retired)" if who.retired else " (away)" if who.away else ""
    return text(who.name + state, [points(table, who), *_status(table, who)], sections)


def party_text(table: Table) -> Text:
    members = {who.owner for who in table.party}
    others = [who for who in table.characters if who.owner not in members]
    groups = {
        "Away": [who.name for who in others if who.away and not who.retired],
        "Not in the party": [who.name for who in others if not who.away and not who.retired],
        "Retired": [who.name for who in others if who.retired],
    }
    empty = "Nobody yet. Players join with `/character create`." if not members else ""
    return text(
        f"The party, session {table.session}",
        [empty, *table.game.campaign_status(table)],
        [
            *(
                section(c.name, [" · ".join(filter(None, [points(table, c), *_status(table, c)]))])
                for c in table.party
            ),
            *(section(heading, [", ".join(names)]) for heading, names in groups.items()),
        ],
    )


def form_fields(table: Table, who: Sheet) -> dict[str, list[str]]:
    """The lines of the sheet form by category: the traits that most characters have, ready to alter."""
    fields: dict[str, list[str]] = {}
    book = table.game.book
    for key in book.form:
        category = table.category(key)
        listed = (
            () if category.single and any(t.category == key for t in who.traits.values()) else category.names
        )
        traits = {t.key: table.game.unlearned(who, t) for t in book.listed.values() if t.name in listed}
        traits.update((t.key, t) for t in who.traits.values() if t.category == key)
        lines = [
            f"{t.name}{'*' if t.favor == 'favored' else ''} {t.rating}"
            for t in traits.values()
            if not {*t.name} & {*",;:*"}
        ]
        fields.setdefault("Other" if category.single else category.label, []).extend(lines)
    return fields
