"""The lines of the sheet form: the traits that most characters have, ready to alter."""

from ..actions.sheets import as_offered
from ..basics.names import fold
from ..play.lookup import in_order
from ..play.table import Table
from ..state.sheet import Sheet, Trait

REST = "Anything else"


def _line(trait: Trait) -> list[str]:
    """A name that a typed list can't hold is left off, and so stays as it is."""
    if any(mark in trait.name for mark in ",;:*"):
        return []
    star = "*" if trait.favor == "favored" else ""
    return [f"{trait.name}{star} {trait.rating}"]


def form_fields(table: Table, who: Sheet, most: int) -> dict[str, list[str]]:
    """Lines by heading, in `most` boxes at most. The last holds the sheet's other traits."""
    keys = table.rules.form or table.trait_categories[:3]
    fields: dict[str, list[str]] = {}
    for category in map(table.category, keys):
        own = {t.key: t for t in who.traits.values() if t.category == category.key}
        names = category.all_names
        if category.single:
            names = () if own else names[:1]
        listed = (
            table.rules.listed[fold(name)]
            for name in names
            if fold(name) not in who.traits.keys() - own.keys()
        )
        traits = {t.key: as_offered(table, who, table.game.unlearned(who, t)) for t in listed} | own
        label = "Other" if category.single else category.label
        fields.setdefault(label, []).extend(line for trait in traits.values() for line in _line(trait))
    boxes = [(label, lines) for label, lines in fields.items() if lines and label != REST]
    if len(boxes) >= most:
        boxes[most - 2 :] = [
            (f"{boxes[most - 2][0]}, and more", [line for _, lines in boxes[most - 2 :] for line in lines])
        ]
    return {
        **dict(boxes),
        REST: [line for t in in_order(table, who) if t.category not in keys for line in _line(t)],
    }
