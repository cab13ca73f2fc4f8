"""What an entry is about, and for which readers, as keys for an index.

An entry may be listed for a reader who turns out to see nothing of that subject in it, but is never missed.
"""

from dataclasses import replace
from functools import lru_cache

from ..basics.names import digest
from .keys import RULES, read_key
from .ledger import Entry
from .sheet import CAMPAIGN, EVERYONE

GMS = "g"
ANYTHING = ""
ABOUT_RULES = "r"

IndexRow = tuple[str, str, int]  # a reader's token, a subject and an entry


@lru_cache(maxsize=4096)
def subject(owner: int | None, trait_key: str | None) -> str:
    """The key for a character, a trait, or one character's trait. It fits in a button's id."""
    return (f"c{owner}" if owner else "") + (f"t{digest(trait_key)}" if trait_key else "")


def pool_as_trait(pool: str) -> str:
    """A pool is indexed as a trait is, under a key that no trait can have."""
    return f"pool {read_key(pool).what}"


def play_of(session: int) -> str:
    """The key for what belongs to a session's play."""
    return f"s{session}"


def done_by(user: int) -> str:
    """The key for what a person asked for, did or decided."""
    return f"g{user}"


def claim_for(post: int) -> str:
    return f"m{post}"


def _by_owner(entry: Entry) -> dict[int, set[str]]:
    """A play roll is listed under a trait only if it moved it, so that rolls don't bury the changes."""
    named = set() if entry.play else {(slot.owner, slot.key) for slot in entry.about}
    keys = {owner: {subject(owner, None)} for owner in (CAMPAIGN, *entry.owners)}
    for owner, kind, key in (change.slot for change in entry.changes):
        if kind == "trait":
            named.add((owner, key))
        elif kind == "pool":
            named.update(((owner, pool_as_trait(key)), (owner, read_key(key).trait)))
        elif kind == "mark" and not entry.play and read_key(key).what != "goal":
            named.add((owner, read_key(key).trait))
        elif (kind, key) == ("detail", RULES):
            keys[CAMPAIGN].add(ABOUT_RULES)
    for owner, key in named:
        if key:
            keys.setdefault(owner, set()).update((subject(owner, key), subject(None, key)))
    if entry.in_session:
        keys[CAMPAIGN].add(play_of(entry.session))
    keys[CAMPAIGN].update(done_by(user) for user in (entry.by, entry.approved_by) if user)
    if entry.post:
        keys[CAMPAIGN].add(claim_for(entry.post))
    return keys


def subjects_of(entry: Entry) -> set[str]:
    return {key for keys in _by_owner(entry).values() for key in keys}


def rows_for(entry: Entry) -> list[IndexRow]:
    """A GM reads the rows of EVERYONE and of GMS. Anyone else reads those of EVERYONE and their tokens."""
    true = subjects_of(entry)
    known = entry.as_known
    believed = true
    pairs: set[tuple[str, str]] = set()
    if known:
        owners = entry.owners if entry.audience is None else ()
        believed = subjects_of(replace(entry, changes=known.changes, about=known.about, owners=owners))
        own = _by_owner(entry)
        for owner, tokens in known.sheets.items():
            pairs.update((token, key) for token in tokens for key in own.get(owner, ()))
        for owner in own.keys() - known.sheets.keys():
            believed |= own[owner]
    if entry.audience is None:
        pairs.update((EVERYONE, key) for key in believed)
        pairs.update((GMS, key) for key in true - believed)
    else:
        pairs.update((token, key) for token in entry.audience for key in believed)
        pairs.update((GMS, key) for key in true)
    return [(token, key, entry.id) for token, key in pairs]
