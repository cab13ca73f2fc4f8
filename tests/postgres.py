"""A throwaway PostgreSQL server on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from hearthkeeper.bot.storage.urls import parse_url

PASSWORD = "p4ss-w0rd-of-the-test-db"


def find_programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


def typed(url):
    return url.render_as_string(hide_password=False)


class Postgres:
    def __init__(self, programs):
        self.programs, self.names = programs, itertools.count()
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it won't run as root

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hearthkeeper-pg-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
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
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "fast")

    def new_database(self):
        name = f"test{next(self.names)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "keeper", name)
        return parse_url(f"postgresql://keeper:{PASSWORD}@127.0.0.1:{self.port}/{name}")
