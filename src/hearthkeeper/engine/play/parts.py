"""One character's part in a request for several, and the draft on which the parts are played in turn."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..basics.messages import characters_in, msg
from ..basics.words import Section, section
from ..state.sheet import CAMPAIGN, Sheet, Slot
from .draft import Draft
from .terms import Terms


class Part(NamedTuple):
    who: Sheet
    terms: Terms  # as if they had been asked for alone

    @property
    def slots(self) -> list[Slot]:
        """The traits and marks that it is for, or is sure to change."""
        slots = (*self.terms.about, *(change.slot for change in self.terms.foreseen))
        return [slot for slot in slots if slot.kind in ("trait", "mark")]

    @property
    def is_the_groups(self) -> bool:
        return any(slot.owner == CAMPAIGN for slot in self.slots)

    def section(self, title: str, lines: Sequence[str]) -> Section:
        """Its heading names the character, which is how a reader's own part of a secret is found."""
        if self.is_the_groups:
            return section(msg("The group") if any(characters_in(title)) else title, lines)
        if self.who.owner in characters_in(title) and any(lines):
            return section(title, lines)
        return section(self.who.name, [title, *lines])


class DraftInParts(Draft):
    """What a part says stays under its own heading, and its dice stay its own."""

    _playing = CAMPAIGN  # whose part it is, during one

    def play(self, part: Part) -> None:
        whole = self.context
        self.context = self.scene = part.terms.context
        self._playing = part.who.owner
        self._parts.append((part.who.name, []))
        self.rolling_for()
        title = part.terms.settle(self)
        own = part.section(title, self._parts[-1][1])
        self._parts[-1] = (own.heading, list(own.lines))
        self._playing = CAMPAIGN
        self.context = self.scene = whole

    def say(self, *lines: str) -> None:
        """What follows from the whole result must not pass for the last character's."""
        if self._playing:
            super().say(*lines)
            return
        for line in lines:
            self.say_above(line)

    def heading(self, heading: str) -> None:
        self.say(heading)
        self.rolling_for(*characters_in(heading))

    def rolling_for(self, *purpose: Hashable) -> None:
        super().rolling_for(self._playing, *purpose)
