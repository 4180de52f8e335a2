import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SLOW_TO_STOP = """
import time
try:
    print("serving", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.6)
    print("saved")
"""


@pytest.mark.skipif(os.name == "nt", reason="a console's Ctrl+C can't be sent to one group there")
def test_ctrl_c_lets_the_child_finish_and_prints_no_traceback():
    start = (
        "import run, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"run.call([sys.executable, '-c', {SLOW_TO_STOP!r}])"
    )
    with subprocess.Popen(
        [sys.executable, "-c", start],
        cwd=Path(__file__).parents[1],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as parent:
        assert parent.stdout.readline() == "serving\n"
        os.killpg(parent.pid, signal.SIGINT)
        assert (parent.stdout.read(), parent.wait()) == ("saved\n", 0)
