"""Driving the table's page in Chromium, by the names that a screen reader would use."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from support.web import PATIENCE

PHONE = {"width": 390, "height": 740}
# Loopback counts as secure, and would hide what a page lacks on a home network.
INSECURE_HOST = "table.test"


@contextmanager
def chromium(path):
    rules = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND"
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        options = [rules, "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=path, args=options)
        yield browser
        browser.close()


class Device:
    """A browser with storage of its own, at the table."""

    def __init__(self, browser, locale="en-GB", script=""):
        self.errors = []
        self.context = browser.new_context(reduced_motion="reduce", locale=locale)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(script or ";")
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda m: "Security Policy" in m.text and self.errors.append(m))
        self.log = self.page.get_by_role("log")
        self.status = self.page.get_by_role("status")
        self.cards = self.page.get_by_role("group", name="Your cards").get_by_role("button")

    def open(self, link, size=PHONE):
        self.page.set_viewport_size(size)
        self.page.goto(link.replace("127.0.0.1", INSECURE_HOST))
        self.page.locator("body:not(.loading)").wait_for()

    def sit(self, name):
        self.page.get_by_role("textbox", name="Name").fill(name)
        self.press("Sit down")
        expect(self.button("Sit down")).to_be_hidden()

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^(?:{name})"))

    def press(self, name):
        self.button(name).click()

    def holding(self):
        expect(self.cards).to_have_count(4)
        return [card.get_attribute("aria-label") for card in self.cards.all()]

    def throw(self, count):
        """Draw to the lowest cards, once it is this player's turn."""
        expect(self.button("Stand pat")).to_be_enabled()
        for place in range(4 - count, 4):
            self.cards.nth(place).click()
        self.press("Draw" if count else "Stand pat")

    def stand_pat_to_the_end(self):
        for _ in range(3):
            self.throw(0)
        expect(self.status).to_have_text("Deal verified")

    def choose_language(self, name):
        self.page.get_by_role("listbox", name="Language").select_option(label=name)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()
