"""What an evening needs: the ledger, the replay, moves in advance, the chime and the countdown."""

import re

import pytest

from badugi._sitting import hints
from badugi.review.prices import Move, Price, decision_at
from support.web import PATIENCE, Automatic, new_host, serving

expect = pytest.importorskip("playwright.sync_api").expect

# Counts the notes that are played, and lists where each sliding chip ends.
# The sound is taken to be awake, since a machine with no speaker may never wake it.
SPY = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
window.slides = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (path, timing) {
    const felt = this.parentNode.getBoundingClientRect();
    const { e, f } = new DOMMatrix(path[path.length - 1].transform);
    const [x, y] = [felt.x + e, felt.y + f];
    const under = [...document.querySelectorAll("#middle, .seat")].find((place) => {
        const { left, right, top, bottom } = place.getBoundingClientRect();
        return left < x && x < right && top < y && y < bottom;
    });
    slides.push(under.dataset.player ?? "pot");
    return animate.call(this, path, timing);
};
"""


def test_check_or_fold_serves_for_one_bet_and_never_for_a_draw_or_another_hand(device):
    with serving(new_host()) as link:
        ann, bo = device(link, "Ann"), device(link, "Bo")
        anns, bos = (
            player.page.get_by_role("checkbox", name="Check or fold", include_hidden=True)
            for player in (ann, bo)
        )
        ann.press("Deal")
        anns.check()
        bo.press("Call")
        expect(ann.log).to_contain_text("Ann checks.")
        expect(anns).not_to_be_checked()

        bos.check()  # before his draw, which is still his to make
        ann.throw(0)
        expect(bo.button("Stand pat")).to_be_enabled()
        expect(bos).not_to_be_checked()
        bo.throw(1)
        bos.check()
        ann.press("Bet")
        expect(ann.log).to_contain_text("Bo folds.")

        ann.press("Deal")
        bos.check()
        ann.press("Fold")  # so it is still unused when the hand ends
        ann.press("Deal")
        expect(bo.button("Call")).to_be_enabled()
        expect(bos).not_to_be_checked()
        assert ann.log.inner_text().count("Bo folds.") == 1


def test_the_second_tap_on_a_move_does_not_tick_check_or_fold(device):
    with serving(new_host()) as link:
        _, bo = device(link, "Ann"), device(link, "Bo")
        bo.press("Deal")
        expect(bo.button("Call")).to_be_enabled()
        bo.page.evaluate("() => { const now = Date.now(); Date.now = () => now; }")
        bo.press("Call")  # the box takes its place, while the page's clock stands still
        box = bo.page.get_by_role("checkbox", name="Check or fold")
        expect(box).to_be_visible()
        box.click(force=True)
        expect(box).not_to_be_checked()


def test_a_hand_is_logged_with_your_cards_and_goes_into_the_ledger_and_the_replay(device):
    host = new_host()
    Automatic(host, "Bo")
    with serving(host) as link:
        ann = device(link, "Ann")
        expect(ann.button("Replay")).to_be_hidden()
        ann.press("Deal")
        dealt = ann.holding()
        expect(ann.log.get_by_role("img", name=", ".join(dealt), exact=True)).to_be_visible()
        ann.press("Call")
        ann.throw(2)
        expect(ann.log).to_contain_text("You throw")
        held = ann.holding()
        fresh = [card for card in held if card not in dealt]
        marked = ann.page.locator("#hand .fresh").all()
        assert [card.get_attribute("aria-label") for card in marked] == fresh
        ann.page.reload()
        told = ", ".join(f"{card} (new)" if card in fresh else card for card in held)
        expect(ann.log.get_by_role("img", name=told, exact=True)).to_be_visible()
        expect(ann.log.locator(".fresh")).to_have_count(2)

        ann.press("Fold")
        expect(ann.page.locator("#middle")).to_contain_text("Bo wins")
        ann.press("Ledger")
        rows = ann.page.get_by_role("dialog", name="Ledger").locator("tbody tr > *")
        bo, own = ["Bo", "1", "500", "510", "+10"], ["Ann", "1", "500", "490", "\u221210"]
        expect(rows).to_have_text(bo + own)
        device(link, "Cy")
        expect(rows).to_have_count(15)
        ann.press("Close")

        ann.press("Replay last hand")
        replay = ann.page.get_by_role("dialog", name="Replay of hand 1")
        expect(replay.get_by_role("img", name=", ".join(dealt), exact=True)).to_be_visible()
        ann.press("To the end")
        expect(replay).to_contain_text("Bo wins 20.")


def test_the_seed_is_spoken_of_once_and_marked_in_each_later_hand(device):
    host = new_host()
    Automatic(host, "Bo")
    with serving(host) as link:
        ann = device(link, "Ann")
        mark = ann.page.get_by_text("Seed in", exact=True)
        ann.press("Deal")
        expect(ann.page.get_by_role("status", name="Your seed is in this shuffle")).to_be_visible()
        expect(mark).to_be_hidden()
        for _ in range(2):
            ann.press("Fold")
            expect(ann.status).to_have_text("Deal verified")
            expect(mark).to_be_hidden()
            ann.press("Deal")
            expect(mark).to_be_visible()
            expect(ann.status).to_be_empty()


def test_the_chime_can_be_muted_for_good_and_chips_move_unless_asked_not_to(device):
    host = new_host()
    Automatic(host, "Bo")
    with serving(host) as link:
        ann = device(link, "Ann", script=SPY)
        assert ann.page.evaluate("notes") == 0
        ann.press("Deal")
        expect(ann.button("Fold")).to_be_enabled()
        one_chime = ann.page.evaluate("notes")
        ann.press("Call")
        expect(ann.button("Stand pat")).to_be_enabled()
        assert ann.page.evaluate("notes") == 2 * one_chime > 0
        assert ann.page.evaluate("slides") == []

        ann.press("Sound")
        ann.page.emulate_media(reduced_motion="no-preference")
        ann.page.reload()
        expect(ann.button("Sound")).to_have_attribute("aria-pressed", "false")
        ann.throw(0)
        ann.press("Bet")
        ann.throw(0)
        assert list(dict.fromkeys(ann.page.evaluate("slides"))) == ["Ann", "pot"]
        ann.page.evaluate("slides = []")
        ann.press("Fold")
        expect(ann.status).to_have_text("Deal verified")
        assert set(ann.page.evaluate("slides")) == {"Bo"}
        expect(ann.page.locator(".flying")).to_have_count(0)
        assert ann.page.evaluate("notes") == 0


def test_the_next_deal_is_counted_down_and_a_newcomer_is_seen_to_wait(device):
    host = new_host(auto_deal=10 * PATIENCE)
    for name in "Bo", "Cy", "Dee":
        Automatic(host, name)
    with serving(host) as link:
        ann = device(link, "Ann")
        timer = ann.page.get_by_role("timer")
        expect(timer).to_have_count(0)
        ann.press("Deal")
        ann.press("Fold")
        expect(timer).to_have_text(re.compile(r"Next hand in \d+ s"))
        expect(timer).not_to_have_text(timer.inner_text())

        ann.press("Leave")
        ann.sit("Eve")
        ann.sees("You are dealt in when the big blind reaches you.")
        waiting = ann.page.get_by_role("listitem").filter(has_text="waits for the big blind")
        expect(waiting.locator(".name")).to_have_text(["Eve"])


def test_a_hint_stays_in_sight_until_the_next_hand_and_the_score_after_leaving(device, monkeypatch):
    def priced(view, move):
        return Price(decision_at(view, move), "solver", Move("raise"), loss=1.5, error=0.25)

    monkeypatch.setattr(hints, "hint", priced)
    host = new_host(hints=True)
    Automatic(host, "Bo")
    with serving(host) as link:
        ann = device(link, "Ann")
        hint = ann.page.locator("#hint")
        ann.press("Deal")
        ann.press("Fold")
        for place in hint, ann.log:
            expect(place).to_contain_text("You: fold. Mistake. Better: raise, by 1.50 ± 0.25")
        expect(hint).to_be_in_viewport()
        ann.press("Deal")
        expect(hint).to_be_empty()
        ann.press("Fold")
        expect(hint).not_to_be_empty()
        ann.press("Leave")
        expect(ann.button("Sit down")).to_be_visible()
        expect(ann.page.locator("#score")).to_contain_text("2 mistakes in 2 priced moves")
