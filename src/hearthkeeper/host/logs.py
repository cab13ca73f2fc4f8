"""Logging that never shows a secret."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import quote

from .settings import Settings

# An interaction's token answers for the bot for 15 minutes, and appears in request URLs and payloads.
_INTERACTION_TOKEN = re.compile(r"""(/(?:webhooks|interactions)/[0-9]+/|['"]token['"]: ?['"])[\w.-]+""")
HIDDEN = "[hidden]"


class Redacting(logging.Formatter):
    """Works on the finished line, so that tracebacks and other libraries' messages are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        forms = {form for secret in secrets if secret for form in (secret, quote(secret, safe=""))}
        self._secrets = sorted(forms, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, HIDDEN)
        return _INTERACTION_TOKEN.sub(rf"\1{HIDDEN}", line)


def start_logging(settings: Settings) -> None:
    url = settings.url
    handler = logging.StreamHandler()
    passwords = [url.password or "", *url.normalized_query.get("password", ())]
    handler.setFormatter(Redacting([settings.discord_token.get_secret_value().strip(), *passwords]))
    logging.basicConfig(level=settings.log_level, handlers=[handler], force=True)
    for chatty in ("aiosqlite", "alembic", "PIL"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    if settings.log_level != "DEBUG":
        logging.getLogger("discord.client").addFilter(_worth_telling)


def _worth_telling(record: logging.LogRecord) -> bool:
    """Leave out discord.py's notes on voice support, which the bot has no use for, and on logging in."""
    return "voice" not in str(record.msg) and "static token" not in str(record.msg)
