"""Reading the words that players use for ranks and ranges."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from ..cards import check_length
from ..errors import BadugiError, quote
from ..hands import LOW_TO_HIGH, NUMBER_WORDS, WORST_RANK, plays

_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_HEIGHTS = (
    {letter: height for height, letter in enumerate(LOW_TO_HIGH.lower())}
    | {word: height for height, word in enumerate(_WORDS.split())}
    | {"10": 9, "deuce": 1}
)
_RANK = "|".join(sorted(_HEIGHTS, key=len, reverse=True))
_RANKS = rf"(?:(?!tri)(?>{_RANK})[ -]*)*+"
_PART = re.compile(
    rf"(?P<ranks>{_RANKS})(?P<fill>(?:x[ -]*)*+)(?P<high>(?:high|hi)[ -]*)?"
    r"(?P<size>badugi|tri|random)?(?:(?<=i)s)?[ -]*(?P<better>\+|or[ -]better)?"
)
_FORMS = 'Write ranks that play, such as "A23" or "A2xx", or words, such as "J badugi+" or "tri".'


class Part(NamedTuple):
    """One comma-separated part of a range: the ranks that its holdings have, and in words."""

    ranks: frozenset[int]
    words: str


def read_heights(text: str) -> tuple[int, ...] | None:
    """The ranks in text such as `9TJ`, as heights from the ace's 0, or None if it is not ranks."""
    plain = _plain(text).replace(",", " ").strip()
    if not re.fullmatch(_RANKS, plain):
        return None
    return tuple(_HEIGHTS[rank] for rank in re.findall(_RANK, plain))


def read_range(text: str) -> list[Part]:
    """The parts of a range."""
    pieces = re.split(r"[,;،]| or (?!better)", _plain(text))
    parts = []
    for piece in filter(None, map(str.strip, pieces)):
        try:
            parts.append(_part(piece))
        except BadugiError as error:
            place = f"in {quote(piece)}, " if len(pieces) > 1 else ""
            raise BadugiError(f"{quote(text)}: {place}{error}") from None
    if not parts:
        raise BadugiError(f"the range is empty. {_FORMS}")
    return parts


def _plain(text: str) -> str:
    check_length(text)
    letters = [
        "-" if unicodedata.category(letter) == "Pd" else str(unicodedata.decimal(letter, letter))
        for letter in unicodedata.normalize("NFKC", text)
        if unicodedata.category(letter) != "Cf"
    ]
    return " ".join("".join(c.lower() if c.isascii() else c for c in letters).split())


def _part(text: str) -> Part:
    if re.search(r"-$|\w- ", text):
        raise BadugiError('there is no "-" for "or worse". List the hands, with commas.')
    if span := re.fullmatch(rf"({_RANK}) ?- ?({_RANK}) (?:high )?(badugi|tri)s?", text):
        low, high = sorted(_HEIGHTS[rank] for rank in span.group(1, 2))
        if _HEIGHTS[span[1]] < high:
            tops = ", ".join(f"{top} {span[3]}" for top in LOW_TO_HIGH[low : high + 1])
            raise BadugiError(
                f'players use this in more than one sense. Write "{tops}", or '
                f'"{LOW_TO_HIGH[high]}{LOW_TO_HIGH[low]} {span[3]}" for the two highest cards.'
            )
    text = re.sub(r"^(.*?) ?(\+|or better) (badugis?|tris?)$", r"\1 \3+", text)
    match = _PART.fullmatch("random" if text == "any" else text)
    if match is None or not (match["ranks"] or match["size"]):
        foreign = next((letter for letter in text if letter.isalpha() and not letter.isascii()), "")
        cause = f" U+{ord(foreign):04X} is not a Latin letter." if foreign else ""
        raise BadugiError(f"this is no range.{cause} {_FORMS}")
    top = tuple(sorted((_HEIGHTS[r] for r in re.findall(_RANK, match["ranks"])), reverse=True))
    if match["size"] == "random":
        if top or match["fill"] or match["high"]:
            raise BadugiError('"random" is any hand, and takes no ranks')
        return Part(frozenset(range(1, WORST_RANK + 1)), "any four cards")
    if len(set(top)) < len(top):
        raise BadugiError("a rank is there twice, and a pair does not play. Write x for the spare.")
    size = _size(top, match)
    same_size = [rank for rank, play in enumerate(plays()) if len(play) == size]
    ranks = [rank for rank in same_size if plays()[rank][: len(top)] == top]
    if not ranks:
        raise BadugiError(
            f"the range is empty: no hand that plays {NUMBER_WORDS[size]} cards "
            f"has {_label(top)} as its highest. Aces are low."
        )
    if match["better"]:
        ranks = [rank for rank in same_size if rank <= ranks[-1]]
    return Part(frozenset(ranks), _in_words(top, size, bool(match["better"])))


def _size(top: tuple[int, ...], match: re.Match[str]) -> int:
    """How many cards play."""
    fill = match["fill"].count("x")
    if len(top) + fill > 4:
        raise BadugiError(f"these are {len(top) + fill} cards, and a holding has four")
    if match["size"]:
        size = 4 if match["size"] == "badugi" else 3
        if fill and (len(top), fill) != (size, 4 - size):
            raise BadugiError(f"x is a card that does not play: leave it out of a {match['size']}")
        return size
    if len(top) + fill == 4 or (len(top) == 3 and not match["high"]):
        return len(top)
    name = "".join(LOW_TO_HIGH[_HEIGHTS[rank]] for rank in re.findall(_RANK, match["ranks"]))
    plus = "+" if match["better"] else ""
    senses = [
        f'"{name} badugi{plus}" for four cards' * (top[-1] >= 4 - len(top)),
        f'"{name} tri{plus}" for three' * (top[-1] >= 3 - len(top)),
        f'"{name.ljust(4, "x")}{plus}" for a hand that plays only {_label(top)}',
    ]
    ways = [sense for sense in senses if sense]
    cause = "players use this in more than one sense" if ways[1:] else "this is not four cards"
    raise BadugiError(f"{cause}. Write {', or '.join(ways)}.")


def _label(top: tuple[int, ...]) -> str:
    return "-".join(LOW_TO_HIGH[height] for height in top)


def _in_words(top: tuple[int, ...], size: int, better: bool) -> str:
    kind = "badugi" if size == 4 else f"{NUMBER_WORDS[size]}-card hand"
    if not top:
        return f"any {kind}"
    if len(top) == size:
        return f"the {kind} {_label(top)}" + f" or a better {kind}" * better
    return f"any {_label(top)}-high {kind}" + f" or a better {kind}" * better
