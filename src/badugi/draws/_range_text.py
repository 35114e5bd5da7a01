"""Reading the text of a whole range: its items, what they leave out, and their weights."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..batch import index_many
from ..cards import names_of, read_ids
from ..errors import BadugiError, count_of, quote
from ..hands import ALL_HANDS, WORST_RANK
from ._weights import alike, packed
from .notation import FORMS, RANK, capitalized, plain, read_part, with_size_of

# Text that was meant as cards.
SUITED = re.compile(
    r"(?:[0-9]|(?<![a-z])[atjqk])[ -]?[cdhs](?![a-z]{2}|[ei]\b)|(?:[atjqk][cdhs]){2}|[♠-♧🂠-🃟]| of ",
    re.I,
)
_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_WEIGHED = r":| at weight "


class Reading(NamedTuple):
    """What a range's text says."""

    weights: bytes
    words: str
    caution: str = ""  # where it may not say what was meant


class _Hands(NamedTuple):
    """A set of holdings, with a flag for each rank or else for each hand index."""

    flags: NDArray[np.bool_]
    words: list[str]
    short: list[str]  # its parts that have a `+` and fewer than four cards


@lru_cache(maxsize=32)
def read_range(text: str) -> Reading:
    """Items are read in turn, so a later weight replaces an earlier."""
    items = _items(plain(text))
    if not items:
        raise BadugiError(f"the range is empty. {FORMS}")
    try:
        return _read_items(items)
    except BadugiError as error:
        cause = str(error).removeprefix(f"in {quote(items[0])}, " * (len(items) == 1))
        raise BadugiError(f"{quote(text)}: {cause}") from None


def _items(text: str) -> list[str]:
    text = re.sub(rf"((?:{_WEIGHED}) ?{_NUMBER} ?%?) or ", r"\1,", text)
    items = [
        item for item in re.split(r"[,;،]| or (?=not )", text) if item.strip() not in ("", "or")
    ]
    if all(re.fullmatch(RANK, item.strip()) for item in items):
        items = [" ".join(items)] if items else []
    return [" ".join(item.split()).removeprefix("or ") for item in items]


def _read_items(items: list[str]) -> Reading:
    weights = np.zeros(WORST_RANK + 1)
    words: list[str] = []
    added: list[str] = []
    left_out: list[str] = []
    for item in items:
        if item.startswith("but not "):  # out of all the items before it
            hands, weight = _group(item.removeprefix("but not ")), 0.0
            words.append(f"but not {' or '.join(hands.words)}")
            left_out += hands.short * _has_badugi(weights)
        else:
            item, *given = re.split(_WEIGHED, item, maxsplit=1)
            weight = _weight(*given) if given else 1.0
            hands = _difference(item, left_out)
            at_weight = f" at weight {np.format_float_positional(weight)}" * (weight < 1)
            if at_weight:
                words.append(" or ".join(hands.words) + at_weight)
            else:
                words += [each for each in hands.words if each not in words[-1:]]
            added += hands.short
        flags, weights = alike(hands.flags, weights)
        weights = np.where(flags, weight, weights)
    in_words = "; or ".join(words).replace("; or but not", "; but not")
    return Reading(packed(weights), in_words, _caution(weights, added, left_out))


def _caution(weights: NDArray[np.float64], added: list[str], left_out: list[str]) -> str:
    """Players often take `7 tri+` to have the badugis too."""
    if not _has_badugi(weights):
        form = '"{0}" holds no badugi. To add them, write "badugi, {0}".'
        return form.format(added[0]) if added else ""
    form = '"{0}" holds no badugi, so they stay in. To add them to it, write "badugi or {0}".'
    return form.format(left_out[0]) if left_out else ""


def _has_badugi(weights: NDArray[np.float64] | NDArray[np.bool_]) -> bool:
    return bool(np.logical_and(*alike(_group("badugi").flags, weights)).any())


def _weight(text: str) -> float:
    number = re.fullmatch(rf" ?({_NUMBER}) ?(%?)", text)
    weight = float(Decimal(number[1]) / (100 if number[2] else 1)) if number else 0
    if not 0 < weight <= 1:
        raise BadugiError(
            f"{quote(text.strip())} is no weight. Write one that is above 0 and at most 1, "
            'last in its item, as in "A23:0.5" or "A23:50%".'
        )
    return weight


def _difference(text: str, left_out: list[str]) -> _Hands:
    """One group less the others. The short parts of those are added to `left_out`."""
    first, *others = map(_group, re.sub("^not ", "random but not ", text).split(" but not "))
    flags, words = first.flags, first.words
    for other in others:
        flags = np.greater(*alike(flags, other.flags))
        words = [f"{' or '.join(words)} but not {' or '.join(other.words)}"]
        left_out += other.short * _has_badugi(flags)
    return _Hands(flags, words, first.short)


def _group(text: str) -> _Hands:
    """Parts with `or` between them."""
    texts = [part.strip() for part in re.split(r" or\b(?! better| a better| worse|-better)", text)]
    texts = [part for part in texts if part] or [text]
    for at in reversed(range(len(texts) - 1)):  # as in `6 or 7 badugi or 8 tri`
        texts[at] = with_size_of(texts[at + 1], texts[at])
    group = _Hands(np.zeros(WORST_RANK + 1, np.bool_), [], [])
    for part in texts:
        try:
            hands = _part(part)
        except BadugiError as error:
            raise BadugiError(f"in {quote(part)}, {error}") from None
        flags = np.logical_or(*alike(group.flags, hands.flags))
        group = _Hands(flags, group.words + hands.words, group.short + hands.short)
    return group


def _part(text: str) -> _Hands:
    flags = np.zeros(WORST_RANK + 1, np.bool_)
    if text.removeprefix("the ").startswith("top"):
        from ._strength import top_ranks  # which samples ranges

        share = re.fullmatch(rf"(?:the )?top ?({_NUMBER}) ?(?:%|percent)", text)
        if not share or not 0 < float(share[1]) <= 100:
            raise BadugiError('give a share above 0% and at most 100%, as in "top 20%"')
        flags[top_ranks(float(share[1]) / 100 * ALL_HANDS)] = True
        return _Hands(flags, [f"the top {share[1]}%"], [])
    try:
        part = read_part(text)
    except BadugiError:
        if SUITED.search(text):
            return _holding(text)
        raise
    flags[part.ranks] = True
    return _Hands(flags, [part.words], [capitalized(text)] if part.better and part.size < 4 else [])


def _holding(text: str) -> _Hands:
    if re.search(r"[+-]$| or[ -]| to ", text):
        raise BadugiError("cards with suits are one holding. For more, leave the suits out.")
    ids = read_ids(text)
    if len(ids) != 4:
        raise BadugiError(f"this is no range: {count_of(len(ids), 'card')}, and a holding has four")
    flags = np.zeros(ALL_HANDS, np.bool_)
    flags[index_many(list(ids))] = True
    return _Hands(flags, [names_of(ids)], [])
