"""What usually goes wrong between a board and its bridge, in plain words and with the cure."""

import asyncio
import re
import socket
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import aiohttp
from yarl import URL

from bridge.inworld.channel import Channel
from bridge.inworld.info import BoardInfo
from bridge.inworld.replacing import REPLACED
from bridge.kit import checks
from bridge.kit.checks import RENEW
from bridge.kit.checks import Finding as Finding
from bridge.kit.steps import allow_line
from bridge.publish.guard import PrivateAddress, is_public, public_socket
from bridge.store import addresses, boards
from bridge.store.database import Database
from bridge.tables.choices import Choices
from bridge.tables.records import Snapshot, codec
from bridge.tables.settings import Settings

SILENT_SECONDS = 120
"""An idle board calls every 30 s, and that is saved about once a minute."""

STARTING_SECONDS = 20
PROBE_SECONDS = 10
MAX_ADDRESS = 120

_HOME_ENDINGS = (".localhost", ".local", ".lan", ".home", ".internal", ".home.arpa")
_PAIR_AGAIN = "touch the board and paste a new pairing link"


_REJECTIONS = {
    401: Finding(
        "It calls with the wrong secret, so the bridge turns it away.",
        f"Unpair it. Then, as its owner, {_PAIR_AGAIN}.",
    ),
    403: Finding("It has a new owner.", f"Unpair it. The new owner can {_PAIR_AGAIN}."),
    426: Finding(
        "Its scripts and this bridge are from releases that can't talk to each other.",
        f"Update the bridge. {RENEW}",
    ),
}


class Checkup(NamedTuple):
    id: str
    name: str
    """No two boards of a venue have the same."""
    state: str
    """connected; starting; awaited, if it has not called since the bridge started; or silent."""
    heard: float
    behind: bool
    """Whether the venue has changed since it called."""
    facts: BoardInfo
    snapshot: Snapshot
    findings: list[Finding]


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
    connector = aiohttp.TCPConnector(socket_factory=public_socket if public_only else None)
    try:
        async with (
            aiohttp.ClientSession(connector=connector, timeout=timeout) as session,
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


async def check_boards(
    db: Database, venue: str, settings: Settings, now: float, calls: Mapping[str, float] = {}
) -> list[Checkup]:
    """`calls` has each board's latest call where that is known, for the database lags behind."""
    troubles, changed = await boards.troubles(db, venue), await boards.venue_changed(db, venue)
    served = await addresses.get(db, addresses.SERVED)
    textures = await asyncio.to_thread(checks.textures, settings.model_dump_json())
    checkups = []
    for row in await boards.of_venue(db, venue):
        channel = codec(Channel).validate_json(row.link)
        facts = channel.facts
        heard = max(row.heard, calls.get(row.id, 0.0))
        if served and heard > now + SILENT_SECONDS:  # The clock was set back before this start.
            heard = calls.get(row.id, served.at - 1)
        status, noted = troubles.get(row.id, (0, 0.0))
        status, quiet = status if noted >= heard else 0, now - heard
        if status == REPLACED:
            continue
        if status in _REJECTIONS:
            state, findings = "silent", [_REJECTIONS[status]]
        elif not facts.scripts and quiet < STARTING_SECONDS:
            state, findings = "starting", []
        elif not facts.scripts:
            state, findings = "silent", [_mute(called=row.version > 0)]
        elif quiet > SILENT_SECONDS:
            state, findings = "silent", [_silent(facts, quiet)]
        elif facts.count("link") > 1 and facts.release == 1:
            state, findings = "silent", []  # The two take the line from each other.
        elif served and heard < served.at <= now:
            state, findings = "awaited", []
        else:
            state, findings = "connected", []
        snapshot = codec(Snapshot).validate_json(row.snapshot)
        if state == "connected" and 0 < channel.hello_due < now - STARTING_SECONDS:
            findings.append(_mute(called=True))
        if facts.scripts:
            game = Choices(snapshot, settings).game
            findings += checks.check_build(facts, settings, textures[game.key])
        name, behind = _name(row.id, facts), heard < changed
        checkups.append(Checkup(row.id, name, state, heard, behind, facts, snapshot, findings))
    uses = Counter(board.name for board in checkups)
    return [b._replace(name=f"{b.name} ({b.id[:4]})") if uses[b.name] > 1 else b for b in checkups]


def _name(board: str, facts: BoardInfo) -> str:
    name = facts.name if facts.name not in ("", "Object", "Primitive") else "Board"
    return f"{name} in {facts.region}" if facts.region else f"New board {board[:4]}"


async def address_in_use(db: Database, venue: str) -> str:
    """The address by which the board that was heard last knows the bridge, or ""."""
    for row in sorted(await boards.of_venue(db, venue), key=lambda row: -row.heard):
        with suppress(ValueError):
            return read_address(codec(Channel).validate_json(row.link).facts.address)
    return ""


def _mute(*, called: bool) -> Finding:
    if called:
        return Finding(
            "It calls, but does not say what it is made of.",
            "Check that the script snl-setup is in its root prim, and running.",
        )
    return Finding(
        "It was paired, but has never called since.",
        "Check that the script snl-link is in its root prim, and running. In OpenSimulator, the "
        "region's outbound filter (OutboundDisallowForUserScriptsExcept) must allow the address.",
    )


def _silent(facts: BoardInfo, quiet: float) -> Finding:
    calls = f" It calls {facts.address}." if facts.address else ""
    return Finding(
        f"It has been silent for {spell_time(quiet)}.{calls}",
        "Check that the bridge is running, that the board is rezzed, and that its land runs "
        "scripts. If the address has changed, touch the board as its owner and paste the new "
        "one. If the board is gone for good, unpair it.",
    )


def spell_time(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return _count(int(seconds // length), unit)
    return "less than a minute"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
