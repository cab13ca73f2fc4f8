"""One card or entry, worked out for all who may be shown it, so that nothing is decided while sending."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from ...engine.play.card import Card
from ...engine.secrecy.reader import PUBLIC, Reader
from .transaction import Transaction

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Views(Generic[T]):
    """None is for those who may see nothing of it."""

    own: T | None  # for the caller, in private
    public: T | None
    _by_channel: Mapping[int, T | None]

    def in_channel(self, channel: int) -> T | None:
        return self._by_channel.get(channel, self.public)


def views_of(tx: Transaction, see: Callable[[Reader], T | None], card: Card | None = None) -> Views[T]:
    """With a `card`, they include the private place where that was asked."""
    readers = {channel: tx.reader_in(channel) for channel in (tx.caller.here, tx.campaign.places.approvals)}
    if card and card.request.place:
        readers.setdefault(card.asked_in, Reader(place=card.request.place))
    seen = {reader: see(reader) for reader in {PUBLIC, tx.reader, *readers.values()}}
    return Views(
        seen[tx.reader], seen[PUBLIC], {channel: seen[reader] for channel, reader in readers.items()}
    )
