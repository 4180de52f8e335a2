"""One throw-away PostgreSQL for each test process. If it is not installed, tests fail."""

import atexit
import itertools
from functools import cache

from trials.scratch_postgres import ScratchPostgres

_numbers = itertools.count()


@cache
def server():
    running = ScratchPostgres(durable=False).__enter__()
    atexit.register(running.__exit__)
    return running


def fresh_url():
    """The address of a new, empty database."""
    return server().create(f"test{next(_numbers)}")
