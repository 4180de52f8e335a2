"""A bridge's address: reading one that was pasted, and finding what would keep boards from it."""

import re
import socket

import aiohttp
from yarl import URL

from bridge.kit.checks import Finding
from bridge.kit.steps import allow_line
from bridge.publish.client import PrivateAddress, connector, is_public

PROBE_SECONDS = 10
MAX_ADDRESS = 120

_HOME_ENDINGS = (".localhost", ".local", ".lan", ".home", ".internal", ".home.arpa")


def read_address(typed: str) -> str:
    """A bridge's address, from what a person pasted. Raises ValueError with advice."""
    advice = ValueError(
        "That is not a bridge's address. It looks like https://games.example.com or "
        "http://192.168.1.20:8080, with nothing after it."
    )
    text = typed.strip(" \t\r\n\u00a0\u200b\ufeff<>\"'“”`")
    if len(text) > 500 or re.search(r"[\s|@\\]", text):
        raise advice
    try:
        url = URL(text if "://" in text else f"//{text}")
        host = url.raw_host or ""
        # A bare name is a tunnel's or a proxy's; one with a port or of digits is the bridge's own.
        direct = url.explicit_port not in (None, 443) or _is_number(host)
        scheme = url.scheme or ("http" if direct else "https")
        address = str(URL.build(scheme=scheme, host=host, port=url.explicit_port))
    except ValueError:
        raise advice from None
    if not (
        scheme in ("http", "https")
        and re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*\.?|[0-9a-f]*:[0-9a-f:.]+", host)
        and re.fullmatch(r"/*|/(host|healthz|pair|t|v|g)(/.*)?", url.path)
        and url.explicit_port != 0
        # A computer's bare name comes with a port or a scheme. Without, it is just a word.
        and bool(re.search("[.:]", text) or host == "localhost")
        and len(address) <= MAX_ADDRESS
    ):
        raise advice
    return address


def _is_number(host: str) -> bool:
    return bool(re.fullmatch(r"[0-9.]+|.*:.*", host))


def is_private(address: str) -> bool:
    """Whether the address itself shows that the internet can't reach it. Nothing is looked up."""
    host = (URL(address).raw_host or "").rstrip(".")
    if _is_number(host):
        return not is_public(host)
    return "." not in host or host.endswith(_HOME_ENDINGS)


def check_address(address: str) -> list[Finding]:
    if is_private(address):
        return [
            Finding(
                f"{address} is not public: it works only on this computer or its own network, "
                "so Second Life can't reach it.",
                "Get a public address, from a tunnel for instance. An OpenSimulator on the same "
                "network can use this one, once its OpenSim.ini has this line under [Network]: "
                + allow_line(address),
            )
        ]
    if address.startswith("http://"):
        return [
            Finding(
                f"{address} has no HTTPS, so your login and a board's secret travel unprotected.",
                "Put a tunnel or a web server with a certificate in front of the bridge, "
                "and use its https:// address.",
            )
        ]
    return []


def never_called(address: str) -> Finding:
    return Finding(
        "No board has called this bridge yet.",
        "As its owner, touch the board and paste a pairing link. If it says that no bridge "
        "answered, the address is not public. If it says that the region does not let scripts "
        "call, that is OpenSimulator's outbound filter: the region's owner adds this under "
        f"[Network] in OpenSim.ini and restarts it: {allow_line(address)}",
    )


async def probe(address: str, echo: str = "", *, public_only: bool = False) -> list[Finding]:
    """Ask this one address whether it is a bridge. A redirect is not followed.

    `echo` is a path that only this bridge answers. With `public_only`, a name that leads to a
    private network raises PrivateAddress.
    """
    path, wanted = (echo, "this bridge") if echo else ("/healthz", "a bridge")
    running = "Check that snl-bridge serve is running, and that the tunnel or proxy leads to it."
    timeout = aiohttp.ClientTimeout(total=PROBE_SECONDS)
    calls = connector(public_only=public_only)
    try:
        async with (
            aiohttp.ClientSession(connector=calls, timeout=timeout) as session,
            session.get(address + path, allow_redirects=False) as reply,
        ):
            status, body = reply.status, await reply.content.read(100)
    except aiohttp.ClientSSLError:
        problem = f"{address} has no HTTPS certificate that can be trusted."
        return [Finding(problem, "Renew the certificate, or use a tunnel, which brings its own.")]
    except (aiohttp.ClientError, TimeoutError) as error:
        cause = getattr(error, "os_error", None)
        if isinstance(cause, PrivateAddress):
            raise cause from None
        if isinstance(cause, socket.gaierror):
            cure = "Check its spelling. A new name can take some minutes to become known."
            return [Finding(f"The name in {address} is unknown.", cure)]
        return [Finding(f"Nothing answers at {address}.", f"{running} Check the firewall too.")]
    if status == 200 and body.startswith(b"snl-bridge"):
        return []
    if 300 <= status < 400:
        cure = "Open it in a browser, and use the address at which you end up."
        return [Finding(f"{address} sends callers elsewhere, and a board does not follow.", cure)]
    return [Finding(f"What answers at {address} is not {wanted} (status {status}).", running)]
