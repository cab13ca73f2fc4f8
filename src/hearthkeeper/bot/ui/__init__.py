"""Turning results into Discord messages, and getting them delivered."""
