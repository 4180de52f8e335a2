from contextlib import AsyncExitStack

import pytest

from bridge.cli.common import can_run_lsl

# The region cannot even be imported where lummao has no wheel.
collect_ignore_glob = [] if can_run_lsl() else ["test_*.py"]


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "lsl":
            item.add_marker(pytest.mark.lsl)


@pytest.fixture(params=["sl", "opensim"])
async def venue(request):
    """Opens a rig with one paired board, in each flavour."""
    from bridge.rehearsal.rig import WHOLE_KIT, rehearse
    from bridge.tables.settings import Settings
    from tests.lsl.venue import Venue

    async with AsyncExitStack() as stack:

        async def open_venue(prims=32, rating="MATURE", inventory=None, whole=False, **settings):
            inventory = WHOLE_KIT if whole else inventory
            rehearsal = rehearse(Settings(**settings), flavour=request.param, rating=rating)
            rig = await stack.enter_async_context(rehearsal)
            opened = Venue(rig, await rig.add_board(prims, inventory=inventory))
            opened.table.next.choose_seed("test")
            return opened

        yield open_venue
