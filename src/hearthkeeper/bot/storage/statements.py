"""Running statements. Every write passes through `change`, so that heavy work can be rehearsed first."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.dialects import sqlite

Values = Mapping[str, Any]
_SQLITE = sqlite.dialect(paramstyle="named")
_PLAIN_INSERT = re.compile(r"(INSERT INTO .* VALUES )\(((?::\w+(?:, )?)+)\)")
_MOST_VALUES = 900  # in one statement; old builds of SQLite take 999
REHEARSED = "rehearsed"


class Prepared:
    """A statement that every command runs. On SQLite it is compiled once and given straight to the driver,
    since going through SQLAlchemy each time costs more than the statement itself."""

    def __init__(self, statement: Any, *columns: str) -> None:
        compiled = statement.compile(dialect=_SQLITE, column_keys=list(columns) or None)
        self.statement, self.sql = statement, str(compiled)
        self.constants = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection if connection.dialect.driver == "pysqlite" else None


def fetch(connection: Connection, prepared: Prepared, values: Values) -> Sequence[Sequence[Any]]:
    if driver := _driver(connection):
        rows: list[tuple[Any, ...]] = driver.execute(
            prepared.sql, {**prepared.constants, **values}
        ).fetchall()
        return rows
    return connection.execute(prepared.statement, values).all()


def _insert_many(driver: Any, start: str, names: list[str], rows: Sequence[Values]) -> int:
    """Many rows to a statement. The driver lets go of the interpreter for each statement that it runs, and
    beside heavy work it would wait a millisecond to get it back, with every other writer behind it."""
    size, one = _MOST_VALUES // len(names), f"({','.join('?' * len(names))})"
    for at in range(0, len(rows), size):
        some = rows[at : at + size]
        driver.execute(start + ",".join([one] * len(some)), [row[name] for row in some for name in names])
    return len(rows)


def change(connection: Connection, statement: Any, *rows: Values, expect: int | None = None) -> None:
    """Run a write once for each row. `expect` is how many rows it must touch."""
    if (rehearsed := connection.info.get(REHEARSED)) is not None:
        rehearsed.append((statement, rows, expect))
        return
    if isinstance(statement, Prepared) and (driver := _driver(connection)):
        filled = [{**statement.constants, **row} for row in rows]
        if len(rows) > 1 and (insert := _PLAIN_INSERT.fullmatch(statement.sql)):
            touched = _insert_many(driver, insert[1], re.findall(r"\w+", insert[2]), filled)
        else:
            touched = driver.executemany(statement.sql, filled).rowcount
    else:
        plain = statement.statement if isinstance(statement, Prepared) else statement
        touched = connection.execute(plain, rows[0] if len(rows) == 1 else rows or None).rowcount
    if expect not in (None, touched):
        raise RuntimeError("a row was changed by a writer that did not hold the lock")
