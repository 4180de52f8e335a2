import re

import pytest

from trials import bench
from trials.speed.stand import Bench, Sizes

TINY = Sizes(
    seconds=0.1,
    rounds=1,
    clients=2,
    busy_tables=4,
    live_tables=4,
    roll_every=0.1,
    warm_commands=1,
    few_tables=2,
    viewers=2,
    frames=1,
)


MEASURED = {
    "fresh": ["new connection", "a poll after each"],
    "kept": ["kept"],
    "live": ["4 live tables", "memory a table"],
    "growth": ["20 tables", "start-up"],
    "viewers": ["2 viewers"],
    "picture": ["snapshot"],
}


def figure(cell):
    """The last number in a cell, and the most that rounding may have changed it by."""
    number = re.findall(r"-?\d[\d,.]*", cell)[-1].replace(",", "")
    return float(number), 0.5 / 10 ** len(number.partition(".")[2])


@pytest.mark.parametrize("name", bench.MEASURES)
async def test_a_tiny_run_gives_figures_that_agree(name, tmp_path):
    report = await bench.report(Bench(TINY, tmp_path), [name])
    rows = [line.split("|")[1:5] for line in report.splitlines() if line.startswith("|")][2:]
    for (measure, ours, beside, ratio), about in zip(rows, MEASURED[name], strict=True):
        assert about in measure
        value, slack = figure(ours)
        assert value > 0 or "memory" in measure  # four tables' memory is lost in the noise
        if ratio.strip():
            (other, others_slack), (given, rounding) = figure(beside), figure(ratio)
            assert (value - slack) / (other + others_slack) <= given + rounding
            assert (value + slack) / (other - others_slack) >= given - rounding
