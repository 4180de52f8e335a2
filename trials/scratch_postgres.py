"""A throw-away PostgreSQL server for tests and trials. It listens on a unix socket only."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from bridge.store.database import StoreError


class ScratchPostgres:
    """`with ScratchPostgres() as server:` serves `server.url()`, and afterwards deletes it all."""

    def __init__(self, *, durable: bool = True) -> None:
        self._programs = _find_programs()
        self._durable = durable
        self._process: subprocess.Popen[bytes] | None = None
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self) -> Self:
        # Only its owner can enter this folder, which is why the socket needs no password.
        self.folder = Path(tempfile.mkdtemp(prefix="snl-pg-"))
        try:
            if self._user:
                shutil.chown(self.folder, self._user)
            self._run("initdb", "-Ddata", "-Ubridge", "-Atrust", "-EUTF8", "--no-locale", "-N")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://bridge@/{name}?host={quote(str(self.folder))}&port=5432"

    def create(self, name: str) -> str:
        """Make another, empty database and return its address."""
        self._run("createdb", f"--maintenance-db={self.url()}", name)
        return self.url(name)

    def start(self) -> None:
        command = [str(self._programs / "postgres"), "-Ddata", "-p5432", f"-k{self.folder}"]
        command += ["-clisten_addresses=", f"-cfsync={self._durable}"]
        log = self.folder / "log"
        with log.open("ab") as out:
            # In a session of its own, so that Ctrl-C stops the bridges before their database.
            self._process = subprocess.Popen(
                command, stdout=out, stderr=out, start_new_session=True, **self._as_owner()
            )
        ready = [str(self._programs / "pg_isready"), "-q", "-d", self.url()]
        deadline = time.monotonic() + 60
        while subprocess.run(ready, check=False).returncode:
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise StoreError(f"PostgreSQL did not start: {log.read_text()[-500:]}")
            time.sleep(0.05)

    def stop(self, *, crash: bool = False) -> None:
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()
            self._process = None

    def _as_owner(self) -> dict[str, Any]:
        return {"cwd": self.folder, "user": self._user}

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), *arguments]
        done = subprocess.run(command, capture_output=True, text=True, **self._as_owner())
        if done.returncode:
            raise StoreError(f"{program} failed: {done.stderr.strip()}")


def _find_programs() -> Path:
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    found = max(debian, key=lambda p: float(p.parts[-3]), default=None) or shutil.which("initdb")
    if not found:
        raise StoreError("PostgreSQL is not installed. On Debian: apt install postgresql")
    return Path(found).resolve().parent
