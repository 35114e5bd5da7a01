"""The practice opponent against five scripts, on duplicate deals. It takes some minutes."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from harness import heading, report

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.scripts import SCRIPTS, bluffer, match


def margin(name: str, losses, seats: int, at_least: float) -> None:
    mean, error = 100 * losses.mean(), 100 * losses.std(ddof=1) / len(losses) ** 0.5
    detail = f"{mean:+.1f} ± {error:.1f} big bets in 100 hands, over {seats * len(losses):,}"
    report(name, mean / error, "standard errors", at_least=at_least, detail=detail)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3000, help="each is played from every seat")
    deals = parser.parse_args().deals
    heading("What each script loses to the practice opponent")
    for script, losses in zip(SCRIPTS, match(SCRIPTS, deals), strict=True):
        margin(f"the {script.__name__}, heads-up", losses, 2, 3)
    few = max(2, deals // 60)
    margin("the bluffer, with an ante", match([bluffer], few, ante=2)[0], 2, 0)
    margin("the bluffer, at a table of three", match([bluffer], few, seats=3)[0], 3, 0)
    margin("the bluffer, at a table of six", match([bluffer], few // 2 + 1, seats=6)[0], 6, 0)
