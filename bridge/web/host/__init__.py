"""The host pages."""

from aiohttp import web


def install(app: web.Application) -> None:
    """Add the routes."""
