import gc
import logging
from random import Random
from types import SimpleNamespace

import pytest
from aiohttp import web_app

from bridge.games import registry
from bridge.tables import dice
from tests.desk import open_desk


def pytest_collection_finish():
    """Spare the garbage collector the modules, which stay to the end."""
    gc.freeze()


def pytest_runtest_logfinish():
    """aiohttp caches its last thousand routes, and with them each test's bridge and region."""
    if cache := getattr(web_app, "_cached_build_middleware", None):
        cache.cache_clear()


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """A test rolls the same dice in every run, in its later games too."""
    chance = Random(request.node.nodeid)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(dice, "secrets", seeded)


@pytest.fixture
async def desk():
    async with open_desk() as opened:
        yield opened


@pytest.fixture
def register():
    """`registry.register`, for the length of one test."""
    before = set(registry.GAMES)
    yield registry.register
    for key in registry.GAMES.keys() - before:
        del registry.GAMES[key]


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A crash inside a command becomes an apology and a log line, so any such line fails a test.

    A test that causes one on purpose names it: `@pytest.mark.logs_error("part of the line")`.
    """
    errors, root = _Errors(), logging.getLogger()
    root.addHandler(errors)
    try:
        result = yield
    finally:
        root.removeHandler(errors)
    expected = [text for mark in item.iter_markers("logs_error") for text in mark.args]
    if unexpected := [line for line in errors.lines if not any(t in line for t in expected)]:
        pytest.fail(f"An error was logged:\n{unexpected[0]}", pytrace=False)
    return result


@pytest.fixture(params=registry.GAMES)
def game(request):
    return request.param
