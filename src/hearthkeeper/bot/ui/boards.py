"""A table's own message, with its roster, Join and Leave."""

from collections.abc import Sequence

from ...engine.basics.words import capital
from ...engine.play.describe import seating_terms
from ...engine.state.sittings import Sitting
from ..services.boards import Board
from ..services.caller import Caller
from ..services.panels import Named
from .markdown import escape, session_name
from .menus import paged_menu, pick
from .next_steps import GM_DESK, MY_CHARACTER
from .plan import Edit, Plan, Update
from .replies import Button, Reply, Tone


def sitting_line(sitting: Sitting) -> str:
    title = session_name(sitting.session, sitting.title)
    return f"{escape(title)} · <#{sitting.channel}> · <@{sitting.gm}>"


def board_reply(board: Board) -> Reply:
    sitting = board.sitting
    state = "begins" if board.is_open else "is over"
    title = ": ".join(filter(None, [f"Session {sitting.session} {state}", sitting.title]))
    count = f"{len(board.seated)} of {sitting.size}" if sitting.size else len(board.seated)
    lines = [f"GM: <@{sitting.gm}>"]
    if board.is_open and (sitting.size or sitting.condition):
        lines.append(escape(capital(seating_terms(sitting))))
    lines += ["", f"**Seated: {count}**"]
    lines += (f"{escape(name)} · <@{player}>" if player else escape(name) for name, player in board.seated)
    if not board.is_open:
        return Reply(title, lines, tone=Tone.CLOSED)
    join = Button("Join", f"join:{sitting.session}", "success")
    buttons = [join, Button("Leave", f"leave:{sitting.session}"), MY_CHARACTER, GM_DESK]
    return Reply(title, lines, tone=Tone.RESULT, buttons=buttons)


def board_edit(caller: Caller, board: Board | None, otherwise: Plan = ()) -> Plan:
    """A press on that very message needs no permission to update it."""
    if board is None or board.at is None:
        return otherwise
    if board.at.message == caller.message_id:
        return [Update(board_reply(board))]
    return [Edit(board.at, board_reply(board), otherwise=otherwise)]


def which_character(verb: str, session: int, people: Sequence[Named], page: int) -> Reply:
    menu = paged_menu(
        "Which character?", f"{verb}:{session}", [pick(who.owner, who.name) for who in people], page
    )
    return Reply(content=f"Who is to {verb} session {session}?", private=True, menus=[menu])
