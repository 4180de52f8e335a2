import random
from types import SimpleNamespace

import pytest

from bridge.tables import dice
from bridge.web.play import practice
from tests.web.play.tabs import Tab


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr(dice, "secrets", SimpleNamespace(token_hex=lambda size: "a1" * size))
    monkeypatch.setattr(practice, "SystemRandom", lambda: random.Random(1))


@pytest.fixture
async def tab():
    """Makes tabs, each in a browser of its own, and closes them."""
    made = []

    def make():
        made.append(Tab())
        return made[-1]

    yield make
    for each in made:
        await each.web.close()
