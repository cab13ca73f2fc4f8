"""Database URLs: reading what the host typed, and naming a database without its password."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
# What libpq takes in a URL and asyncpg takes only in a connection string, or not at all.
FOR_THE_DSN = (
    "sslcert",
    "sslkey",
    "sslrootcert",
    "sslcrl",
    "sslpassword",
    "passfile",
    "application_name",
    "options",
)
_IGNORED = (
    "channel_binding",
    "gssencmode",
    "pgbouncer",
    "prepared_statement_cache_size",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "sslnegotiation",
    "sslsni",
)
_AS_THEY_ARE = (
    "host",
    "port",
    "user",
    "password",
    "ssl",
    "target_session_attrs",
    "connect_timeout",
)


class StorageError(Exception):
    """A fault that the host must fix, in one line that says how."""


def parse_url(typed: str) -> URL:
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in _DRIVERS:
        raise StorageError(
            "database_url must look like sqlite:///hearthkeeper.db or postgresql://user:password@host/name."
        )
    url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    if is_sqlite(url) and url.database in (None, "", ":memory:"):
        raise StorageError("database_url must name a file, such as sqlite:///hearthkeeper.db.")
    if "sslmode" in url.query:  # libpq's name for what asyncpg calls ssl
        url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(url.query["sslmode"])})
    if not is_sqlite(url):
        url = url.difference_update_query(_IGNORED)
        if unknown := sorted(url.query.keys() - {*FOR_THE_DSN, *_AS_THEY_ARE}):
            raise StorageError(
                f"database_url has the parameter {unknown[0]}, which I can't use. Take it out."
            )
        if not str(url.query.get("connect_timeout", 1)).isdigit():
            raise StorageError("connect_timeout in database_url must be a whole number of seconds.")
        # Anyone can get a certificate that the system trusts, so it proves nothing without the host's name.
        if trusts_system_roots(url) and url.query.get("ssl", "verify-full") != "verify-full":
            raise StorageError(
                "sslrootcert=system in database_url needs sslmode=verify-full. Change sslmode to that."
            )
    return url


def file_url(path: Path) -> URL:
    return URL.create(_DRIVERS["sqlite"], database=str(path))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def trusts_system_roots(url: URL) -> bool:
    return url.query.get("sslrootcert") == "system"


def describe_url(url: URL) -> str:
    """Where the database is, without its password."""
    if is_sqlite(url):
        return str(Path(url.database or "").absolute())
    return f"PostgreSQL database {url.database} on {url.host or 'this machine'}"
