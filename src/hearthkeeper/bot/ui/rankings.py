"""`/party`: the party, or a page of everyone."""

from dataclasses import replace

from ...engine import Text
from ...engine.basics.words import count
from ...engine.reports.ranking import BY_NAME, ROOM, Ranking, Row, Wanted
from .forms import Field, Form
from .markdown import clip, escape
from .menus import pick
from .next_steps import MY_CHARACTER
from .replies import Button, Menu, Reply, from_text

_LONGEST_STATE = 90
FIND_FORM = Form("Find a character", "found", [Field("Name", 100, required=True, help="Or one word of it")])


def target_of(verb: str, wanted: Wanted) -> str:
    """No formula holds a bar."""
    return f"{verb}:{wanted.page}:{int(wanted.everyone)}:{wanted.sort}|{wanted.filter}"


def _line(row: Row) -> str:
    name = f"**{escape(clip(f'{row.rank}. {row.name}' if row.rank else row.name, 50))}**"
    player = f"<@{row.player}>" if row.player else ""
    return " · ".join(filter(None, [name, escape(clip(row.state, _LONGEST_STATE)), player]))


def _ranking_reply(ranking: Ranking) -> Reply:
    wanted = ranking.wanted
    buttons = []
    if ranking.pages > 1:
        previous, following = (
            target_of("list", wanted._replace(page=wanted.page + step)) for step in (-1, 1)
        )
        buttons.append(Button("Previous", previous, disabled=wanted.page == 0))
        buttons.append(Button("Next", following, disabled=wanted.page + 1 == ranking.pages))
    page = f"Page {wanted.page + 1} of {ranking.pages} · " if ranking.pages > 1 else ""
    footer = [page + count(ranking.total, "character")]
    lines = [_line(row) for row in ranking.rows] or ["Nobody."]
    return Reply(ranking.title, lines, footer, buttons=buttons)


def party_reply(party: Text | Ranking, page: int = 0) -> Reply:
    return (
        _ranking_reply(party) if isinstance(party, Ranking) else from_text(party, source="party:", page=page)
    )


def ranking_panel(ranking: Ranking) -> Reply:
    wanted = ranking.wanted
    reply = _ranking_reply(ranking)
    sheets = [pick(row.owner, row.name) for row in ranking.rows if row.is_readable]
    chosen = wanted.sort or BY_NAME
    sorts = [pick(sort, f"By {sort.replace('_', ' ')}", is_chosen=sort == chosen) for sort in ranking.sorts]
    menus = [Menu("Open a sheet", "see:party:0", sheets), Menu("Sort", target_of("sort", wanted), sorts)]
    buttons = [
        *reply.buttons,
        Button("Filter", target_of("sift", wanted)),
        Button("Find", "find"),
        MY_CHARACTER,
    ]
    return replace(reply, private=True, is_panel=True, menus=menus, buttons=buttons)


def filter_form(wanted: Wanted) -> Form:
    fields = [
        Field("Filter", ROOM, wanted.filter, help="Such as level >= 5. Empty for everyone."),
        Field("Sort by", ROOM, wanted.sort, help="Highest first: any number on the sheets, or name"),
    ]
    return Form("Filter and sort", f"sifted:{int(wanted.everyone)}", fields)
