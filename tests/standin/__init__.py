"""A small Discord on loopback, for driving real bot processes concurrently."""
