"""Collecting garbage without holding up the tables.

A full collection visits every table, and nobody is answered meanwhile. Play leaves no lasting
cycles, so only new objects are collected often, and the old ones only once memory has piled up.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

YOUNG_SECONDS = 0.1
YOUNG_ROUNDS = 600
"""Between two looks at memory."""
TABLE_BLOCKS = 1000
"""About how many allocations a table with a held poll keeps."""


async def collect(tables: Callable[[], int]) -> None:
    """Take the place of Python's own collector, until cancelled."""
    gc.freeze()
    gc.disable()
    empty = needed = sys.getallocatedblocks()
    try:
        while True:
            for _ in range(YOUNG_ROUNDS):
                await asyncio.sleep(YOUNG_SECONDS)
                gc.collect(1)
            if sys.getallocatedblocks() > 2 * max(needed, empty + TABLE_BLOCKS * tables()):
                gc.collect()
                needed = sys.getallocatedblocks()
    finally:
        gc.enable()
        gc.unfreeze()


def untie(transport: asyncio.Transport) -> None:
    """Before Python 3.12 a closed transport may still refer to itself, and so is never freed."""
    getattr(transport, "__dict__", {}).pop("_read_ready_cb", None)
