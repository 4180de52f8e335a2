"""`serve`: the bridge itself."""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import errno
import gc
import logging
import os
import shlex
import signal
import subprocess
import sys
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from bridge.cli import common
from bridge.cli.common import add_store_arguments, store_url
from bridge.cli.host import choose
from bridge.store import addresses, giveaways
from bridge.store.connect import is_postgres, sqlite_path
from bridge.store.database import StoreError
from bridge.text import po
from bridge.text.wording import DEFAULT_THEME, languages, wording

if TYPE_CHECKING:
    from bridge.web.context import Bridge

COLLECT_AFTER = 4000, -1, 400
"""These keep collections short, and full ones rare. With -1 a new object is searched once and not
twice. docs/benchmarks.md has the figures."""


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("serve", help="run the bridge")
    add_address_arguments(parser, port=8080)
    add_store_arguments(parser)
    parser.add_argument(
        "--behind-proxy", action="store_true", help="believe a proxy's X-Forwarded-* headers"
    )
    parser.add_argument(
        "--allow-private-posts",
        action="store_true",
        help="let hosts post to addresses inside this machine's own network",
    )
    parser.set_defaults(run=_run)


def add_address_arguments(parser: argparse.ArgumentParser, *, port: int) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this machine only")
    parser.add_argument("--port", type=_port, default=port, help=f"default: {port or 'a free one'}")
    parser.add_argument(
        "--public-url", type=_address, default="", metavar="URL", help="the address from outside"
    )


def stop_signal() -> asyncio.Event:
    """Set by Ctrl+C and by SIGTERM."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # Windows has only Ctrl+C.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _address(text: str) -> str:
    parts = urlsplit(text)
    if text and not (
        parts.scheme in ("http", "https") and parts.netloc and not parts.path.strip("/")
    ):
        raise argparse.ArgumentTypeError(
            "give it as https://name or http://name:port, with no path"
        )
    return text.rstrip("/")


def _run(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    try:
        asyncio.run(_serve(args))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise OSError(
            f"Port {args.port} is in use. If a bridge is already running, its host's page is at "
            f"http://127.0.0.1:{args.port}/host. If it is another program, close that, or start "
            f"the bridge with another port, such as --port {args.port % 65535 + 1}."
        ) from None
    return 0


async def _serve(args: argparse.Namespace) -> None:
    from bridge.web.context import Config
    from bridge.web.server import serving

    _read_languages()
    stop = stop_signal()
    config = Config(args.public_url, args.behind_proxy, args.allow_private_posts)
    async with serving(store_url(args), host=args.host, port=args.port, config=config) as server:
        gc.freeze()  # The program itself need not be searched for garbage again and again.
        gc.set_threshold(*COLLECT_AFTER)
        print(f"snl-bridge is serving at {server.url}")
        base = config.public_url or server.url
        await _welcome(server.bridge, base, args)
        async with asyncio.TaskGroup() as tasks:
            offering = tasks.create_task(_offer_logins(server.bridge, base))
            await stop.wait()
            offering.cancel()


def _read_languages() -> None:
    """Now, so that no table waits for it later."""
    for own in po.roots()[1:]:
        for fault in po.faults(own):
            print(f"Left out: {fault}")
    for language in languages():
        for theme in (DEFAULT_THEME, *po.themes()):
            wording(language, theme)


async def _welcome(bridge: Bridge, base: str, args: argparse.Namespace) -> None:
    from bridge.web.host import first_invite

    # So that `invite` and `pair` need not guess. A full disk must not keep games from being shown.
    with contextlib.suppress(StoreError):
        served = addresses.Tried(base, "", bridge.clock.now())
        await bridge.db.commit([addresses.note(addresses.SERVED, served)])
    where, flags = _whereabouts(store_url(args))
    print(f"The host's page is at {base}/host")
    print(f"Its data is in {where}")
    if common.is_attended():
        print("For a fresh login link, press Enter. To stop the bridge, press Ctrl+C.")
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    command = join([sys.executable, "-m", "bridge", "invite", *flags])
    print(f"From another window, this prints a login link: {command}")
    if link := await first_invite(bridge, base):
        print(f"\nTo set it up, open this link in a browser. It works once:\n\n  {link}\n")


def _whereabouts(url: str) -> tuple[str, list[str]]:
    """Where the data is, and the flags that lead there. Neither holds a password."""
    if is_postgres(url):
        parts = urlsplit(url)
        where = f"PostgreSQL, at {parts.netloc.rpartition('@')[2]}{parts.path}"
        return where, [] if url == os.environ.get("SNL_DATABASE") else ["--database", "URL"]
    if path := sqlite_path(url):
        return str(path.resolve()), ["--database", str(path.resolve())]
    return "memory only, and is lost when the bridge stops", []


async def _offer_logins(bridge: Bridge, base: str) -> None:
    """Answer Enter, or a venue's name, with a link. Only then, since a log may keep it."""
    from bridge.web.host.logins import first_invite, new_invite

    if not common.is_attended():
        return
    async for line in common.typed_lines():
        try:
            if not await giveaways.not_given(bridge.db):
                await first_invite(bridge, base)
            venue = await choose(bridge.db, line)
            link = await new_invite(bridge.db, venue.id, base, bridge.clock.now())
        except StoreError as error:
            print(error)
        else:
            print(f"This link opens the page of {venue.name}. It works once:\n\n  {link}\n")
