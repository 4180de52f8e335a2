import os

import pytest

from tests.opensim.harness import OpenSim


@pytest.fixture
async def opensim(tmp_path):
    """A fresh real region. Its console's output is left in the test's folder as console.txt."""
    if not (installed := os.environ.get("OPENSIM_DIR")):
        pytest.skip("OPENSIM_DIR does not name an installed OpenSimulator")
    async with OpenSim(installed, tmp_path) as region:
        yield region
