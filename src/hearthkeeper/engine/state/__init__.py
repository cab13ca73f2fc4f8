"""Sheets, changes and the ledger. Nothing here knows a rule."""
