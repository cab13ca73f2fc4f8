"""Use cases, one transaction each. They know nothing of Discord, and nothing of any one game."""
