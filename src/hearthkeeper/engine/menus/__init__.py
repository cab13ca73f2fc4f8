"""What buttons and menus offer, read off the ruleset and the actions. A table here is as its reader sees it."""
