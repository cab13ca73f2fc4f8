"""Where Discord has a file picker, `rules try` takes a typed path."""

from pathlib import Path

from discord import AppCommandOptionType as Kind

from ..engine.basics.names import quote
from .seat import Upload
from .typing_in import Line, Mistyped


def file_at(typed: str) -> Upload:
    typed = typed.strip("\"'")
    try:
        path = Path(typed).expanduser()
        return path.name, path.read_bytes()
    except OSError as error:
        raise Mistyped(f"Can't read {typed}: {error.strerror}.") from None
    except (RuntimeError, ValueError):  # nobody's home folder, or a null character
        raise Mistyped(f"{quote(typed)} is not the path of a file.") from None


def upload_for(line: Line) -> Upload | None:
    option = next((each for each in line.command.parameters if each.type is Kind.attachment), None)
    if option is None:
        return None
    typed = line.options.get(option.name, "")
    if not typed.strip("\"'"):
        raise Mistyped(f"That needs “{option.name}:” too, with the path of a file.")
    return file_at(typed)
