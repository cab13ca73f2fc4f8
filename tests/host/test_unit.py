"""The systemd unit. No test starts it, but its check before a start runs on the stand-in."""

import configparser
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hearthkeeper.host.discord_checks import SPARE_LOGINS
from tests.standin.process import ROOT, launched

TEXT = (ROOT / "deploy/hearthkeeper.service").read_text()
UNIT = configparser.ConfigParser()
UNIT.read_string(TEXT)


def test_it_never_gives_up_and_one_shard_never_runs_low_on_logins():
    assert UNIT["Unit"]["StartLimitIntervalSec"] == "0"
    assert UNIT["Service"]["Restart"] == "always"
    assert 24 * 3600 / UNIT["Service"].getint("RestartSec") < 1000 - SPARE_LOGINS


@pytest.mark.parametrize(("logins_left", "starts"), [(SPARE_LOGINS + 16, True), (SPARE_LOGINS + 15, False)])
async def test_a_start_is_put_off_unless_every_shard_can_log_in(discord, tmp_path, logins_left, starts):
    discord.logins_left = logins_left
    _, module = UNIT["Service"]["ExecStartPre"].split(" -m ")
    async with launched(discord, tmp_path, module=module, fresh=True, shard_count=16, shard_ids=[3]) as check:
        code = await check.wait()
        output = check.output()
    if starts:
        assert (code, output) == (0, "")
    else:
        assert code == 1 and "115 more logins for the next 2.0 hours" in output and output.count("\n") == 1


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_mistake(tmp_path):
    path = tmp_path / "hearthkeeper.service"
    path.write_text(TEXT.replace("/opt/hearthkeeper/bin", str(Path(sys.executable).parent)))
    verdict = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    # It also reports on the machine's own units.
    assert verdict.returncode == 0 and "hearthkeeper" not in verdict.stdout + verdict.stderr, verdict
