"""The practice opponent against five scripts, on duplicate deals. It takes some minutes."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from badugi import bots
from harness import heading, report

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.scripts import bluffer, caller, losses_to_practice, maniac, regular, rock

# Each new line of play costs a solve. A narrow margin needs many hands to show.
HANDS = {bluffer: 2000, caller: 1000, maniac: 1000, rock: 2000, regular: 6000}


def margin(name: str, mbb: float, error: float, hands: int, at_least: float) -> None:
    detail = f"{mbb:+,.0f} ± {error:,.0f} mbb, over {hands:,} hands"
    report(name, mbb / error, "standard errors", at_least=at_least, detail=detail)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for script, hands in HANDS.items():
        parser.add_argument(f"--{script.__name__}", type=int, default=hands, metavar="HANDS")
    asked = vars(parser.parse_args())

    heading("What each script loses to the practice opponent")
    book = bots.solved(seed=1)
    for script in HANDS:
        if hands := asked[script.__name__]:
            result = bots.match([book, script], hands=hands, seed=1)
            name = f"the {script.__name__}, heads-up"
            margin(name, result.mbb[0], result.std_error[0], result.hands, at_least=3)
    for seats, deals in (3, 30), (6, 15):
        mbb = 1000 * losses_to_practice(bluffer, deals, seats)
        name = f"the bluffer, at a table of {seats}"
        margin(name, mbb.mean(), mbb.std(ddof=1) / deals**0.5, seats * deals, at_least=0)


if __name__ == "__main__":
    main()
