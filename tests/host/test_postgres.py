"""PostgreSQL as hosted databases offer it: behind PgBouncer in transaction mode, and over TLS."""

import asyncio
import shutil
import subprocess

import pytest

from hearthkeeper.bot.storage.engines import make_engine
from hearthkeeper.bot.storage.migrate import connect, copy_rows, migrate, upgrade
from hearthkeeper.bot.storage.urls import StorageError, file_url, parse_url
from tests.postgres import find_pgbouncer, typed
from tests.standin.process import ROOT, finished, running
from tests.standin.table import GM, GUILD, award, card, found, kinds

needs_pgbouncer = pytest.mark.skipif(not find_pgbouncer(), reason="PgBouncer is not installed")


@pytest.fixture
def pooled_url(postgres):
    with postgres.pgbouncer() as port:
        yield postgres.new_database().set(port=port)


@needs_pgbouncer
async def test_play_backup_and_restore_work_behind_pgbouncer(discord, pooled_url, tmp_path):
    async def play(guild):
        await found(discord, guild)
        for _ in range(5):
            assert "gets 1 BP" in await (await award(discord, guild)).text()
        approval = await discord.click(guild, GM, await card(discord, guild), "Approve")
        assert "approved by" in await approval.text()

    guilds = [GUILD + (number << 22) for number in range(4)]
    there = {"database_url": typed(pooled_url)}
    async with running(discord, tmp_path, **there) as bot:
        await asyncio.gather(*map(play, guilds))
        assert "Traceback" not in bot.output()
    for command in (["backup", "copy.db"], ["restore", "copy.db", "--overwrite"], ["doctor", "--offline"]):
        code, output = await finished(discord, tmp_path, *command, **there)
        assert code == 0 and "4 campaigns" in output, output
    for url in (pooled_url, file_url(tmp_path / "copy.db")):
        assert await kinds(url) == ["award"] * 5 + ["advance"]


@needs_pgbouncer
async def test_an_old_database_is_backed_up_and_migrated_behind_pgbouncer(discord, pooled_url, tmp_path):
    old = shutil.copy(ROOT / "tests/fixtures/1.0.0/hearthkeeper.db", tmp_path / "old.db")
    async with connect(file_url(old)) as source, connect(pooled_url) as target:
        await target.run_sync(upgrade, "0001")
        await copy_rows(source, target)
    await migrate(pooled_url, tmp_path)
    assert list(tmp_path.glob("hearthkeeper-schema-0001-*.db"))
    code, output = await finished(discord, tmp_path, "doctor", "--offline", database_url=typed(pooled_url))
    assert code == 0 and "every ledger replays" in output, output


@needs_pgbouncer
async def test_no_prepared_statement_is_left_on_a_pooled_connection(pooled_url):
    engine = make_engine(pooled_url)
    try:
        for _ in range(10):
            async with engine.begin() as connection:
                names = await connection.exec_driver_sql("SELECT name FROM pg_prepared_statements")
                assert names.all() == []
    finally:
        await engine.dispose()


@pytest.fixture
def certificate(tmp_path):
    """Self-signed, for the address 127.0.0.1 and no name."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.crt"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "tls.crt"


def with_system_roots(url, more=""):
    return parse_url(f"{typed(url)}?sslrootcert=system{more}")


@needs_pgbouncer
async def test_sslrootcert_system_checks_the_issuer_and_the_host(postgres, certificate, monkeypatch):
    tls = "client_tls_sslmode = require\nclient_tls_cert_file = tls.crt\nclient_tls_key_file = tls.key\n"
    with postgres.pgbouncer(tls, [certificate, certificate.with_suffix(".key")]) as port:
        url = postgres.new_database().set(port=port)
        with pytest.raises(StorageError, match="certificate verify failed"):
            await migrate(with_system_roots(url))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))  # OpenSSL's way to name the system's store
        await migrate(with_system_roots(url))
        await migrate(with_system_roots(url, "&sslmode=verify-full&application_name=keeper"))
        with pytest.raises(StorageError, match="not valid for 'localhost'"):
            await migrate(with_system_roots(url.set(host="localhost")))


@needs_pgbouncer
async def test_sslrootcert_system_still_presents_a_client_certificate(postgres, certificate, monkeypatch):
    key = certificate.with_suffix(".key")
    tls = "client_tls_sslmode = verify-ca\nclient_tls_ca_file = tls.crt\n"
    tls += "client_tls_cert_file = tls.crt\nclient_tls_key_file = tls.key\n"
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with postgres.pgbouncer(tls, [certificate, key]) as port:
        url = postgres.new_database().set(port=port)
        await migrate(with_system_roots(url, f"&sslcert={certificate}&sslkey={key}"))
        with pytest.raises(StorageError):
            await migrate(with_system_roots(url))
        with pytest.raises(StorageError, match="sslcert"):
            await migrate(with_system_roots(url, "&sslcert=missing.crt"))


async def test_sslrootcert_system_never_falls_back_to_plain_text(postgres):
    with pytest.raises(StorageError, match="rejected SSL"):
        await migrate(with_system_roots(postgres.new_database()))


@pytest.mark.parametrize("mode", ["disable", "prefer", "require", "verify-ca"])
def test_sslrootcert_system_refuses_a_weaker_mode(mode):
    with pytest.raises(StorageError, match="verify-full"):
        parse_url(f"postgresql://me@127.0.0.1/x?sslrootcert=system&sslmode={mode}")
