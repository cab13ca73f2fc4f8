"""What the reply says about a file. Whatever is rated there and not on the sheet is named, however many."""

from itertools import islice

from ..engine import Refusal
from ..engine.basics.words import listing, some

MOST_NAMED = 2500  # enough for all the other characters of a campaign
_MOST_UNRATED = 10
_IN_A_LINE = 15


class Notes:
    def __init__(self) -> None:
        self._remarks: dict[str, None] = {}
        self._named: dict[str, dict[str, None]] = {}
        self._unrated: dict[str, dict[str, None]] = {}
        self._count = 0

    def say(self, *remarks: str) -> None:
        for remark in remarks:
            self._keep(self._remarks, remark)

    def name(self, sentence: str, thing: str) -> None:
        """Things that share a sentence are listed together, in place of its `{}`."""
        self._keep(self._named.setdefault(sentence, {}), thing)

    def mention(self, sentence: str, thing: str) -> None:
        """Like `name`, for what holds no rating. A long list of these is cut short, with a count."""
        self._unrated.setdefault(sentence, {})[thing] = None

    def take_in(self, other: "Notes") -> None:
        self.say(*other._remarks)
        for sentence, things in other._named.items():
            for thing in things:
                self.name(sentence, thing)
        for sentence, things in other._unrated.items():
            self._unrated.setdefault(sentence, {}).update(things)

    def _keep(self, kept: dict[str, None], words: str) -> None:
        if words in kept:
            return
        kept[words] = None
        self._count += 1
        if self._count > MOST_NAMED:
            raise Refusal(
                f"I would have to skip over {MOST_NAMED:,} things in that file. "
                "Save just the character, or the sheet's own cells, and send it again."
            )

    def lines(self) -> list[str]:
        lines = list(self._remarks)
        for sentence, things in self._named.items():
            remaining = iter(things)
            while line := list(islice(remaining, _IN_A_LINE)):
                lines.append(sentence.replace("{}", listing(line), 1))
        for sentence, things in self._unrated.items():
            lines.append(sentence.replace("{}", some(things, _MOST_UNRATED), 1))
        return lines
