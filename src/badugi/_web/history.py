"""What a table takes up again from its file."""

from contextlib import suppress
from pathlib import Path

from .._files.text import TextFile
from ..histories._phh.sections import sections
from ..histories.report import Fault
from .limits import MOST_CHIPS

_MOST_WON = 1000 * MOST_CHIPS


def last_stacks(path: Path) -> dict[str, int]:
    """Each name's chips after its last hand in a browser, the latest last."""
    stacks: dict[str, int] = {}
    if not (path.exists() and path.stat().st_size):
        return stacks
    for section in sections(TextFile(path).lines()):
        # A hand at a terminal has words. One that a crash cut off has no whole list of actions.
        if section.has("_deal_words") or not (
            section.has("_deal_seeds") and section.has("actions")
        ):
            continue
        with suppress(Fault, KeyError, TypeError, ValueError):
            fields = section.fields()
            for name, chips in zip(fields["players"], fields["finishing_stacks"], strict=True):
                if type(name) is str and type(chips) is int and 0 <= chips <= _MOST_WON:
                    stacks.pop(name, None)
                    stacks[name] = chips
    return stacks
