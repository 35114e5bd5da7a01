"""What the page says when it loads and its socket does not open."""

import pytest

from support.web import new_host, serving

expect = pytest.importorskip("playwright.sync_api").expect

# While `broken`, the socket asks for an address where there is none. Pauses are cut short.
NO_SOCKET = """
const pause = setTimeout;
window.setTimeout = (wake, milliseconds) => pause(wake, milliseconds / 20);
window.broken = true;
WebSocket = class extends WebSocket {
    constructor(address) { super(broken ? address.replace("socket", "absent") : address); }
};
"""


def test_the_page_names_what_a_proxy_does_wrong_and_connects_once_it_is_mended(device):
    def with_another_origin(route):
        route.continue_(url=route.request.url.partition("?")[0] + "?origin=http://table.test:1")

    with serving(new_host()) as link:
        ann = device(link, script=NO_SOCKET)
        ann.sees("may not pass on WebSockets")
        ann.page.route("**/check?*", with_another_origin)
        ann.sees("must pass on the Host header")
        ann.page.evaluate("broken = false")
        ann.sees("Take a seat")
        expect(ann.page.locator("#banner")).to_be_hidden()
