"""The command line. Each module here adds its own commands."""

import argparse
import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version

from bridge.store.database import StoreError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="snl-bridge",
        description="Runs Mario SNL and Level Up! on a board in Second Life or OpenSimulator.",
    )
    parser.add_argument("--version", action="version", version=version("snl-bridge"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "register"):
            module.register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A Windows console may lack the letters of a player's name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    args = _parser().parse_args(arguments)
    try:
        return int(args.run(args))
    except BrokenPipeError:
        return 1
    except (StoreError, OSError) as error:
        print(f"snl-bridge: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
