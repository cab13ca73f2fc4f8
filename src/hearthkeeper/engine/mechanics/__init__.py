"""One small module for each way to grow, set up by the ruleset. None knows any one game."""
