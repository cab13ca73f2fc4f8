"""What the bot remembers about itself, such as the commands it last sent to Discord."""

from sqlalchemy import Connection, delete, insert, select

from .schema import facts


def get(connection: Connection, key: str) -> str | None:
    value: str | None = connection.scalar(select(facts.c.value).where(facts.c.key == key))
    return value


def put(connection: Connection, key: str, value: str | None) -> None:
    connection.execute(delete(facts).where(facts.c.key == key))
    if value is not None:
        connection.execute(insert(facts), {"key": key, "value": value})
