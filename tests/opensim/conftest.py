import os
from pathlib import Path

import pytest


def pytest_ignore_collect(collection_path):
    """The other modules import hippolyzer, which only these tests need."""
    return None if "OPENSIM_DIR" in os.environ else collection_path.name != "test_process.py"


@pytest.fixture
async def opensim(tmp_path):
    """A fresh real region. What its console and each avatar saw is left in the test's folder."""
    from tests.opensim.harness import OpenSim

    async with OpenSim(Path(os.environ["OPENSIM_DIR"]), tmp_path) as region:
        yield region
    assert region.errors == []


@pytest.fixture
async def night(opensim):
    from bridge.web.server import serving
    from tests.opensim.night import Night

    async with serving() as server:
        yield Night(opensim, server, await opensim.add_avatar("Ann Host"))
