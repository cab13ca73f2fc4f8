"""Ways to roll, each with its exact chance. Nothing here knows a sheet or a rule."""

from .source import Dice, Roll, ScriptedDice

__all__ = ["Dice", "Roll", "ScriptedDice"]
