"""A host chooses where posts go, so keep them out of the bridge's own network."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import AddrInfoType
from yarl import URL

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
