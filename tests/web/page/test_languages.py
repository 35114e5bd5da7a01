"""The page in Arabic, from right to left, and the change of language."""

import re

import pytest

from badugi import evaluate
from support.web import Automatic, new_host, serving

expect = pytest.importorskip("playwright.sync_api").expect

# All that can be read or heard, in closed dialogs too. Names, digests and options are not ours.
WORDS = """() => {
    const page = document.body.cloneNode(true);
    page.querySelectorAll("noscript, select, bdi, .whole, .card").forEach((e) => e.remove());
    const names = [...page.querySelectorAll("[aria-label]")].map((e) => e.ariaLabel);
    return [document.title, page.innerHTML.replace(/<.*?>/g, " "), ...names].join(" ");
}"""
# Whether each label's characters, and each row's cards or draws, lie from left to right.
IN_ORDER = """() => {
    const rising = (boxes) => boxes.every((box, i) => !i || box.x > boxes[i - 1].x);
    const shown = (what) => [...document.querySelectorAll(what)].filter((e) => e.offsetParent);
    const letters = ({ firstChild: text }) => [...text.data].map((_, i) => {
        const range = new Range();
        range.setStart(text, i);
        range.setEnd(text, i + 1);
        return range.getBoundingClientRect();
    });
    const cards = (row) => [...row.children].map((card) => card.getBoundingClientRect());
    return [
        ...shown(".whole, .label, .gain, .loss").map(letters),
        ...shown(".cards, #hand, .drew").map(cards),
    ].map(rising);
}"""


def english_words(page):
    return set(re.findall("[A-Za-z]{2,}", page.evaluate(WORDS)))


def test_an_arabic_browser_plays_a_hand_in_arabic_on_an_arabic_keyboard(device):
    host = new_host([10])  # both are all in at once
    Automatic(host, "Bo")
    with serving(host) as link:
        layla = device(link, locale="ar-EG")
        page = layla.page
        assert page.evaluate("[document.documentElement.lang, document.dir]") == ["ar", "rtl"]
        layla.press("جلوس")
        expect(page.get_by_role("alert")).to_have_text("يُرجى كتابة اسم أولًا.")
        page.get_by_role("textbox", name="الاسم").fill("ليلى")
        layla.press("جلوس")

        def strike(button, key, code):
            expect(layla.button(button)).to_be_enabled()
            page.dispatch_event("body", "keydown", {"key": key, "code": code})

        strike("توزيع", "ي", "KeyD")
        strike("مجاراة", "ؤ", "KeyC")
        strike("اكتفاء", "٢", "Digit2")
        expect(page.locator("#hand button").nth(1)).to_have_attribute("aria-pressed", "true")
        assert english_words(page) == set()
        assert set(page.evaluate(IN_ORDER)) == {True}
        strike("تبديل ورقة", "ي", "KeyD")
        for _ in range(2):
            strike("اكتفاء", "ح", "KeyP")
        expect(layla.status).to_have_text("تم التحقق من التوزيع")
        layla.press("إعادة اليد")
        expect(page.get_by_role("dialog")).to_be_visible()
        assert english_words(page) == set()
        assert set(page.evaluate(IN_ORDER)) == {True}
        layla.press("إغلاق")
        expect(page.locator("#last-hand-replay")).to_be_empty()

        layla.choose_language("English")
        expect(layla.log).to_contain_text("ليلى calls 5.")
        expect(layla.log.locator("bdi").first).to_have_text("Bo")
        expect(page.get_by_role("status", name="Deal verified")).to_be_visible()
        assert not re.search("[\u0621-\u064a]", page.evaluate(WORDS))
        page.reload()
        expect(layla.log).to_contain_text("ليلى calls 5.")
        assert page.evaluate("[document.documentElement.lang, document.dir]") == ["en", "ltr"]
        layla.choose_language("العربية")
    layla.sees("أغلق المضيف الطاولة.")


def test_the_rules_examples_are_true_and_in_order_in_both_languages(device):
    with serving(new_host()) as link:
        ann = device(link)
        for language, rules, close in (
            ("العربية", "القواعد", "إغلاق"),
            ("English", "Rules", "Close"),
        ):
            ann.choose_language(language)
            ann.press(rules)
            hands = []
            for example in ann.page.get_by_role("dialog").get_by_role("listitem").all():
                faces = example.locator(".card").evaluate_all(
                    "(all) => all.map((card) => [card.textContent, ...card.classList])"
                )
                cards = [rank + suit[0] for rank, _, suit, *_ in faces]
                playing = [
                    card for card, face in zip(cards, faces, strict=True) if "dead" not in face
                ]
                hands.append(hand := evaluate(cards))
                assert playing == list(map(str, sorted(hand.playing, key=hand.cards.index)))
                expect(example.locator(".whole")).to_have_text(hand.label)  # with T for a ten
            assert len(set(hands)) == 5
            assert hands == sorted(hands, key=lambda hand: hand.rank)
            assert set(ann.page.evaluate(IN_ORDER)) == {True}
            ann.press(close)
