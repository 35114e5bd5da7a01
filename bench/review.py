"""`badugi review` with no prices beside `verify`, and its page for 10,000 hands in Chromium.

Give `command` or `page` to run only that part.
"""

from __future__ import annotations

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from harness import best_times, check, heading, peak_memory, report

SAMPLE = Path(__file__).resolve().parent.parent / "tests/histories/fixtures/pokerstars.txt"
PLAYER = "Hero"
SHORT, FEW, MANY = 200, 1_000, 10_000
BADUGI = [sys.executable, "-m", "badugi"]

# Scrolls by so many pixels at each frame, and gives the mean time of a frame.
SCROLL = """async ([pixels, frames]) => {
  const list = document.getElementById("list");
  list.scrollIntoView();
  const frame = () => new Promise(requestAnimationFrame);
  const started = await frame();
  for (let i = 0; i < frames; i++) {
    list.scrollTop += pixels;
    await frame();
  }
  return (performance.now() - started) / frames;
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

    paths = {hands: folder / f"{hands}.html" for hands in (SHORT, MANY)}
    for hands, path in paths.items():
        run(review_of(history_of(hands, folder), "--html", str(path)))
    report("its size", paths[MANY].stat().st_size / 1e6, "MB")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 1280, "height": 740})
        rounds = [{hands: visit(tab, path) for hands, path in paths.items()} for _ in range(2)]
        browser.close()
    for work in rounds[0][MANY]:
        short, long = (min(times[hands][work] for times in rounds) for hands in paths)
        report(work, long, "ms", detail=f"{long / short:.2g} x the time with {SHORT} hands")


def visit(tab, path: Path) -> dict[str, float]:
    """The milliseconds that each part of a visit takes."""
    tab.goto("about:blank")
    started = time.perf_counter()
    tab.goto(path.as_uri())
    tab.evaluate(CLICK, "#player")  # which waits until the page is painted
    times = {"opening": 1000 * (time.perf_counter() - started)}
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    for work, pixels, frames in (("scrolling", 52, 40), ("dragging the bar", 900, 10)):
        before = work_done(devtools)
        times[f"a frame while {work}"] = tab.evaluate(SCROLL, [pixels, frames])
        times[f"the page's own CPU time, {work}"] = (work_done(devtools) - before) / frames
    devtools.detach()
    check(tab.evaluate("document.getElementById('list').scrollTop") > 5000, "the list scrolls")
    times["sorting by result"] = tab.evaluate(CLICK, "[value=result]")
    times["opening the first replay"] = tab.evaluate(CLICK, "#rows .row")
    check(tab.is_visible(".replay .seat >> nth=0"), "the replay opens")
    return times


def work_done(devtools) -> float:
    """The CPU time of the page's main thread so far, in milliseconds."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")


if __name__ == "__main__":
    parts = {"command": command, "page": page}
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
