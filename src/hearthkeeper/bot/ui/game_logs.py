"""A character's log, as a message and as a file's rows."""

from ...engine.basics.words import count
from ..services.game_logs import Game, GameLog
from .markdown import day_of, escape, session_name
from .replies import Button, Reply


def _line(game: Game) -> str:
    title = session_name(game.session, game.title)
    facts = [day_of(game.at), f"GM <@{game.gm}>" if game.gm else "", escape(game.in_words or "no rewards")]
    return f"**{escape(title)}** · {' · '.join(filter(None, facts))}"


def game_log_reply(log: GameLog) -> Reply:
    title = f"{log.name}'s log: {count(len(log.games), 'game')}"
    if not log.games:
        return Reply(title, ["None yet. Each session that the character plays in gets a row here."])
    lines = [_line(game) for game in reversed(log.games)]
    buttons = [Button("Get it as a file", f"games-file:{log.owner}")]
    return Reply(title, lines, buttons=buttons, source=f"games:{log.owner}")


def game_log_rows(log: GameLog) -> list[list[str | int]]:
    """With a column for each kind of points, so that a spreadsheet can add them up."""
    pools = list(dict.fromkeys(pool for game in log.games for pool in game.rewards))
    rows: list[list[str | int]] = [["Session", "Date", "GM", "Title", *pools]]
    for game in log.games:
        rewards = (game.rewards.get(pool, 0) for pool in pools)
        rows.append([game.session, game.at[:10], game.gm_name, game.title, *rewards])
    return rows
