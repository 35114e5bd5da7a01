"""Finding the hands among the words of a command line, where cards may come unquoted."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..cards import read_ids
from ..errors import BadugiError

_VERSUS = re.compile(r"(?<![^\s])(?:vs?\.?|versus|against)(?![^\s])", re.IGNORECASE)


def split_hands(words: Sequence[str]) -> list[str]:
    """The text of each hand.

    `vs` parts hands. Without it, each word is a hand if it can be one by itself; but single
    cards, and the pieces of one, make up one hand together.
    """
    line = " ".join(words)
    if _VERSUS.search(line):
        hands = [hand.strip() for hand in _VERSUS.split(line)]
        if not all(hands):
            raise BadugiError('"vs" needs a hand on each side')
        return hands
    if any(_count(word) > 1 for word in words):
        return list(words)
    return [line] if words else []


def _count(word: str) -> int:
    """How many cards a word holds, or seems to hold where it cannot be read."""
    try:
        return len(read_ids(word))
    except BadugiError:
        return len(re.findall(r"(?:10|[2-9TJQKA])[cdhs♣♦♥♠]", word, re.IGNORECASE))
