"""The one error that bad input raises."""


class Refusal(Exception):
    """Names the cause and the way out, in words for the person who asked. Nothing has changed."""
