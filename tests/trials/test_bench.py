import re
import shutil
from unittest.mock import AsyncMock

import pytest

from bridge.inworld.layout import SHEET
from bridge.store.connect import open_database
from trials import Failed, bench
from trials.process import ROOT
from trials.speed import stored, waits
from trials.speed.stand import Bench, Checkout, Sizes

TINY = Sizes(
    seconds=0.1,
    rounds=1,
    clients=2,
    busy_tables=4,
    live_tables=4,
    live_seconds=0.2,
    roll_every=0.1,
    warm_commands=1,
    more_tables=1,
    most_tables=5,
    few_tables=2,
    games=1,
    viewers=2,
    frames=1,
)


MEASURED = {
    "cost": ["confirmation", "HUDs", "bare handler"],
    "fresh": ["new connection"],
    "kept": ["kept"],
    "live": ["longest stall", "p99", "slowest", "memory a table"],
    "stored": ["on disk", "replay"],
    "limit": ["Most live tables"],
    "growth": ["20 tables", "start-up"],
    "season": ["season's page", "hall of fame"],
    "viewers": ["2 viewers"],
    "picture": ["snapshot"],
}


def figure(cell):
    """The last number in a cell, and the most that rounding may have changed it by."""
    number = re.findall(r"-?\d[\d,.]*", cell)[-1].replace(",", "")
    return float(number), 0.5 / 10 ** len(number.partition(".")[2])


@pytest.mark.parametrize("name", bench.MEASURES)
async def test_a_tiny_run_gives_figures_that_agree(name, tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "GAMES", [("Mario SNL", "snl", 2)])
    monkeypatch.setattr(waits, "PROMPT_MS", 60_000)
    other = Checkout.read("another", ROOT) if name == "stored" else None
    stand = Bench(TINY, tmp_path, other=other)
    measured = await bench.MEASURES[name](stand)
    # A few tables' memory is lost in the noise, and one game fits in an empty database's pages.
    assert all(row.figure > 0 for row in measured if not re.search("memory|on disk", row.measure))
    monkeypatch.setitem(bench.MEASURES, name, AsyncMock(return_value=measured))
    report = await bench.report(stand, [name])
    rows = [line.split("|")[1:5] for line in report.splitlines() if line.startswith("|")][2:]
    for (measure, ours, beside, ratio), about in zip(rows, MEASURED[name], strict=True):
        assert about in measure
        value, slack = figure(ours)
        if ratio.strip():
            (other, others_slack), (given, rounding) = figure(beside), figure(ratio)
            assert value - slack <= (given + rounding) * (other + others_slack)
            assert value + slack >= (given - rounding) * (other - others_slack)


def test_a_folder_that_holds_no_bridge_is_not_measured_as_another_checkout(tmp_path):
    with pytest.raises(Failed, match="not a checkout"):
        Checkout.read("empty", tmp_path)


async def test_a_checkouts_boards_hold_the_sheet_that_it_knows(tmp_path):
    for package in ("bridge", "board_art"):
        shutil.copytree(ROOT / package, tmp_path / package)
    layout = tmp_path / "bridge/inworld/layout.py"
    layout.write_text(layout.read_text("utf-8").replace(SHEET, "snl_sheet9"), "utf-8")
    bench = Bench(TINY, tmp_path)
    async with bench.stand(1, Checkout.read("another", tmp_path)) as stand:
        assert stand.boards[0].textures == "snl_sheet9"
    with pytest.raises(Failed, match="does not know the sheet"):
        async with bench.stand(1, bench.ours._replace(sheet="snl_sheet9")):
            pass


async def test_another_checkouts_database_is_packed_by_its_own_code(tmp_path):
    database = shutil.copy(ROOT / "tests/released/2/bridge.sqlite3", tmp_path)
    (tmp_path / "bridge.py").write_text("raise SystemExit(1)")
    with pytest.raises(Failed, match="could not pack"):
        await stored.pack(database, tmp_path)


async def test_a_games_size_on_disk_falls_with_packing(tmp_path):
    database = shutil.copy(ROOT / "tests/released/1/bridge.sqlite3", tmp_path)
    before = stored.bytes_a_game(database, tmp_path / "before")
    await (await open_database(database)).close()
    await stored.pack(database, ROOT)
    after = stored.bytes_a_game(database, tmp_path / "after")
    assert 100_000 < before < 150_000  # Its four games have 391 kB of JSON.
    assert 10_000 < after < before / 4  # Two of them have not ended.
