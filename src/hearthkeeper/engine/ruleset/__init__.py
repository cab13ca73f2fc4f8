"""From a file to a checked, immutable Ruleset, and its formulas. Nothing here knows a campaign."""
