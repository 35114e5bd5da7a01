"""The practice opponent against five scripts, on duplicate deals. It takes some minutes."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from harness import heading, report

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.scripts import bluffer, caller, maniac, match, regular, rock

# Each new line of play costs a solve. A narrow margin needs many deals to show.
DEALS = {bluffer: 1500, caller: 3000, maniac: 8000, rock: 2500, regular: 15_000}


def margin(name: str, losses, seats: int, at_least: float) -> None:
    mean, error = 100 * losses.mean(), 100 * losses.std(ddof=1) / len(losses) ** 0.5
    detail = f"{mean:+.1f} ± {error:.1f} big bets in 100 hands, over {seats * len(losses):,}"
    report(name, mean / error, "standard errors", at_least=at_least, detail=detail)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for script, count in DEALS.items():
        parser.add_argument(f"--{script.__name__}", type=int, default=count, metavar="DEALS")
    asked = vars(parser.parse_args())
    deals = {script: count for script in DEALS if (count := asked[script.__name__]) > 1}
    heading("What each script loses to the practice opponent")
    for script, losses in zip(deals, match(deals), strict=True):
        margin(f"the {script.__name__}, heads-up", losses, 2, 3)
    margin("the bluffer, with an ante", *match({bluffer: 50}, ante=2), 2, 0)
    margin("the bluffer, at a table of three", *match({bluffer: 30}, seats=3), 3, 0)
    margin("the bluffer, at a table of six", *match({bluffer: 15}, seats=6), 6, 0)
