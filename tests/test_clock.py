from types import SimpleNamespace

import pytest

from bridge import clock


def test_time_goes_on_when_the_clock_is_set_back_and_meets_it_again(monkeypatch):
    wall, ticks = 1_800_000_000.0, 50.0
    source = SimpleNamespace(time=lambda: wall, monotonic=lambda: ticks)
    monkeypatch.setattr(clock, "time", source)
    steady, began = clock.Clock(), wall
    assert steady.now() == wall
    wall, ticks = wall - 3600 + 30, ticks + 30
    assert steady.now() - began == pytest.approx(30, abs=1)
    wall, ticks = wall + 3 * 86400, ticks + 3 * 86400
    assert steady.now() == wall
