"""The review's file in Chromium. It is also where the replay's script is tried."""

import shutil

import pytest

from badugi import histories
from support.commands import badugi
from support.games import check_down, deck_with, new_game, play
from support.histories import as_phhs
from support.pokerstars import HAND, rewritten

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect


@pytest.fixture(scope="module")
def tab():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("these tests need a browser, and chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser.new_page(viewport={"width": 390, "height": 844})
        browser.close()


@pytest.fixture
def opened(tab, tmp_path):
    """Opens the review of a history. The page may meet no error, and load nothing."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_review(text, *options):
        (history := tmp_path / "hands").write_text(text, "utf-8")
        assert badugi("review", history, "--html", tmp_path / "review.html", *options).status == 0
        tab.goto((tmp_path / "review.html").as_uri())
        return tab

    yield open_review
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


def test_a_hand_is_replayed_move_by_move_with_its_prices(opened):
    page = opened(rewritten(HAND, {"As 2h 4c Kc": "As 2h 4c 3d", "[Kc]": "[3d]"}))
    expect(page.locator("#net")).to_have_text("+$2.30")
    page.get_by_role("button", name="throw 3d").click()
    caption, seats = page.locator(".caption"), page.locator(".seat")
    expect(caption).to_contain_text("of the pot. Best: stand pat.Held As 2h 3d 4c.")
    expect(page.locator(".seat .fresh")).to_have_text("9")
    expect(page.locator(".seat .label")).to_have_text(["9-4-2-A"])  # Cy's is still face down
    page.keyboard.press("ArrowLeft")
    expect(caption).to_contain_text("Bo calls $1.00.No verdict.")
    expect(page.locator(".pot")).to_have_text("Pot $4.50")
    expect(seats.locator(".stack")).to_have_text(["$38.00", "$38.00", "$39.50"])
    page.get_by_role("button", name="To the end").click()
    expect(caption).to_have_text("Bo wins $4.30.")
    expect(page.locator(".seat .label")).to_have_text(["9-4-2-A", "J-6-5-3"])


def test_cards_that_were_hidden_in_play_show_when_asked_for(opened):
    game = play(new_game(100, 100, deck=deck_with("As 2h 3d 4c Ks Kh Kd Kc")), "fold")
    page = opened(histories.dumps(game), "--player", "p2", "--no-prices")
    page.locator("#rows .row").click()
    expect(page.locator(".seat .label")).to_have_text(["K"])
    page.get_by_label("Show every known card").check()
    expect(page.locator(".seat .label")).to_have_text(["K", "4-3-2-A"])


def test_the_list_is_sorted_searched_and_scrolled_to_its_end(opened):
    deck = deck_with("As 2h 3d 4c Ks Kh Kd Kc")
    scripts = ["fold"] * 60
    scripts[20], scripts[30] = "raise fold", "raise call"  # the best hand folds; it wins 20
    games = [check_down(play(new_game(500, 500, deck=deck), script)) for script in scripts]
    texts = [f"hand = {n}\n{histories.dumps(game)}" for n, game in enumerate(games, 1)]
    page = opened(as_phhs(texts), "--player", "p1")
    rows = page.locator("#rows .row")
    assert rows.count() < 30
    page.locator("#list").evaluate("list => list.scrollTop = 1e6")
    expect(rows.last).to_contain_text("Hand 60")
    for button, first in [("Result", "Hand 21"), ("Result", "Hand 31"), ("Time", "Hand 1big")]:
        page.get_by_role("button", name=button).click()
        expect(rows.first).to_contain_text(first)
    page.get_by_role("button", name="Cost", exact=True).click()
    costs = [float(text.removesuffix(" bb")) for text in rows.locator(".cost").all_inner_texts()]
    assert costs == sorted(costs, reverse=True) != []
    expect(rows.first.locator(".cost")).to_be_visible()
    page.get_by_role("searchbox").fill("59")
    expect(rows).to_have_count(1)


def test_each_currency_is_shown_by_itself(opened):
    page = opened(HAND + rewritten(HAND, {"#7": "#8", "USD": "CAD"}), "--no-prices")
    page.get_by_role("combobox").select_option(index=1)
    expect(page.locator("#scope")).to_have_text("1 hand · CAD")
    expect(page.locator("#rows bdi")).to_have_text(["Hand 8"])


@pytest.mark.parametrize(
    "name", ["</script></title><b id=x>", "<!--<script>", "$player &amp; \u2028\\", "\u202eمريم 7"]
)
def test_a_name_stays_text(opened, name):
    game = check_down(new_game(100, 100, names=["Ann", "Bo"]))
    escaped = "".join(f"\\u{ord(letter):04x}" for letter in name)
    text = f'hand = "{escaped}"\n' + histories.dumps(game).replace('"Ann"', f'"{escaped}"')
    page = opened(text, "--player", name, "--no-prices")
    page.locator("#rows .row").click()
    for place in ("#player bdi", "#hand-title bdi", ".you .name bdi"):
        assert page.locator(place).text_content() == name
    assert page.locator("#x").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
