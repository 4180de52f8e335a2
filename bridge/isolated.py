"""Run one function in a short-lived process, so that a stranger's file can't exhaust the bridge.

Not `multiprocessing`, which would run the main module of whoever embeds the bridge again.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from tempfile import TemporaryFile
from typing import TypeVar

import psutil

_LOOK_EVERY = 0.02
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)

Result = TypeVar("Result")


class Stopped(Exception):
    """The process gave no answer. The message says why, as in "took over 10 seconds"."""


def run(
    call: Callable[[], Result], *, seconds: float, megabytes: int, yielding: bool = False
) -> Result:
    """What `call` returns or raises; all three must pickle. Blocks. Raises Stopped and OSError.

    The limits include Python's own start and imports. If `yielding`, the bridge goes first
    where they share a processor.
    """
    with TemporaryFile() as question, TemporaryFile() as answer:
        pickle.dump(call, question)
        question.seek(0)
        with subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(seconds)],
            stdin=question,
            stdout=answer,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        ) as process:
            try:
                if yielding:
                    with suppress(psutil.Error):
                        psutil.Process(process.pid).nice(_LOW_PRIORITY)
                _watch(process, seconds, megabytes)
            finally:
                process.kill()
        if process.returncode:
            raise Stopped("ended without an answer")
        answer.seek(0)
        outcome: Result | Exception = pickle.load(answer)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _watch(process: subprocess.Popen[bytes], seconds: float, megabytes: int) -> None:
    """Wait for its end. Memory is watched, since Windows and macOS enforce no `setrlimit`."""
    deadline = time.monotonic() + seconds
    while process.poll() is None:
        if time.monotonic() > deadline:
            raise Stopped(f"took over {seconds:g} seconds")
        with suppress(psutil.Error):
            started = psutil.Process(process.pid)
            # On Windows, a virtual environment's Python starts the real one as its child.
            # Looking for one reads every process, which took a tenth of the bridge's time.
            family = [started, *(started.children() if psutil.WINDOWS else ())]
            if sum(member.memory_info().rss for member in family) > megabytes * 2**20:
                raise Stopped(f"needed over {megabytes} MB of memory")
        time.sleep(_LOOK_EVERY)


def _answer(seconds: float) -> None:
    faulthandler.dump_traceback_later(seconds + 1, exit=True)  # in case the bridge has been killed
    with redirect_stdout(sys.stderr):
        try:
            outcome = pickle.load(sys.stdin.buffer)()
        except Exception as error:
            outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _answer(float(sys.argv[1]))
