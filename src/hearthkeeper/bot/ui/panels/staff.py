"""The panel of a campaign's GMs, leads and tied roles."""

from collections.abc import Mapping, Sequence

from ....engine.play.conditions import LONGEST
from ...storage.campaigns import Campaign
from ..forms import Field, Form
from ..menus import paged_menu, pick
from ..replies import Button, Menu, Reply
from ..staff import gm_lines, lead_lines, tie_line
from .character import EXPORT
from .desk import ADOPT, BACK_TO_DESK
from .parts import panel


def staff_panel(campaign: Campaign, names: Mapping[int, str], to_tie: Sequence[int], page: int) -> Reply:
    """`names` are those of the people and the roles."""
    gms = campaign.gms.with_leads()
    removable = [
        *(pick(f"lead {id}", names[id], "as a lead") for id in (*gms.leads, *gms.lead_roles)),
        *(pick(f"gm {id}", names[id], "as a GM") for id in (*gms.members, *gms.roles)),
        *(pick(f"role {tie.role}", names[tie.role], "as a tied role") for tie in campaign.role_ties),
    ]
    menus = [
        Menu("Add a GM", "hire:gm", (), of_people=True),
        Menu("Add a lead", "hire:lead", (), of_people=True),
        paged_menu("Tie a role to a condition", "tie", [pick(id, names[id]) for id in to_tie], page),
        Menu("See what a GM gave or approved", "audit", (), of_people=True),
        paged_menu("Remove", "dismiss", removable, page),
        Menu("More…", "more:desk:0", [pick(ADOPT, "Send a rules file"), pick(EXPORT, "Export the campaign")]),
    ]
    lines = [*lead_lines(gms), *gm_lines(gms), *map(tie_line, campaign.role_ties)]
    buttons = [Button("Options", "options:0"), BACK_TO_DESK]
    return panel("GMs, leads and roles", lines, menus=menus, buttons=buttons, source="staff:0")


def tie_form(role: int, name: str) -> Form:
    box = Field(
        "Condition", LONGEST, required=True, help="Such as level >= 5, for any character of a player's"
    )
    return Form(f"Tie {name}", f"tied:{role}", [box])
