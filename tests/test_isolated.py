import os
import time
from functools import partial

import psutil
import pytest

from bridge import isolated


def run(*call, seconds=60):
    return isolated.run(partial(*call), seconds=seconds, megabytes=100)


def test_the_answer_comes_from_a_process_that_has_ended():
    pid = run(os.getpid)
    assert pid != os.getpid() and not psutil.pid_exists(pid)


def test_printing_does_not_spoil_the_answer():
    assert run(print, "hello") is None


def test_an_error_is_raised_as_itself():
    with pytest.raises(ValueError, match="invalid literal"):
        run(int, "x")


@pytest.mark.parametrize(
    ("call", "seconds", "why"),
    [
        ((time.sleep, 600), 0.2, "took over 0.2 seconds"),
        ((exec, "held = b'x' * 200_000_000; import time; time.sleep(600)"), 60, "over 100 MB"),
        ((os._exit, 3), 60, "ended without an answer"),
    ],
)
def test_a_process_is_stopped_at_its_limits(call, seconds, why):
    with pytest.raises(isolated.Stopped, match=why):
        run(*call, seconds=seconds)
