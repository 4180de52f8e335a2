"""The public pages."""

from aiohttp import web

from bridge.web import pages


def install(app: web.Application) -> None:
    """Add the routes."""
    pages.install(app)
