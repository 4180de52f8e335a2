"""HTTP on a bare loopback socket: a client much lighter than the servers that it loads."""

import asyncio
import re
import socket

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


def request(path: str, body: bytes | None = None, headers: str = "") -> bytes:
    """A POST if it has a body. Each of `headers` ends with CRLF."""
    if body is None:
        return f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n".encode()
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}Content-Length: {len(body)}\r\n"
    return f"{head}\r\n".encode() + body


class Line:
    """One connection at a time. Anything that goes wrong with it is an OSError."""

    def __init__(self, *, keep: bool = False) -> None:
        self.head = b""
        """The last answer's status line and headers."""
        self._keep = keep
        self._socket: socket.socket | None = None
        self._loop = asyncio.get_running_loop()
        self._woken: asyncio.Future[bytes] | None = None
        self._early: list[bytes] = []

    def send(self, port: int, data: bytes) -> None:
        if self._socket is None:
            if not port:
                raise ConnectionRefusedError("the server is down")
            self._socket = socket.socket()
            # On loopback, connecting and sending a few kilobytes do not wait.
            self._socket.connect(("127.0.0.1", port))
            self._loop.add_reader(self._socket.fileno(), self._read)
        self._socket.sendall(data)

    async def receive(self) -> bytes:
        if self._early:
            data = self._early.pop(0)
        else:
            self._woken = self._loop.create_future()
            data = await self._woken
        if not data:
            raise ConnectionResetError("the server hung up")
        return data

    async def ask(
        self, port: int, path: str, body: bytes | None = None, headers: str = ""
    ) -> tuple[int, bytes]:
        """The answer's status and body."""
        keep = False
        try:
            closing = "" if self._keep else "Connection: close\r\n"
            self.send(port, request(path, body, headers + closing))
            data = await self.receive()
            while (end := data.find(b"\r\n\r\n")) < 0:
                data += await self.receive()
            length = _LENGTH.search(data, 0, end)
            while length and len(data) < end + 4 + int(length[1]):
                data += await self.receive()
            keep, self.head = self._keep, data[:end]
            return int(data[9:12]), data[end + 4 :]
        finally:
            if not keep:
                self.close()

    def close(self) -> None:
        if self._socket:
            self._loop.remove_reader(self._socket.fileno())
            self._socket.close()
        self._socket, self._early = None, []

    def _read(self) -> None:
        assert self._socket
        try:
            data = self._socket.recv(1 << 16)
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(self._socket.fileno())
        if self._woken and not self._woken.done():
            self._woken.set_result(data)
        else:
            self._early.append(data)
