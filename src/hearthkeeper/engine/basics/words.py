"""What the engine says. It is plain text, except that `backticks` mark something to type."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Text:
    title: str
    lines: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()

    def __str__(self) -> str:
        below = [line for section in self.sections for line in (section.heading, *section.lines)]
        return "\n".join([self.title, *self.lines, *below])


def section(heading: str, lines: Iterable[str]) -> Section:
    return Section(heading, tuple(line for line in lines if line))


def text(title: str, lines: Iterable[str] = (), sections: Iterable[Section] = ()) -> Text:
    """Build a Text, leaving out empty lines and empty sections."""
    return Text(title, tuple(line for line in lines if line), tuple(s for s in sections if s.lines))


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def capital(words: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest as it is."""
    return words[:1].upper() + words[1:]


def listing(items: Iterable[str], joiner: str = "and") -> str:
    *head, last = list(items) or [""]
    return f"{', '.join(head)} {joiner} {last}" if head else last


def choices(values: Iterable[str]) -> str:
    return listing((f"`{value}`" for value in values), "or")


def plus(number: int, label: str = "") -> str:
    """A further term of a sum, such as " + 2 Fantastic"; nothing for zero."""
    return f" {'+' if number > 0 else '−'} {abs(number)} {label}".rstrip() if number else ""


def dots(rating: int) -> str:
    return "●" * rating + "○" * (5 - rating) if rating <= 10 else str(rating)


def figure(number: int) -> str:
    """Thousands are parted from five digits up: `6500`, `14,000`."""
    return f"{number:,}" if abs(number) > 9999 else str(number)


def some(items: Iterable[str], most: int = 10) -> str:
    """A listing that stays short: `a, b and 7 more`."""
    every = list(items)
    return listing([*every[:most], f"{len(every) - most} more"] if len(every) > most else every)
