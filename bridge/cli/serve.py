"""`serve`: the bridge itself."""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import gc
import logging
import signal
from urllib.parse import urlsplit

from bridge.cli.common import add_store_arguments, store_url


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("serve", help="run the bridge")
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this machine only")
    parser.add_argument("--port", type=_port, default=8080, help="default: 8080")
    add_store_arguments(parser)
    parser.add_argument(
        "--public-url", type=_address, default="", metavar="URL", help="the address from outside"
    )
    parser.add_argument(
        "--behind-proxy", action="store_true", help="believe a proxy's X-Forwarded-* headers"
    )
    parser.add_argument(
        "--allow-private-posts",
        action="store_true",
        help="let hosts post to addresses inside this machine's own network",
    )
    parser.set_defaults(run=_run)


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
    asyncio.run(_serve(args))
    return 0


async def _serve(args: argparse.Namespace) -> None:
    from bridge.web.context import Config
    from bridge.web.host import first_invite
    from bridge.web.server import serving

    # A collection stalls every table: keep the young ones short, and the full ones rare.
    gc.freeze()
    gc.set_threshold(500, 5, 300)
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # Windows has only Ctrl+C.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    config = Config(args.public_url, args.behind_proxy, args.allow_private_posts)
    async with serving(store_url(args), host=args.host, port=args.port, config=config) as server:
        print(f"snl-bridge is serving at {server.url}")
        if link := await first_invite(server.bridge, config.public_url or server.url):
            print(f"To set it up, open this link in a browser. It works once:\n\n  {link}\n")
        await stop.wait()
