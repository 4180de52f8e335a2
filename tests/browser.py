"""A real Chromium or Firefox, for tests marked `browser`."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}


def chromium():
    """A Playwright browser, for `async with`."""
    return _launched("chromium", ("chromium", "chromium-browser"))


def firefox():
    """The system's own build, driven by WebDriver BiDi. Its reader has asked for less motion."""
    calm = {"ui.prefersReducedMotion": 1}
    programs = ("firefox-esr", "firefox")
    return _launched("firefox", programs, channel="moz-firefox", firefox_user_prefs=calm)


@asynccontextmanager
async def _launched(kind, programs, **options):
    """Without the browser the test fails, as a skip would go unnoticed."""
    path = next(filter(None, map(shutil.which, programs)), None)
    if path is None:
        pytest.fail(f'{kind.title()} is not on the PATH. Install it, or run pytest -m "not browser".')
    async with async_playwright() as playwright:
        browser = await playwright[kind].launch(executable_path=path, **options)
        try:
            yield browser
        finally:
            await browser.close()


def faults_of(page):
    """A list that fills with the page's script errors and breaches of its content policy."""
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", note)
    return faults
