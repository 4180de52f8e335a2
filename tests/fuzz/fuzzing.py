"""What the fuzz tests share. `python -m trials fuzz` sets the two variables."""

import os
import signal
from contextlib import contextmanager

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st

TIMES = int(os.environ.get("SNL_FUZZ_TIMES", "1"))
SEED = int(os.environ.get("SNL_FUZZ_SEED", "0"))
HANG_SECONDS = 10

AWKWARD = [
    *("", " ", "0", "1", "-1", "2", "100", "101", "2147483648", "9" * 30, "9" * 5000),
    *("1e999", "nan", "inf", "1.5", "0x10", "1_0", "²", "٣", "true", "[]", "{}", "{0}", "{name}"),
    *("%", "%00", "%ff", "%0A", "%s", "|", ",", ";", ":", "#", "#1", "#b1", '"', "'", "\\", "\n"),
    *("\0", "\u2028", "\ufeff", "\u202e", "İß", "🦊" * 70, "é" * 300, "<b>", "@everyone"),
]
texts = st.sampled_from(AWKWARD) | st.text(max_size=12)


def fuzz(examples):
    many = settings(
        max_examples=examples * TIMES,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(SEED)(many(test))


class Hang(BaseException):
    """No `except Exception` swallows it."""


@contextmanager
def no_hang():
    """Counts this process's own work, so a busy machine can't set it off."""

    def hung(*_):
        raise Hang

    before = signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
