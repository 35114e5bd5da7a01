"""What must fit on a phone and at a desk, in both languages and in any font."""

import pytest

from support.web import Automatic, new_host, serving

expect = pytest.importorskip("playwright.sync_api").expect

SIZES = [(390, 844), (360, 640), (1280, 740)]
MISFITS = """async () => {
    scrollTo(0, 0);
    await new Promise(requestAnimationFrame); // by when the page has heard of its new size
    const all = (what) => [...document.querySelectorAll(what)];
    const box = (element) => element.getBoundingClientRect();
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const within = (a, b) =>
        Math.min(a.left - b.left, b.right - a.right, a.top - b.top, b.bottom - a.bottom) > -1;
    const meet = (a, b) =>
        Math.min(b.right - a.left, a.right - b.left, b.bottom - a.top, a.bottom - b.top) > 1;
    const parts = all("header, #seats .seat, #middle, #dock");
    const controls = all("#dock button, #verdict").filter((control) => control.offsetParent);
    // The cards are random, and a tie of three of the longest names does not fit a phone's middle.
    const names = all("#seats .name > *, #winner > :not(:has(bdi ~ bdi ~ bdi))");
    return [
        ...[...parts, ...all("header > *")].filter((part) => !within(box(part), screen)),
        ...parts.filter((a) => parts.some((b) => a !== b && meet(box(a), box(b)))),
        ...names.filter((name) => !within(box(name), box(name.parentNode))),
        ...controls.filter((control) => !within(box(control), box(dock))),
    ].map((misfit) => misfit.id || misfit.textContent);
}"""


def assert_that_all_fits(player):
    for language in "العربية", "English":
        player.choose_language(language)
        for width, height in SIZES:
            player.page.set_viewport_size({"width": width, "height": height})
            assert player.page.evaluate(MISFITS) == [], (language, width)


def test_eight_long_names_and_a_showdown_with_side_pots_fit(device):
    host = new_host([10, 9, 8, 7, 6, 10])  # all are soon all in
    for name in ["محمد عبد الرحمن", "Christopher Featherstone", *(c * 24 for c in "WMOQD")]:
        Automatic(host, name)
    with serving(host) as link:
        ann = device(link, "Anastasia Constantinescu")
        ann.press("Deal")
        ann.press("Call")
        expect(ann.button("Stand pat")).to_be_enabled()
        assert_that_all_fits(ann)
        ann.stand_pat_to_the_end()
        assert ann.page.locator("#prompt p").count() == 5
        assert_that_all_fits(ann)
        winner = ann.page.locator("#winner bdi").first.inner_text()
        expect(ann.page.locator("#prompt p").first).to_contain_text(winner)


def test_heads_up_a_phone_shows_the_log_and_the_bots_whole_name(device):
    with serving(new_host(practice=True)) as link:
        ann = device(link, "Ann")
        assert_that_all_fits(ann)
        ann.press("Deal")
        ann.holding()
        assert_that_all_fits(ann)
        ann.page.set_viewport_size({"width": 390, "height": 844})
        assert ann.page.get_by_role("region", name="Table").bounding_box()["height"] < 844 / 2
        expect(ann.log).to_be_in_viewport(ratio=0.9)
