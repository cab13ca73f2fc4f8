"""The real bot and a real database on a simulated Discord."""
