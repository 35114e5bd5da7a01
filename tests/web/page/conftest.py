import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, so it must not outlast these tests."""
    pytest.importorskip("aiohttp")
    pytest.importorskip("playwright")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("these tests need a browser, and chromium is not installed")
    from support.pages import chromium

    with chromium(path) as browser:
        yield browser


@pytest.fixture
def device(browser):
    """Opens a link on a new device. No page may meet an error."""
    from support.pages import Device

    devices = []

    def open_link(*arguments, **options):
        devices.append(Device(browser, *arguments, **options))
        return devices[-1]

    yield open_link
    for each in devices:
        each.context.close()
    assert [error for each in devices for error in each.errors] == []
