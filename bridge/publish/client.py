"""Calls to a site, bounded in time and size, and what their answers mean.

A host chooses where posts go, so they are kept out of the bridge's own network.
"""

import json
import math
import mimetypes
import re
import socket
import ssl
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from types import SimpleNamespace
from typing import Any, NamedTuple

import aiohttp
import truststore
from aiohttp import AddrInfoType
from yarl import URL

from bridge.publish.markup import one_line
from bridge.publish.post import Dead, Picture, PostRejected, SlowDown, Trouble, Unconfirmed

PRIVATE = (
    "That address points into the bridge's own network. Use the site's public address, "
    "or ask whoever runs the bridge to allow private ones."
)
_NOT_SECURE = "The address must start with https://, or its key would travel unprotected."

_IPV6_PUBLIC = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Ranges that some versions of Python call global.
_ALSO_PRIVATE = [
    ip_network(block)
    for block in (
        "168.63.129.16/32",  # Azure's service for its own machines
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "2001::/23",  # Teredo and other protocol assignments
        "2002::/16",  # 6to4, which wraps any IPv4 address
        "3fff::/20",  # documentation
    )
]


CONNECT_SECONDS = 20.0
CALL_SECONDS = 120.0
MAX_REPLY = 256 * 1024
USUAL_WAIT = 60.0
LONGEST_WAIT = 24 * 3600.0

# A proxy passed the call on and tired of waiting for the site. 524 is Cloudflare's number for it.
_PROXY_TIMED_OUT = (504, 524)
_UNREACHED = "The site could not be reached."


Notice = Callable[[], Awaitable[None]]


class PrivateAddress(OSError):
    pass


def is_public(text: str) -> bool:
    """Whether this is an IP address on the internet, written in the usual way."""
    try:
        address = ip_address(text)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        if address in _NAT64:  # how a machine with only IPv6 reaches IPv4
            return is_public(str(IPv4Address(address.packed[-4:])))
        if address not in _IPV6_PUBLIC:
            return False
    listed = any(address in block for block in _ALSO_PRIVATE)
    return address.is_global and not address.is_multicast and not listed


def objection(url: URL) -> str:
    """What can be seen to be wrong with an address without looking its name up, if anything."""
    host = (url.raw_host or "").rstrip(".")
    numeric = ":" in host
    with suppress(OSError, ValueError):
        socket.inet_aton(host)  # also knows 127.1, 0x7f000001 and the like
        numeric = True
    if f".{host}".endswith(".localhost") or (numeric and not is_public(host)):
        return PRIVATE
    return "" if url.scheme == "https" else _NOT_SECURE


def public_socket(resolved: AddrInfoType) -> socket.socket:
    """Make every socket, so that the address checked is the very one that is dialled."""
    family, kind, protocol, _, address = resolved
    if not is_public(str(address[0])):
        raise PrivateAddress(PRIVATE)
    return socket.socket(family, kind, protocol)


def connector(*, public_only: bool) -> aiohttp.TCPConnector:
    """Trusts the system's certificates: python.org's build for a Mac comes with none."""
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return aiohttp.TCPConnector(ssl=trust, socket_factory=public_socket if public_only else None)


class Reply(NamedTuple):
    status: int
    body: dict[str, Any]  # empty unless the site sent a JSON object
    retry_after: float | str | None


