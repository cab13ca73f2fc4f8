"""Limits, set well above real use. Past one, a request is refused."""

NAME = 80
REASON = 500
POINTS = 1000
RATING = 999
DICE = 200
TRAITS = 500
CHARACTERS = 200
HOUSE_RULES = 200
OPEN_REQUESTS = 10
OPEN_REQUESTS_GM = 100
