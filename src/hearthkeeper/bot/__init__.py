"""The Discord bot: cogs → ui → services → storage → engine."""
