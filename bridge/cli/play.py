"""`play`: a practice table in the browser, with no grid and no set-up."""

from __future__ import annotations

import argparse
import asyncio
import threading
import webbrowser

from bridge.cli import common
from bridge.cli.serve import add_address_arguments, stop_signal
from bridge.games.registry import DEFAULT, GAMES


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("play", help="play against bots in your browser; nothing is kept")
    parser.add_argument("--game", choices=GAMES, default=DEFAULT)
    add_address_arguments(parser, port=0)
    parser.add_argument("--no-browser", action="store_true", help="only print the link")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    asyncio.run(_play(args))
    return 0


async def _play(args: argparse.Namespace) -> None:
    from bridge.tables.venue import create_venue
    from bridge.web.context import Config
    from bridge.web.play import practice_link
    from bridge.web.server import serving

    stop, attended = stop_signal(), common.is_attended()
    async with serving(host=args.host, port=args.port, config=Config(args.public_url)) as server:
        bridge = server.bridge
        venue = await create_venue(bridge.db, "Game night", bridge.clock.now())

        async def offer() -> None:
            link = server.url + await practice_link(bridge, venue, args.game)
            print(f"Your table for {GAMES[args.game].title} is at this link:\n\n  {link}\n")
            if attended and not args.no_browser:
                # Some browsers keep their caller waiting until they close.
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        async def offer_more() -> None:
            if attended:
                print("For another table, press Enter.")
                async for _ in common.typed_lines():
                    await offer()

        await offer()
        print("Nothing is kept. To stop, press Ctrl+C.")
        async with asyncio.TaskGroup() as tasks:
            offering = tasks.create_task(offer_more())
            await stop.wait()
            offering.cancel()
