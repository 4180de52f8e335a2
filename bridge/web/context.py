"""What every route shares."""

from dataclasses import dataclass

from aiohttp import web

from bridge.clock import Clock
from bridge.inworld.switchboard import Switchboard
from bridge.store.database import Database


@dataclass(frozen=True)
class Config:
    public_url: str = ""
    """The address that the world knows the bridge by, without a closing slash."""
    behind_proxy: bool = False
    """Whether X-Forwarded-For and X-Forwarded-Proto can be believed."""
    allow_private_posts: bool = False


@dataclass(frozen=True)
class Bridge:
    db: Database
    clock: Clock
    config: Config
    switchboard: Switchboard

    def client(self, request: web.Request) -> str:
        """Who is calling, for limits. A proxy adds its caller last; the rest could be forged."""
        if self.config.behind_proxy and (chain := request.headers.getall("X-Forwarded-For", [])):
            return chain[-1].rpartition(",")[2].strip()
        return request.remote or ""


BRIDGE = web.AppKey("bridge", Bridge)
