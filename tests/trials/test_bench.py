import re

import pytest

from trials import Failed, bench
from trials.process import ROOT
from trials.speed import stored, waits
from trials.speed.checkout import Checkout
from trials.speed.stand import Bench, Sizes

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
    "cost": ["confirmation", "release 1's scripts", "HUDs"],
    "fresh": ["new connection", "release 1's scripts"],
    "kept": ["kept"],
    "live": ["longest stall", "p99", "slowest", "memory a table"],
    "stored": ["on disk", "replay"],
    "limit": ["Most live tables"],
    "growth": ["20 tables", "start-up"],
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
    report = await bench.report(Bench(TINY, tmp_path, other=other), [name])
    rows = [line.split("|")[1:5] for line in report.splitlines() if line.startswith("|")][2:]
    for (measure, ours, beside, ratio), about in zip(rows, MEASURED[name], strict=True):
        assert about in measure
        value, slack = figure(ours)
        assert value > 0 or "memory" in measure  # four tables' memory is lost in the noise
        if ratio.strip():
            (other, others_slack), (given, rounding) = figure(beside), figure(ratio)
            assert (value - slack) / (other + others_slack) <= given + rounding
            assert (value + slack) / (other - others_slack) >= given - rounding


def test_a_folder_that_holds_no_bridge_is_not_measured_as_another_checkout(tmp_path):
    with pytest.raises(Failed, match="not a checkout"):
        Checkout.read("empty", tmp_path)
