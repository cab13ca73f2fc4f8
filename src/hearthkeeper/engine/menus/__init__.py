"""What buttons and menus offer, read off the ruleset and the actions."""
