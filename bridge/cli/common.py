"""Arguments that several commands share."""

import argparse
import os
from pathlib import Path


def add_store_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=Path("snl-data"),
        metavar="DIR",
        help="the folder for the bridge's SQLite database (default: snl-data)",
    )
    parser.add_argument(
        "--database",
        default=os.environ.get("SNL_DATABASE"),
        metavar="URL",
        help="postgresql://... or sqlite:///FILE, instead of --data (default: $SNL_DATABASE)",
    )


def store_url(args: argparse.Namespace) -> str:
    return str(args.database or args.data / "bridge.sqlite3")
