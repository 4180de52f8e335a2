"""`scenario`: play scenario files."""

from __future__ import annotations

import argparse
import asyncio
import json
import sys
from pathlib import Path

from bridge.cli.common import NO_LSL, can_run_lsl
from bridge.games.game import Faults

UNMET, UNREADABLE = 1, 2


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("scenario", help="play scenario files and check what they expect")
    parser.add_argument("--region", action="store_true", help="through the real LSL and HTTP")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    if args.region and not can_run_lsl():
        print(NO_LSL, file=sys.stderr)
        return UNREADABLE
    return max(_play(path, args.region) for path in args.files)


def _play(path: Path, region: bool) -> int:
    from bridge.scenario import direct, file

    try:
        scenario = file.read(path)
        if region:
            from bridge.rehearsal import scenario as in_region

            staging = asyncio.run(in_region.play(scenario))
        else:
            staging = direct.play(scenario)
    except (Faults, OSError) as error:
        for line in str(error).splitlines():
            print(f"{path}: {line}", file=sys.stderr)
        return UNREADABLE
    print(json.dumps(staging.outcome()))
    unmet = staging.unmet()
    for line in unmet:
        print(f"{path}: {line}", file=sys.stderr)
    return UNMET if unmet else 0
