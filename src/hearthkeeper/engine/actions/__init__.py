"""The actions that every game has."""

from ..request import Action, Gate, Subject
from . import campaign, characters, house_rules, sheets

COMMON_ACTIONS = (
    Action("award", campaign.award, Gate.GM, Subject.PARTY),
    Action("session start", campaign.start_session, Gate.GM, Subject.NONE),
    Action("session end", campaign.end_session, Gate.GM, Subject.NONE),
    Action("campaign set", house_rules.set_option, Gate.GM, Subject.NONE),
    Action("campaign cost", house_rules.set_cost, Gate.GM, Subject.NONE),
    Action("character create", characters.create, Gate.SHEET, Subject.NONE),
    Action("character import", characters.bring, Gate.SHEET, Subject.NONE),
    Action("character use", characters.use, Gate.OWN),
    Action("character rename", characters.rename, Gate.OWN),
    Action("character away", characters.set_away, Gate.OWN),
    Action("character retire", characters.retire, Gate.OWN),
    Action("character transfer", characters.transfer, Gate.SHEET),
    Action("character set", sheets.set_trait, Gate.SHEET),
    Action("character edit", sheets.edit, Gate.SHEET),
    Action("character fill", sheets.fill, Gate.SHEET),
    Action("character remove-trait", sheets.remove_trait, Gate.SHEET),
)
