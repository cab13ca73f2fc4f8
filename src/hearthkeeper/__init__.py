"""Hearthkeeper: character growth for tabletop groups on Discord."""
