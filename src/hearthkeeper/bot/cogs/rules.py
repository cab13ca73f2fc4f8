"""/rules"""

import discord
from discord import app_commands
from discord.ext.commands import Cog

from ...engine import Table
from ...engine.actions.adoption import rules_file
from ...engine.reports.rules import rules_text
from ...engine.ruleset.document import require_small
from ...files import File, file_stem
from ...files.rules_reader import read_rules
from ..services.transaction import Transaction
from ..ui.flows import show
from ..ui.replies import Reply, from_text
from ..ui.responder import Responder
from .base import look, slash, submit


def _table_for_a_gm(tx: Transaction) -> Table:
    tx.require_gm("change the rules")
    return tx.table


class RulesCommands(Cog):
    rules = app_commands.Group(name="rules", description="The rules that this campaign plays by")

    @slash("Show the rules in force, in plain words", rules, called="show")
    async def show_rules(self, responder: Responder) -> None:
        await look(responder, lambda tx: from_text(rules_text(tx.table), source="rules:"))

    @slash("Get the rules as one text file, house rules included", rules)
    async def export(self, responder: Responder) -> None:
        def build(tx: Transaction) -> Reply:
            file = File(f"{file_stem(tx.table.rules.name)}.toml", rules_file(tx.table).encode())
            return Reply(
                content="Edit this in any text editor. A GM's `/rules import` takes it back.",
                private=True,
                files=[file],
            )

        await look(responder, build)

    @slash(
        "GM: play by the rules in a file; shows what would change and asks first",
        rules,
        called="import",
        file="A ruleset, as plain text",
    )
    async def import_rules(self, responder: Responder, file: discord.Attachment) -> None:
        table = await responder.read(_table_for_a_gm)
        require_small(file.size // 4)  # some encodings take four bytes to a letter
        rules = await responder.services.slowly(
            responder.caller, lambda data: table.game.checked(read_rules(data)), await file.read()
        )
        await show(responder, await submit(responder, None, rules=rules))
