"""The audience that follows from what an entry is, whatever anyone asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..basics.messages import Argument, Character, Message, characters_in, msg
from ..basics.words import Text
from .ledger import AsKnown, Audience, Entry, Privacy
from .sheet import CAMPAIGN, Sheet, user_token

GMS_ONLY: Audience = ()
PARTS_ONLY = AsKnown(Text(msg("Your part in a secret")), {})


def for_readers_of(who: Sheet, words: str) -> str:
    """Words that, even in a public result, are only for those who may read this character's sheet."""
    return msg("{words}", words=words, sheet_of=who.name)


def sheets_behind(words: Argument) -> set[int]:
    """The characters whose sheets one must be allowed to read, to be shown these words."""
    if not isinstance(words, Message):
        return set()
    who = words.arguments.get("sheet_of")
    own = {who.owner} if isinstance(who, Character) else set()
    return own.union(*map(sheets_behind, words.arguments.values()))


def usual_audience(privacy: Privacy, play: bool, title: str, people: Sequence[Sheet]) -> Audience:
    """For something about these characters. A roll made openly for an NPC is public; its affairs are not."""
    hidden = [who for who in people if who.hidden]
    about_the_table = privacy is Privacy.NONE and not any(characters_in(title))
    if hidden and not (play or about_the_table) and (privacy is Privacy.SHEET or len(hidden) == len(people)):
        return GMS_ONLY
    if privacy is Privacy.PLAYER:
        return tuple(user_token(who.player) for who in people)
    return None


def with_usual_audience(entry: Entry, sheets: Mapping[int, Sheet]) -> Entry:
    if entry.audience is not None:
        return entry
    people = [sheets[owner] for owner in entry.owners if owner in sheets]
    audience = usual_audience(entry.privacy, entry.play, entry.text.title, people)
    return entry if audience is None else replace(entry, audience=audience, private=True)


def in_parts(entry: Entry, sheets: Mapping[int, Sheet], with_words: bool = True) -> Entry:
    """As a secret of which each player is shown only their own characters' part.

    Without its words, that part is just what it changed on their sheets, which they can see there anyway.
    """
    owners = {change.slot.owner for change in entry.changes}
    if with_words:
        owners.update(entry.owners)
        owners.update(owner for line in entry.text.all_lines for owner in characters_in(line))
    else:
        owners.add(CAMPAIGN)  # any line may give what the group holds, so none is shown
    parts: dict[int, tuple[str, ...]] = {}
    for owner in sorted(owners):
        who = sheets.get(owner) or Sheet(owner)
        parts[owner] = (user_token(who.player),) if who.player and not who.hidden else ()
    audience = tuple(dict.fromkeys(token for tokens in parts.values() for token in tokens))
    if not audience:
        return replace(entry, audience=GMS_ONLY)
    return replace(entry, audience=audience, as_known=replace(PARTS_ONLY, sheets=parts))


def is_in_parts(entry: Entry) -> bool:
    return entry.as_known is not None and entry.as_known.text == PARTS_ONLY.text
