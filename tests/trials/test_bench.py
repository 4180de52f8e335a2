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


@pytest.mark.parametrize("name", bench.MEASURES)
async def test_a_tiny_run_gives_figures(name, tmp_path):
    report = await bench.report(Bench(TINY, tmp_path), [name])
    rows = [line.split("|")[1:-1] for line in report.splitlines() if line.startswith("|")][2:]
    assert rows
    for row in rows:
        assert len(row) == 6
        assert any(letter.isdigit() for letter in row[1])
