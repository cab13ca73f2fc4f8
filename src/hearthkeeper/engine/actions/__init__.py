"""The actions that every game has."""

from ..mechanics import goals, rolls, tracked
from ..play.request import Action, Gate, Subject
from . import adoption, awards, characters, house_rules, imports, sessions, sheets

COMMON_ACTIONS = (
    Action("award", awards.award, Gate.GM, Subject.PARTY, recurs=True),
    Action("award catch-up", awards.catch_up, Gate.GM, counts_earnings=True),
    Action("claim", awards.claim, Gate.CARD, recurs=True),
    Action("session start", sessions.start_session, Gate.GM, Subject.NONE),
    Action("session end", sessions.end_session, Gate.GM, Subject.NONE),
    Action("phase", sessions.set_phase, Gate.GM, Subject.NONE),
    Action("character refresh", sessions.refresh, Gate.GM),
    Action("campaign set", house_rules.set_option, Gate.GM, Subject.NONE),
    Action("campaign cost", house_rules.set_cost, Gate.GM, Subject.NONE),
    Action("rules import", adoption.adopt, Gate.GM, Subject.NONE, confirm="Adopt"),
    Action("character create", characters.create, Gate.SHEET, Subject.NONE),
    Action("character import", imports.import_sheets, Gate.SHEET, Subject.NONE, counts_earnings=True),
    Action(imports.POINTS, imports.import_points, Gate.SHEET),
    Action("character use", characters.use, Gate.OWN),
    Action("character rename", characters.rename, Gate.OWN),
    Action("character away", characters.set_away, Gate.OWN),
    Action("character party", characters.set_member, Gate.GM),
    Action("character retire", characters.retire, Gate.OWN),
    Action("character transfer", characters.transfer, Gate.SHEET),
    Action("character note", characters.note, Gate.OWN),
    Action("character set", sheets.set_trait, Gate.SHEET),
    Action("character edit", sheets.edit, Gate.SHEET),
    Action("character fill", sheets.fill, Gate.SHEET),
    Action("character remove-trait", sheets.remove_trait, Gate.SHEET),
    Action("plan add", goals.add, Gate.OWN),
    Action("plan remove", goals.remove, Gate.OWN),
    Action("roll", rolls.roll, Gate.PLAY, Subject.OPTIONAL, recurs=True),
    Action("track", tracked.track, Gate.PLAY, recurs=True),
)
