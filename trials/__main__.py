"""`python -m trials NAME`. Each module here that has `register(commands)` adds its own trial."""

import argparse
import importlib
import pkgutil
import signal
import sys
from collections.abc import Sequence

import trials
from bridge.store.database import StoreError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m trials", description="Tries the bridge under faults and load, on loopback."
    )
    commands = parser.add_subparsers(metavar="TRIAL", required=True)
    for found in pkgutil.iter_modules(trials.__path__):
        module = importlib.import_module(f"trials.{found.name}")
        if hasattr(module, "register"):
            module.register(commands)
    args = parser.parse_args(arguments)
    # As Ctrl-C, so that the servers which a trial has started are stopped too.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        return int(args.run(args))
    except (trials.Failed, StoreError, OSError) as error:
        print(f"FAILED: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
