"""A real Chromium, for tests marked `browser`."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}


@asynccontextmanager
async def chromium():
    """A Playwright browser. Without Chromium the test fails, as a skip would go unnoticed."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        pytest.fail('Chromium is not on the PATH. Install it, or run pytest -m "not browser".')
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path)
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
