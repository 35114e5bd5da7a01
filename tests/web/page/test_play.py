"""Whole hands in a real browser, on an origin that is not secure."""

import re

import pytest

from badugi import histories
from support.commands import badugi
from support.web import Scripted, new_host, serve_command, serving

expect = pytest.importorskip("playwright.sync_api").expect

DESK = {"width": 1280, "height": 740}


def test_three_browsers_play_a_side_pot_with_a_reload_and_each_verifies(device, tmp_path):
    with serve_command(tmp_path, "--stacks", "500,500,20") as (_, link):
        players = ann, bo, cy = device(link, "Ann"), device(link, "Bo", DESK), device(link, "Cy")
        assert ann.page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
        ann.press("Deal")
        for player, move in (cy, "Raise 20"), (ann, "Raise 30"), (bo, "Call 20"):
            player.press(move)
        ann.throw(2)
        held = bo.holding()
        assert all(re.fullmatch(r"[A-Z]\w+ of (club|diamond|heart|spade)s", card) for card in held)
        bo.page.reload()
        assert bo.holding() == held
        bo.throw(1)
        expect(bo.page.get_by_role("button", name=held[3])).to_have_count(0)
        cy.throw(4)
        for _ in range(2):
            ann.press("Check")
            bo.press("Check")
            for player in players:
                player.throw(0)
        ann.press("Bet 20")
        bo.press("Call 20")
        for player in players:
            expect(player.status).to_have_text("Deal verified")
            player.sees("the main pot of 60")
            player.sees("the side pot of 60")
        first = cy.page.locator("#commitments").text_content()

        cy.press("Sit out")
        bo.sees("Cy sits out")
        bo.press("Deal")
        bo.press("Fold")
        bo.sees("nobody else is left")
        for player in players:
            player.sees("Hands that this device has checked: 2.")
        with ann.page.expect_download() as download:
            ann.page.get_by_role("link", name="Download the hands").click()
    file = tmp_path / "badugi-hands.phhs"
    assert download.value.path().read_bytes() == file.read_bytes()
    assert badugi("verify", file).status == 0
    reports = list(histories.verify(file))
    assert [report.proven for report in reports] == [True, True]
    assert re.findall("[0-9a-f]{64}", first) == [c.hex() for c in reports[0].commitments]


def test_a_hand_is_played_by_keyboard_against_the_computer(device, monkeypatch):
    monkeypatch.setattr("badugi.bots.practice.choose_action", lambda view: view.legal_actions[1])
    monkeypatch.setattr("badugi.bots.practice.choose_discards", lambda view: ())
    with serving(new_host(practice=True)) as link:
        ann = device(link)
        box = ann.page.get_by_role("textbox", name="Name")
        box.clear()
        box.press_sequentially("Fred\n")
        expect(ann.page.get_by_role("img", name="the computer")).to_be_visible()
        for button, keys in ("Deal", "d"), ("Call", "c"), ("Stand pat", "1343"):
            expect(ann.button(button)).to_be_enabled()
            ann.page.keyboard.type(keys)
        picked = [card.get_attribute("aria-pressed") for card in ann.cards.all()]
        assert picked == ["true", "false", "false", "true"]
        ann.page.keyboard.type("d")
        expect(ann.page.get_by_role("img", name="drew 2")).to_be_visible()
        expect(ann.button("Fold")).to_be_enabled()
        ann.page.keyboard.type("f")
        expect(ann.status).to_have_text("Deal verified")


def test_a_page_comes_back_by_itself_and_checks_a_hand_that_ended_without_it(device):
    with serving(new_host(away_seconds=0)) as link:
        ann, bo = device(link, "Ann"), device(link, "Bo")
        ann.page.add_init_script(
            "WebSocket = class extends WebSocket { constructor(a) { window.line = super(a) } }"
        )
        ann.page.reload()
        ann.press("Deal")
        held = ann.holding()
        ann.page.evaluate("line.close()")
        bo.press("Call")
        ann.press("Check")
        assert ann.holding() == held

        first_tab = ann.page
        ann.new_tab()
        ann.open(link)
        ann.press("Connect here")
        assert ann.holding() == held
        expect(first_tab.get_by_text("Your seat is open in another tab.")).to_be_visible()
        first_tab.close()

        ann.page.close()
        bo.press("Move on")
        bo.throw(0)
        bo.press("Bet")
        expect(bo.status).to_have_text("Deal verified")
        device(link, "Cy")
        bo.press("Deal")
        bo.sees("Hand 2")
        ann.new_tab()
        ann.open(link)
        ann.sees("Hands that this device has checked: 1.")
        expect(ann.button("Sit in")).to_be_visible()


BOXES = """() => [...document.querySelectorAll(".seat, #dock, aside")].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x, y, width, height];
}).concat([document.documentElement.scrollWidth - innerWidth])"""


def test_names_stay_text_and_move_nothing(device):
    odd = ["<b>x</b>", "<img src=x onerror=a()>", "محمد عبد الرحمن", "🙂👨‍👩‍👧", "W" * 24, "﷽" * 24]
    odd.append("Z" + "\u0353" * 11 + "\u035b" * 11)
    layouts = []
    for names in "ABCDEFG", odd:
        host = new_host()
        for name in names:
            Scripted(host, name)
        with serving(host) as link:
            ann = device(link, "Ann")
            expect(ann.page.locator(".name")).to_have_text(["Ann", *names])
            expect(ann.page.get_by_role("log")).to_contain_text(f"{names[0]} sits down")
            expect(ann.page.locator("#seats b, #seats img, #log b, #log img")).to_have_count(0)
            on_phone = ann.page.evaluate(BOXES)
            ann.page.set_viewport_size(DESK)
            layouts.append([on_phone, ann.page.evaluate(BOXES)])
    assert layouts[0] == layouts[1]
    assert [boxes[-1] for boxes in layouts[1]] == [0, 0]
