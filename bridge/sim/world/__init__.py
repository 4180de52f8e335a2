"""The LSL functions that touch the world. Each takes the calling script, then LSL's arguments."""

import re
from collections.abc import Callable
from typing import Any

from bridge.sim.world import camera, chat, data, effects, http, inventory, people, prims, runtime

# `ll_http_request` here is `llHTTPRequest` in LSL.
_ACRONYMS = {"http": "HTTP", "url": "URL", "st": "ST", "uv": "UV", "key2name": "Key2Name"}

FUNCTIONS: dict[str, Callable[..., Any]] = {
    re.sub("_([a-z0-9]+)", lambda m: _ACRONYMS.get(m[1], m[1].capitalize()), name): function
    for module in (camera, chat, data, effects, http, inventory, people, prims, runtime)
    for name, function in vars(module).items()
    if name.startswith("ll_")
}
