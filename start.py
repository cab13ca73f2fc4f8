"""Run Hearthkeeper from this checkout with nothing but Python.

    python3 start.py demo          try it in a browser
    python3 start.py test          run the tests
    python3 start.py run           and any other `hearthkeeper` command

It installs what the command needs into .venv (or $HEARTHKEEPER_VENV), and again when pyproject.toml changes.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("HEARTHKEEPER_VENV") or ROOT / ".venv")
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def install(extra: str) -> None:
    stamp = VENV / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Hearthkeeper into {VENV}. This happens once.", flush=True)
    make = (sys.executable, "-m", "venv", str(VENV))
    # Debian's Python can't put pip into a new environment, but its own pip can install there.
    if not (Path(PYTHON).exists() or succeeds(*make) or succeeds(*make, "--without-pip")):
        sys.exit(f"Can't create {VENV}. Check that its folder is writable.")
    pip = [PYTHON, "-m", "pip"]
    if not succeeds(*pip, "--version"):
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    if subprocess.call(
        [*pip, "install", "--quiet", "--disable-pip-version-check", "--editable", f"{ROOT}[{extra}]"]
    ):
        sys.exit(
            "The install failed; see above. If pip is missing, "
            "on Debian or Ubuntu install python3-venv and delete .venv."
        )
    stamp.write_text(wanted)


def wait_for(command: "list[str]") -> int:
    """Ctrl-C reaches the child too, which then finishes its work. `subprocess.call` would kill it instead."""
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Hearthkeeper needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("dev")
        os.chdir(ROOT)
        # The tests start many processes, and without bytecode each would compile the source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses=4", "--dist=worksteal"]
        command += arguments[1:]
    else:
        install("postgres")
        command = [PYTHON, "-m", "hearthkeeper", *(arguments or ["--help"])]
    if os.name == "nt":
        sys.exit(wait_for(command))
    os.execv(PYTHON, command)  # so that signals reach the bot itself


if __name__ == "__main__":
    main(sys.argv[1:])
