"""The host pages."""

from aiohttp import web

from bridge.web.host.invites import first_invite

__all__ = ["first_invite", "install"]


def install(app: web.Application) -> None:
    """Add the routes."""
