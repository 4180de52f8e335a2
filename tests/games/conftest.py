import pytest

from bridge.games import registry


@pytest.fixture
def register():
    """`registry.register`, for the length of one test."""
    before = set(registry.GAMES)
    yield registry.register
    for key in registry.GAMES.keys() - before:
        del registry.GAMES[key]
