"""What a cell looks like: cards, mistyped cards, a column's name, or other words.

These are guesses, and only ever choose between columns or between a heading and an error.
Which cards a cell holds is for the card reader alone to say.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from ..cards import LONGEST_TEXT, read_ids
from ..errors import BadugiError

_RANK = "(?:10|[2-9tjqka])"
_SUIT = "[cdhs♠-♧]"
_SPACE_BEFORE_SUIT = re.compile(rf" (?={_SUIT}(?!\w))")
_SUIT_LETTER = re.compile("[cdhsCDHS]")
_WORD = re.compile(r"(?:[^\W_]|[♠-♧🂡-🃞])+")
_CARD_WORD = re.compile(
    "(?:ace|deuce|two|trey|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
    "|club|diamond|heart|spade)s?"
)
# Such as AKQJ, AKs, AxKx and xxxx: letters, but no word.
_SHORTHAND = re.compile("[tjqkax]+[cdhsor]?|(?:[tjqka][cdhsx])+[tjqka]?")
# Four ranks, each with some short attempt at a suit; or ranks run together, as in A23K or 9-4-2-A.
_GARBLED_CARD = r"(?:10|[2-9]|[tjqka](?![a-z]{3}))\D{0,8}"
_RANK_LIST = re.compile(
    rf"(?:{_GARBLED_CARD}[\s,;]){{3}}{_GARBLED_CARD}|(?=\S*[tjqka])(?:{_RANK}-?){{4}}(?:\s\D*)?"
)
_NO_HAND = re.compile(
    "nan|nil|none|null|fold(?:ed|s)?|muck(?:ed|s)?|hidden|missing|unknown|empty|error|value|ref"
)
_HAND_NAME = re.compile(
    r"(?:(?:hole|final|dealt|starting|badugi|my|player) ?)?(?:hand|card|holding)s?(?: ?\w)?"
)
_NUMBERED = re.compile(r"(.*?) ?([0-9]{1,2})")


@lru_cache(maxsize=4096)
def cards_in(cell: str) -> int:
    """How many cards a cell holds, or 0 if it cannot be read as cards."""
    if cell.isascii() and not _SUIT_LETTER.search(cell):  # refusing numbers one by one is slow
        return 0
    try:
        return len(read_ids(cell))
    except BadugiError:
        return 0


def seeming_cards(text: str) -> int:
    """How many cards seem to be meant, in text that may be mistyped or hold other words too."""
    words = _words(text)
    return sum(map(_cards_in_word, words)) + sum(bool(_CARD_WORD.fullmatch(w)) for w in words) // 2


def lists_ranks(text: str) -> bool:
    """Whether the text is a hand whose suits are missing, garbled or in another language."""
    plain = text[:100].strip().lower()
    return any(map(str.isdigit, plain)) and bool(_RANK_LIST.fullmatch(plain))


def has_prose(text: str) -> bool:
    """Whether the text has a word that is neither part of a hand nor stands in for one."""
    return any(
        len(letters) >= 3 or unicodedata.east_asian_width(letters[0]) == "W"
        for word in _words(text)
        if _cards_in_word(word) < 2
        for letters in re.findall(r"[^\W\d]+", word)
        if not any(kind.fullmatch(letters) for kind in (_CARD_WORD, _SHORTHAND, _NO_HAND))
    )


def name_of(cell: str) -> str:
    """A column's name, without letter case and punctuation."""
    return " ".join(_words(cell))


def names_a_hand(cell: str) -> bool:
    """Whether a cell is a name such as `Hand`, `hole_cards` or `Card 2`."""
    return bool(_HAND_NAME.fullmatch(name_of(cell)))


def numbered_runs(cells: Sequence[str]) -> list[list[int]]:
    """The places of each run of names that count up from 0 or 1, such as `c1 c2 c3 c4`."""
    runs: list[list[int]] = []
    expected = None
    for place, cell in enumerate(cells):
        match = _NUMBERED.fullmatch(name_of(cell))
        name = (match[1], int(match[2])) if match else None
        if name and name == expected:
            runs[-1].append(place)
        elif name and name[1] <= 1:
            runs.append([place])
        else:
            name = None
        expected = name and (name[0], name[1] + 1)
    return [run for run in runs if len(run) > 1]


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKC", text[:LONGEST_TEXT]).casefold()
    return tuple(_WORD.findall(_SPACE_BEFORE_SUIT.sub("", plain)))


def _cards_in_word(word: str) -> int:
    rank_first, suit_first = f"{_RANK}{_SUIT}|[🂡-🃞]", f"{_SUIT}{_RANK}|[🂡-🃞]"
    found = max(re.findall(rank_first, word), re.findall(suit_first, word), key=len)
    # "As" is a card and "As2h4c9x" is mostly cards, but "cash" is neither.
    share = sum(map(len, found)) / len(word)
    return len(found) if share >= (0.5 if len(found) > 1 else 1) else 0
