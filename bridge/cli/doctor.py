"""`doctor`: why a board and its bridge don't get through to each other."""

from __future__ import annotations

import argparse
import asyncio
import textwrap
from typing import TYPE_CHECKING

from bridge.cli.common import add_store_arguments, store_url
from bridge.cli.host import address, has_data
from bridge.clock import Clock
from bridge.store import venues
from bridge.store.connect import open_database

if TYPE_CHECKING:
    from bridge.doctor import Checkup, Finding


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("doctor", help="explain why a board does not connect")
    parser.add_argument(
        "--url", type=address, metavar="ADDRESS", help="the bridge's address, to try it"
    )
    add_store_arguments(parser)
    parser.set_defaults(run=lambda args: asyncio.run(_run(args)))


async def _run(args: argparse.Namespace) -> int:
    from bridge import doctor

    reports: list[tuple[str, list[Finding]]] = []
    checked = await _venues(store_url(args)) if has_data(args) else []
    boards = [(venue, board) for venue, checkups in checked for board in checkups]
    if args.url:
        findings = await doctor.probe(args.url)
        # A private address is good enough if a board is getting through on it.
        working = {board.info.address for _, board in boards if board.state == "connected"}
        if not (args.url in working and doctor.is_private(args.url)):
            findings += doctor.check_address(args.url)
        reports.append((f"The address {args.url}", findings))
    for venue, board in boards:
        quiet = doctor.spell_time(Clock().now() - board.heard)
        subject = f"{venue.name}: {board.name}, last heard {quiet} ago"
        if board.snapshot.founder:  # So that a login link can be sent to the right avatar.
            profile = f"secondlife:///app/agent/{board.snapshot.owner}/about"
            subject += "\n" + _indent(f"It made the venue {venue.id}, for {profile}")
        reports.append((subject, board.findings))
    if checked and not boards:
        reports.append(("Boards", [doctor.never_called(args.url or "")]))
    for subject, findings in reports:
        verdict = "PROBLEM" if any(found.is_fault for found in findings) else "OK"
        print(f"{verdict:8}{subject}")
        for problem, cure in findings:
            print(_indent(problem), _indent(f"What to do: {cure}"), sep="\n")
    if not args.url:
        print("No address was tried. To try one, add --url ADDRESS.")
    if not checked:
        print("No boards were checked, as no venue was found here. Run this in the folder where")
        print("snl-bridge serve runs, with the same --data or --database.")
    return int(not reports or any(found.is_fault for _, each in reports for found in each))


async def _venues(url: str) -> list[tuple[venues.VenueRow, list[Checkup]]]:
    from bridge.doctor import check_boards
    from bridge.tables.settings import Settings

    db, now = await open_database(url), Clock().now()
    try:
        return [
            (
                row,
                await check_boards(db, row.id, Settings.model_validate_json(row.settings), now),
            )
            for row in await venues.every(db)
        ]
    finally:
        await db.close()


def _indent(text: str) -> str:
    lines = textwrap.wrap(text, 80, break_long_words=False, break_on_hyphens=False)
    return "\n".join(" " * 8 + line for line in lines)
