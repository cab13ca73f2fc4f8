"""What a command shows and its page buttons show again."""

from ..services import history, looking
from ..services.transaction import Transaction
from ..ui import screens
from ..ui.cards import entry_reply
from ..ui.replies import Reply


def sheet(tx: Transaction, character: str | int | None) -> Reply:
    table, who = (
        looking.numbered(tx, character) if isinstance(character, int) else looking.character(tx, character)
    )
    return screens.sheet_reply(looking.with_earnings(tx, table, [who]), who)


def party(tx: Transaction) -> Reply:
    return screens.party_reply(
        looking.with_earnings(tx, tx.table, filter(tx.sight.reads, tx.table.party)), tx.sight.reads
    )


def entry(tx: Transaction, number: int) -> Reply:
    found, undone_by = history.entry(tx, number)
    return entry_reply(found, undone_by=undone_by, secret=number in tx.secrets)
