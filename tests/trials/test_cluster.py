import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bridge.cli import _parser
from trials import cluster
from trials.process import ROOT

UNITS = sorted((ROOT / "deploy").glob("*.service"))


@pytest.mark.postgres
@pytest.mark.nginx
async def test_games_go_on_with_one_writer_when_a_bridge_dies(tmp_path):
    said = []
    async with cluster.running(tmp_path) as running:
        plan = cluster.PLAN._replace(lengths=(8,), think_seconds=0.03)
        await cluster.prove(running, tables=2, rounds=2, seed=1, say=said.append, plan=plan)
    assert "stored once" in said[-1]


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.name)
def test_a_unit_starts_a_command_that_there_is(unit):
    line = re.search(r"ExecStart=\S+ (.*)", unit.read_text().replace("\\\n", " "))[1]
    args = _parser().parse_args(line.replace("%i", "8081").split())
    assert (args.port, args.host, args.behind_proxy) == (8081, "127.0.0.1", True)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="this machine has no systemd")
@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.name)
def test_systemd_accepts_a_unit(unit, tmp_path):
    copy = tmp_path / unit.name
    program = str(Path(sys.executable).resolve())
    copy.write_text(unit.read_text().replace("/opt/snl-bridge/bin/snl-bridge", program))
    done = subprocess.run(["systemd-analyze", "verify", copy], capture_output=True, text=True)
    assert done.returncode == 0
    assert "snl-bridge" not in done.stderr
