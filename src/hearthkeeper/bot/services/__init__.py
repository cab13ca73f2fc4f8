"""Use cases: load, decide, save. They know nothing of Discord, and nothing of any one game."""
