"""Settings: config.toml, with the environment laid over it."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv import load_dotenv
from pydantic import AliasChoices, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError
from sqlalchemy import URL

from ..bot.storage.urls import is_sqlite, parse_url

DEFAULT_FILE = Path("config.toml")


class SetupError(Exception):
    """A fault that the host must fix, in one line that says how."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HEARTHKEEPER_", env_ignore_empty=True, extra="forbid")

    discord_token: SecretStr = Field(SecretStr(""), validation_alias=AliasChoices("discord_token"))
    database_url: SecretStr = SecretStr("sqlite:///hearthkeeper.db")
    backup_folder: Path | None = None
    daily_backups: Annotated[int, Field(ge=0)] | None = None
    erase_after_days: Annotated[int, Field(ge=0)] = 30
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: list[Annotated[int, Field(ge=0)]] | None = None
    commands_per_minute: Annotated[int, Field(ge=0)] = 120
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.shard_ids
        if ids is not None and not (ids and len({*ids}) == len(ids) and max(ids) < (self.shard_count or 0)):
            raise ValueError("shard_ids needs shard_count, and lists different numbers below it")
        return self

    @property
    def url(self) -> URL:
        return parse_url(self.database_url.get_secret_value())

    @property
    def backups_kept(self) -> int:
        """A PostgreSQL server usually has backups of its own."""
        return (7 if is_sqlite(self.url) else 0) if self.daily_backups is None else self.daily_backups

    @property
    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip()
        if not token:
            raise SetupError(
                "No bot token. Set DISCORD_TOKEN, or discord_token in config.toml. "
                "`hearthkeeper demo` needs none."
            )
        if not (token.isascii() and token.isprintable()):
            raise SetupError(
                "The bot token holds characters that no token has. Copy it again from the Developer Portal."
            )
        return token


def load_settings(path: Path | None, env_file: Path | None = None) -> Settings:
    """A named file must exist; the default one need not. No message repeats a value, which may be secret."""
    source = path or DEFAULT_FILE
    if env_file:
        if not os.access(env_file, os.R_OK) or not env_file.is_file():
            raise SetupError(f"Can't read {env_file}. Check its name, and that this account may read it.")
        load_dotenv(env_file, interpolate=False)
    try:
        values = tomllib.loads(source.read_text("utf-8-sig")) if path or source.exists() else {}
    except OSError as error:
        raise SetupError(
            f"Can't read {source}: {error.strerror}. config.example.toml shows what it holds."
        ) from None
    except ValueError as error:
        raise SetupError(
            f"{source} is not valid TOML: {error}. Compare it with config.example.toml."
        ) from None
    if unknown := sorted(values.keys() - Settings.model_fields.keys()):
        raise SetupError(
            f"{source} has the unknown setting {unknown[0]}. Use: {', '.join(Settings.model_fields)}."
        )
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        name = f" {fault['loc'][0]}" if fault["loc"] else ""
        raise SetupError(
            f"Bad setting{name}: {fault['msg'].removeprefix('Value error, ')}. See config.example.toml."
        ) from None
    except SettingsError:
        raise SetupError("Bad setting HEARTHKEEPER_SHARD_IDS: write it as a list, such as [0, 1].") from None
