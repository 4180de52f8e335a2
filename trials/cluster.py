"""`cluster`: PostgreSQL, two bridges and nginx on loopback, and one bridge killed mid-game."""

from __future__ import annotations

import argparse
import asyncio
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import NamedTuple

from bridge.tables.cache import VENUE_SECONDS
from trials import Failed
from trials.club.audit import audit
from trials.club.crowd import Crowd
from trials.club.forked import ForkedBridge
from trials.club.table import Plan, open_tables
from trials.line import Line, request
from trials.party import Party, seat
from trials.process import ROOT, Process
from trials.scratch_postgres import ScratchPostgres

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


PLAN = Plan(lag_seconds=VENUE_SECONDS + 0.1)


class Proxy(NamedTuple):
    port: int
    folder: Path

    def logs(self) -> str:
        return "".join(path.read_text() for path in self.folder.glob("*.log"))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def configuration(folder: Path, port: int, bridges: Sequence[int]) -> str:
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    ports = iter(bridges)
    for pattern, new, times in (
        (r"server 127\.0\.0\.1:\d+", lambda _: f"server 127.0.0.1:{next(ports)}", len(bridges)),
        (r"listen .*;", lambda _: f"listen 127.0.0.1:{port};", 1),
        (r"ssl_certificate.*;", lambda _: "", 2),
        (r"/var/log/nginx", lambda _: str(folder), 2),
    ):
        site, count = re.subn(pattern, new, site)
        if count != times:
            raise Failed(f"deploy/nginx.conf should match {pattern!r} {times} times, not {count}")
    paths = "".join(f"{name}_temp_path {folder}/{name};\n" for name in _TEMPORARY)
    # Its workers would otherwise give up root, and could not enter the folder.
    user = "user root;" if os.geteuid() == 0 else ""
    return (
        f"{user} daemon off; worker_processes 2; pid {folder}/pid; events {{}}\n"
        f"http {{\naccess_log off;\n{paths}{site}}}\n"
    )


@asynccontextmanager
async def proxying(folder: Path, port: int, bridges: Sequence[int]) -> AsyncIterator[Proxy]:
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        raise Failed("nginx is not installed. On Debian: apt install nginx")
    folder.mkdir()
    (folder / "nginx.conf").write_text(configuration(folder, port, bridges))
    command = [program, "-p", str(folder), "-c", "nginx.conf", "-e", str(folder / "start.log")]
    child, proxy = subprocess.Popen(command, start_new_session=True), Proxy(port, folder)
    try:
        # It writes this file once it has bound its port.
        async with asyncio.timeout(30):
            while not (folder / "pid").exists():
                if child.poll() is not None:
                    raise Failed(f"nginx did not start: {proxy.logs()}")
                await asyncio.sleep(0.02)
        yield proxy
    finally:
        child.terminate()
        await asyncio.to_thread(child.wait)


class Cluster(NamedTuple):
    database: str
    bridges: list[Process]
    proxy: Proxy


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("cluster", help="two bridges behind nginx; one is killed")
    parser.add_argument("--tables", type=int, default=12, help="default: 12")
    parser.add_argument("--rounds", type=int, default=2, help="in each stage (default: 2)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stay", action="store_true", help="then keep serving until Ctrl-C")
    parser.set_defaults(run=lambda args: asyncio.run(_run(args)))


async def _run(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="snl-cluster-") as folder:
        async with running(Path(folder)) as cluster:
            crowd = await prove(cluster, args.tables, args.rounds, args.seed, print)
            if args.stay:
                print(
                    f"A table: http://127.0.0.1:{cluster.proxy.port}/t/{crowd.ledgers[0].table}\n"
                    f"A host's login: {sys.executable} -m bridge invite VENUE "
                    f"--database '{cluster.database}'\n"
                    f"The bridges are processes {' and '.join(str(b.pid) for b in cluster.bridges)}"
                    f", and the logs are in {folder}. Ctrl-C stops and deletes it all.",
                    flush=True,
                )
                stop = asyncio.Event()
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
                await stop.wait()
    return 0


