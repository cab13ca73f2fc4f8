"""A throwaway PostgreSQL server on loopback, and a PgBouncer to put in front of it."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from hearthkeeper.bot.storage.urls import parse_url

PASSWORD = "p4ss-w0rd-of-the-test-db"

# Two server connections, handed out in turn, so that a client seldom gets the same one twice running.
_PGBOUNCER_SETTINGS = """
[databases]
* = host=127.0.0.1 port={server_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


def find_programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def typed(url):
    return url.render_as_string(hide_password=False)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self, programs):
        self.programs = programs
        self.names = itertools.count()
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it won't run as root

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hearthkeeper-pg-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = _free_port()
        self._run(
            "initdb", "-D", "data", "-U", "keeper", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        subprocess.run(
            [self.programs / program, *arguments],
            cwd=self.folder,
            user=self.user,
            check=True,
            capture_output=True,
        )

    def start(self):
        # fsync guards against a crash of the machine. The tests kill only the bot.
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "fast")

    def new_database(self):
        name = f"test{next(self.names)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "keeper", name)
        return parse_url(f"postgresql://keeper:{PASSWORD}@127.0.0.1:{self.port}/{name}")

    @contextmanager
    def pgbouncer(self, settings="", files=()):
        """The port of a PgBouncer in transaction mode. `files` are copied to where `settings` finds them."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        port = _free_port()
        ours = _PGBOUNCER_SETTINGS.format(server_port=self.port, port=port)
        (folder / "pgbouncer.ini").write_text(ours + settings)
        (folder / "users.txt").write_text(f'"keeper" "{PASSWORD}"\n')
        for file in files:
            shutil.copy(file, folder)
        if self.user:
            for path in (folder, *folder.iterdir()):
                shutil.chown(path, self.user)
        with (folder / "log").open("w") as log:
            command = [find_pgbouncer(), "pgbouncer.ini"]
            process = subprocess.Popen(command, cwd=folder, user=self.user, stderr=log)
        try:
            deadline = time.monotonic() + 20
            while not _listens(port):
                assert process.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.01)
            yield port
        finally:
            process.kill()
            process.wait()
