"""`badugi review` with no prices beside `verify`, and its page for 10,000 hands in Chromium.

Give `command` or `page` to run only that part.
"""

from __future__ import annotations

import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from harness import best_times, check, heading, peak_memory, report

SAMPLE = Path(__file__).resolve().parent.parent / "tests/histories/fixtures/pokerstars.txt"
PLAYER = "Hero"
FEW, MANY = 1_000, 10_000
BADUGI = [sys.executable, "-m", "badugi"]

# Scrolls a row at each frame, then jumps about as a drag of the bar does, and times the frames.
SCROLL = """async () => {
  const list = document.getElementById("list");
  list.scrollIntoView();
  const frame = () => new Promise(requestAnimationFrame);
  const times = [await frame()];
  for (let i = 0; i < 120; i++) {
    list.scrollTop += i < 90 ? 52 : list.scrollHeight / 40;
    times.push(await frame());
  }
  return times.slice(1).map((time, i) => time - times[i]);
}"""
CLICK = """async (selector) => {
  const started = performance.now();
  document.querySelector(selector).click();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""


def history_of(hands: int, folder: Path) -> Path:
    """One of the sample's hands again and again, with the player in any of its three seats."""
    text = "PokerStars " + SAMPLE.read_text("utf-8").split("PokerStars ")[2]
    choose = random.Random(1).choice
    path = folder / f"{hands}.txt"
    with path.open("w", encoding="utf-8") as file:
        for hand in range(1, hands + 1):
            renamed = text.replace(choose(["North", "East", "South"]), PLAYER)
            file.write(renamed.replace("#", f"#{hand}", 1))
    return path


def review_of(path: Path, *options: str) -> list[str]:
    return [*BADUGI, "review", str(path), "--player", PLAYER, "--no-prices", *options]


def run(command: list[str]) -> bytes:
    return subprocess.run(command, check=True, capture_output=True).stdout


def command(folder: Path) -> None:
    heading("A review with no prices, as a command")
    few, many = history_of(FEW, folder), history_of(MANY, folder)
    totals = json.loads(run(review_of(few, "--json")))["totals"]
    check(sum(total["hands"] for total in totals) == FEW, "every hand counts")
    jobs = {
        "verify": partial(run, [*BADUGI, "verify", str(many)]),
        "many": partial(run, review_of(many)),
        "few": partial(run, review_of(few)),
    }
    best = best_times(jobs, rounds=2)
    rate = f"{MANY / best['many']:,.0f} hands a second"
    report(
        f"{MANY:,} hands", best["many"] / best["verify"], "x verify's time", at_most=2, detail=rate
    )
    report("ten times the hands", best["many"] / best["few"], "x the time", at_most=11)
    report(f"memory for {MANY:,} hands", peak_memory(review_of(many)), "MB")


def page(folder: Path) -> None:
    heading(f"The page for {MANY:,} hands, in Chromium")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        print("skipped: chromium is not installed")
        return
    from playwright.sync_api import sync_playwright

    path, history = folder / "review.html", history_of(MANY, folder)
    started = time.perf_counter()
    run(review_of(history, "--html", str(path)))
    size = f"{path.stat().st_size / 1e6:.1f} MB"
    report("reading and writing", time.perf_counter() - started, "s", detail=size)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 1280, "height": 740})
        started = time.perf_counter()
        tab.goto(path.as_uri())
        tab.wait_for_selector("#rows .row")
        report("opening", time.perf_counter() - started, "s")
        frames = tab.evaluate(SCROLL)
        check(tab.evaluate("document.getElementById('list').scrollTop") > 1e5, "the list scrolls")
        for work, times in (("scrolling", frames[:90]), ("dragging the bar", frames[90:])):
            slowest = f"the slowest takes {max(times):.0f} ms"
            report(f"a frame while {work}", statistics.median(times), "ms", detail=slowest)
        report("sorting by result", tab.evaluate(CLICK, "[value=result]"), "ms")
        report("opening the first replay", tab.evaluate(CLICK, "#rows .row"), "ms")
        check(tab.is_visible(".replay .seat >> nth=0"), "the replay opens")
        browser.close()


if __name__ == "__main__":
    parts = {"command": command, "page": page}
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