@asynccontextmanager
async def running(folder: Path) -> AsyncIterator[Cluster]:
    async with AsyncExitStack() as stack:
        database, port = stack.enter_context(ScratchPostgres()).url(), free_port()
        options = ("--behind-proxy", "--public-url", f"http://127.0.0.1:{port}")
        bridges: list[Process] = [
            await stack.enter_async_context(
                ForkedBridge(database, folder / f"bridge-{name}.log", *options, port=free_port())
            )
            for name in "ab"
        ]
        proxy = proxying(folder / "nginx", port, [bridge.port for bridge in bridges])
        yield Cluster(database, bridges, await stack.enter_async_context(proxy))


async def prove(
    cluster: Cluster,
    tables: int,
    rounds: int,
    seed: int,
    say: Callable[[str], None],
    plan: Plan = PLAN,
) -> Crowd:
    """Each table begins `rounds` games with one bridge dead, and as many with two writers."""
    database, bridges, proxy = cluster
    crowd = Crowd(await open_tables(proxy, database, tables, seed, plan))
    async with crowd.playing():
        shares = [await _tables_in(bridge) for bridge in bridges]
        if sum(shares) != tables:
            raise Failed(f"{tables} tables are held as {shares}: nginx does not hash on the table")
        say(f"nginx shares {tables} tables between the bridges as {shares[0]} and {shares[1]}.")
        await crowd.goes_on(3)
        victim = bridges[shares.index(max(shares))]
        await victim.stop(signal.SIGKILL)
        await crowd.goes_on(5, rounds)
        say("The busier bridge was killed. Every table went on in the other.")
        await victim.start()
        for _ in range(400):
            await crowd.goes_on()
            if await _tables_in(victim) >= max(shares):
                break
        else:
            raise Failed("the tables did not return to the bridge that came back")
        await crowd.goes_on(5)
        say("It was started again, and its tables returned to it.")
        for table in crowd.tables:
            table.board.rivals = bridges
        await crowd.goes_on(5, rounds)
    raced = sum(table.board.raced for table in crowd.tables)
    say(f"{raced} commands were sent to both bridges at once. Their answers agreed.")
    await _check_proxy(proxy, await seat(proxy, database, 1))
    say("nginx holds polls, streams events, hides /metrics and logs no path.")
    for bridge in bridges:
        bridge.check_log()
    say(await audit(database, crowd.ledgers))
    return crowd


async def _tables_in(bridge: Process) -> int:
    _, text = await Line().ask(bridge.port, "/metrics")
    return round(sum(map(float, re.findall(rb"^snl_tables\{.*\} (.*)$", text, re.MULTILINE))))


async def _check_proxy(proxy: Proxy, parties: Sequence[Party]) -> None:
    party = parties[0]
    await party.play(0 if party.hold else 1)
    await asyncio.sleep(1.1)  # Paced dialogs would end the poll.
    await party.settle()
    with closing(Line()) as stream:
        stream.send(proxy.port, request(f"/t/{party.table}/events"))
        try:
            async with asyncio.timeout(10):
                heard = await stream.receive()
                if not heard.startswith(b"HTTP/1.1 200"):
                    raise Failed(f"the event stream answered {heard[:30]!r}")
                poll = asyncio.create_task(party.sync(held=True))
                if (await asyncio.wait([poll], timeout=0.5))[0]:
                    raise Failed("a poll was not held")
                party.grant()
                await party.settle()
                await poll
                while b"data:" not in heard:
                    heard += await stream.receive()
        except TimeoutError:
            raise Failed("nginx holds back a poll's answer or a page's events") from None
    if (await Line().ask(proxy.port, "/metrics"))[0] != 404:
        raise Failed("nginx shows /metrics")
    logs = proxy.logs()
    if "POST 200" not in logs or any(party.table in logs for party in parties):
        raise Failed("nginx logs nothing, or logs a table's address")
