"""nginx on loopback, from deploy/nginx.conf with only its addresses, files and TLS changed."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from trials import Failed
from trials.process import ROOT

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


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
