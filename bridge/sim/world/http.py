"""llHTTPRequest and its options."""

import re
from typing import Any

from bridge.sim import limits
from bridge.sim.language import NULL_KEY, Key
from bridge.sim.limits import Breach, whole
from bridge.sim.network import Caller, Request
from bridge.sim.place import Script

METHOD, MIMETYPE, BODY_MAXLENGTH, CUSTOM_HEADER, USER_AGENT, ACCEPT = 0, 1, 2, 5, 7, 8
_TEXT_OPTIONS = (METHOD, MIMETYPE, USER_AGENT, ACCEPT)
_ADDRESS = re.compile(r"https?://[^\s/?#]+\S*", re.IGNORECASE)
_RESERVED = re.compile("x-secondlife-.*|proxy-.*|sec-.*|content-(type|length)|host|user-agent")


def ll_http_request(script: Script, url: str, options: list[Any], body: str) -> Any:
    region, thing = script.region, script.thing
    caller = Caller(thing.key, thing.owner.key, script.server_errors, thing.post)
    if region.network.holds_back(thing.key):
        return Key(NULL_KEY)
    region.network.charge(caller)
    chosen, headers = _read_options(options, region.flavour.last_http_flag)
    if region.network.filtered or not _ADDRESS.fullmatch(url):
        return Key("" if region.flavour.opensim else NULL_KEY)
    reply_bytes = chosen.get(BODY_MAXLENGTH, limits.REPLY_BYTES)
    if not 0 < reply_bytes <= limits.MAX_REPLY_BYTES:
        raise Breach(f"HTTP_BODY_MAXLENGTH is {reply_bytes}, not 1 to {limits.MAX_REPLY_BYTES}")
    headers |= {
        "Content-Type": chosen.get(MIMETYPE, "text/plain;charset=utf-8"),
        "X-SecondLife-Shard": "OpenSim" if region.flavour.opensim else "Production",
        "X-SecondLife-Object-Name": thing.name,
        "X-SecondLife-Object-Key": thing.key,
        "X-SecondLife-Region": f"{region.name} (256000, 256000)",
        "X-SecondLife-Local-Position": "({:f}, {:f}, {:f})".format(*thing.position),
        "X-SecondLife-Owner-Name": thing.owner.legacy_name,
        "X-SecondLife-Owner-Key": thing.owner.key,
    }
    key, method = region.new_key(), chosen.get(METHOD, "GET")
    region.network.send(Request(key, caller, url, method, headers, whole(body), reply_bytes))
    return Key(key)


def _read_options(options: list[Any], last_flag: int) -> tuple[dict[int, Any], dict[str, str]]:
    chosen: dict[int, Any] = {}
    headers: dict[str, str] = {}
    items = iter(options)
    for flag in items:
        if type(flag) is not int or not 0 <= flag <= last_flag:
            raise Breach(f"{flag!r} is not an HTTP option flag here")
        value = next(items, None)
        if flag == CUSTOM_HEADER:
            text = next(items, None)
            if not isinstance(value, str) or text is None or _RESERVED.fullmatch(value.lower()):
                raise Breach(f"{value!r} cannot be a custom HTTP header")
            headers[value] = str(text)
            if len(headers) > 8 or len(value + headers[value]) > 253:
                raise Breach("custom HTTP headers are 8 at most, of 253 characters each")
        elif type(value) is not (str if flag in _TEXT_OPTIONS else int):
            raise Breach(f"HTTP option {flag} cannot be {value!r}")
        chosen[flag] = value
    return chosen, headers
