"""Taking back the favor that an earlier clan gave."""

from ..engine import Sheet, Table
from ..engine.actions.imports import Imported
from ..engine.play.lookup import lookup_trait
from ..engine.play.typed import Written

_FROM_A_CLAN = ("favored", "caitiff")


def items_by_trait(table: Table, who: Sheet, sheet: Imported) -> dict[str, Written]:
    """The file's items that name a known trait, by that trait's key."""
    return {trait.key: item for item in sheet["traits"] if (trait := lookup_trait(table, who, item["name"]))}


def reset_favors(table: Table, who: Sheet, sheet: Imported, category: str, favor: str) -> None:
    """Give `favor` to the sheet's traits of this category, where the file gives them none."""
    in_file = items_by_trait(table, who, sheet)
    for trait in who.traits.values():
        is_stale = trait.favor in _FROM_A_CLAN and trait.favor != favor
        if trait.category != category or not is_stale:
            continue
        if trait.key not in in_file:
            sheet["traits"].append(Written(name=trait.name, rating=trait.rating, favor=favor, where="Clan"))
        elif not in_file[trait.key].get("favor"):
            in_file[trait.key]["favor"] = favor