class Client:
    def __init__(
        self, session: aiohttp.ClientSession, allow_private: bool, before_posting: Notice | None
    ) -> None:
        """`before_posting` is awaited ahead of each call that must not be repeated."""
        self._session, self._allow_private = session, allow_private
        self._before_posting = before_posting

    async def post(
        self,
        url: URL,
        headers: Mapping[str, str],
        body: aiohttp.FormData | aiohttp.BytesPayload | dict[str, Any],
        *,
        repeatable: bool = False,
    ) -> Reply:
        """Raises Trouble. Unless the call is `repeatable`, a lost answer raises Unconfirmed."""
        if not self._allow_private and (reason := objection(url)):
            raise Dead(reason)
        if self._before_posting and not repeatable:
            await self._before_posting()
        data, fields = (None, body) if isinstance(body, dict) else (body, None)
        progress = {"begun": False}
        # aiohttp's own messages can quote the address, which for a webhook is the secret.
        try:
            async with self._session.post(
                url,
                headers=headers,
                data=data,
                json=fields,
                allow_redirects=False,
                trace_request_ctx=progress,
            ) as response:
                if response.status not in _PROXY_TIMED_OUT:
                    return Reply(response.status, await _read(response), _wait(response.headers))
            words = f"The site did not answer in time (error {response.status})."
        except TimeoutError:
            words = "The site did not answer in time."
        except aiohttp.ClientSSLError:
            words = "The site's HTTPS certificate is not in order."
        except aiohttp.ClientConnectorDNSError:
            words = "The site's name could not be found. Check its spelling."
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            if isinstance(error.__cause__, PrivateAddress):
                raise Dead(PRIVATE) from None
            words = "The site's answer was lost." if progress["begun"] else _UNREACHED
        raise Unconfirmed(words) if progress["begun"] and not repeatable else Trouble(words)


@asynccontextmanager
async def open_client(
    *, allow_private: bool, before_posting: Notice | None = None
) -> AsyncIterator[Client]:
    trace = aiohttp.TraceConfig()
    trace.on_request_headers_sent.append(_note_begun)
    async with aiohttp.ClientSession(
        connector=connector(public_only=not allow_private),
        timeout=aiohttp.ClientTimeout(total=CALL_SECONDS, connect=CONNECT_SECONDS),
        trace_configs=[trace],
        cookie_jar=aiohttp.DummyCookieJar(),
        auto_decompress=False,
        headers={"Accept": "application/json", "Accept-Encoding": "identity"},
    ) as session:
        yield Client(session, allow_private, before_posting)


async def _note_begun(_session: object, trace: SimpleNamespace, _details: object) -> None:
    trace.trace_request_ctx["begun"] = True


def _wait(headers: Mapping[str, str]) -> float | str | None:
    """The seconds that a site asks for. Bluesky gives the time at which its limit ends."""
    reset = headers.get("RateLimit-Reset", "")
    return headers.get("Retry-After") or (float(reset) - time.time() if reset.isdecimal() else None)


async def _read(response: aiohttp.ClientResponse) -> dict[str, Any]:
    data = b""
    while chunk := await response.content.read(MAX_REPLY):
        data += chunk
        if len(data) > MAX_REPLY:
            return {}
    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}


def attach(form: aiohttp.FormData, field: str, picture: Picture) -> None:
    name = file_name(picture)
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    form.add_field(field, picture.data, filename=name, content_type=kind)


def file_name(picture: Picture) -> str:
    return re.sub(r"[^A-Za-z0-9._-]", "_", picture.filename)


def check(reply: Reply, *, dead: Mapping[int, str], said: object, wait: object, key: str) -> None:
    """Raise what an unsuccessful reply means.

    `dead` explains the statuses that end posting. `said` and `wait` are the site's own account
    of the fault and of how long to wait, and `key` is blanked in case the site repeats it.
    """
    status = reply.status
    if 200 <= status < 300:
        return
    if status == 429:
        raise SlowDown(_seconds(wait, reply.retry_after))
    if status in dead:
        raise Dead(dead[status])
    if 300 <= status < 400:
        raise Dead("The site has moved. Remove it here and add it again with its new address.")
    if status == 413:
        raise PostRejected("The picture is larger than the site allows.")
    if 400 <= status < 500 and status != 408:
        reason = one_line(str(said or "")).replace(key, "…")[:200] or f"error {status}"
        raise PostRejected(f"The site refused the post: {reason.rstrip('.')}.")
    raise Trouble(f"The site is having trouble (error {status}).")


def _seconds(*offers: object) -> float:
    waits = []
    for offer in offers:
        with suppress(ValueError):
            waits.append(float(str(offer)))
    return min(max(max(filter(math.isfinite, waits), default=USUAL_WAIT), 1.0), LONGEST_WAIT)
