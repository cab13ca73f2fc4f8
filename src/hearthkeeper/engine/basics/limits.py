"""Limits, set well above real use. Past one, a request is refused."""

NAME = 80
REASON = 500
POOL = 1_000_000_000
NUMBER = 1000  # whatever becomes dice, or is added to them: a stake, a modifier, a difficulty
RATING = 999
DICE = 200
DICE_IN_ALL = 20_000  # for one result, however many characters and rules it involves
TRAITS = 500
NOTES = 30
CHARACTERS = 2000  # in a campaign, retired ones not counted
OPEN_TABLES = 100
SEATS = 50  # at one of them
HOUSE_RULES = 200
OPEN_REQUESTS = 10
OPEN_REQUESTS_GM = 100
