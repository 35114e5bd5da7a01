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


@pytest.fixture(scope="module")
def spare():
    """Devices are used again, since one takes long to start. Each table has its own storage."""
    return []


@pytest.fixture
def device(browser, spare):
    """Opens a link on another device, and sits down if given a name. No page may meet an error.

    A device with a `locale` or a `script` of its own is not used again.
    """
    from support.pages import PHONE, Device

    devices, used_once = [], []

    def open_link(link, name=None, size=PHONE, **unusual):
        new = spare.pop() if spare and not unusual else Device(browser, **unusual)
        (used_once if unusual else devices).append(new)
        new.open(link, size)
        if name:
            new.sit(name)
        return new

    yield open_link
    for each in used_once:
        each.context.close()
    assert [error for each in devices + used_once for error in each.errors] == []
    spare += devices
