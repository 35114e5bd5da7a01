"""Checks on what a game is made from: stacks, stakes and names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple

from .._arguments import whole_number
from ..cards import LONGEST_TEXT
from ..errors import BadugiError, count_of, quote
from .betting import MOST_SEATS

MOST_CHIPS = 10**18  # eight such stacks still fit the 64-bit integers of a history's TOML
_NOT_LISTS = (str, bytes, bytearray, Mapping, Set)


class Stakes(NamedTuple):
    """The blinds and bets of a game, in chips, as `View.stakes` gives them.

    Attributes
    ----------
    small_blind, big_blind : int
        In full, even where a player was too short to post so much.
    small_bet, big_bet : int
        The bet in the first two rounds, and in the last two.
    ante : int
        What each seat pays before the blinds.
    cap : int
        The most bets in a round. The big blind counts as one.

    Examples
    --------
    >>> from badugi.game import Game
    >>> Game([100, 100], blinds=(5, 10), small_bet=10).view(0).stakes
    Stakes(small_blind=5, big_blind=10, small_bet=10, big_bet=20, ante=0, cap=4)
    """

    small_blind: int
    big_blind: int
    small_bet: int
    big_bet: int
    ante: int
    cap: int


def read_stakes(blinds: Any, small_bet: Any, big_bet: Any, ante: Any, cap: Any) -> Stakes:
    pair = short_list(blinds, "blinds", 2)
    if len(pair) != 2:
        raise BadugiError("blinds must be two amounts, (small, big)")
    small, big = _amount(pair[0], "the small blind", 0), _amount(pair[1], "the big blind", 1)
    if small > big:
        raise BadugiError(f"the small blind, {small}, is more than the big blind, {big}")
    small_bet = _amount(small_bet, "small_bet", 1)
    big_bet = 2 * small_bet if big_bet is None else _amount(big_bet, "big_bet", 1)
    if big_bet < small_bet:
        raise BadugiError(f"big_bet, {big_bet}, is less than small_bet, {small_bet}")
    return Stakes(small, big, small_bet, big_bet, _amount(ante, "ante", 0), _amount(cap, "cap", 1))


def read_stacks(stacks: Any) -> tuple[int, ...]:
    given = short_list(stacks, "stacks", MOST_SEATS)
    if not 2 <= len(given) <= MOST_SEATS:
        found = "more" if len(given) > MOST_SEATS else len(given)
        raise BadugiError(f"a game has 2 to {MOST_SEATS} seats, with a stack each, not {found}")
    return tuple([_amount(stack, f"the stack of seat {s}", 1) for s, stack in enumerate(given)])


def read_names(names: Any, seats: int) -> tuple[str, ...]:
    given = short_list(names, "names", seats)
    if len(given) != seats:
        found = "more names" if len(given) > seats else count_of(len(given), "name")
        raise BadugiError(f"there are {seats} seats but {found}")
    return tuple([plain_text(name, f"the name of seat {seat}") for seat, name in enumerate(given)])


def plain_text(text: Any, name: str) -> str:
    """Text that a history can hold."""
    if not isinstance(text, str):
        raise TypeError(f"{name} must be text, not {type(text).__name__}")
    if len(text) > LONGEST_TEXT:
        raise BadugiError(f"{name} has {len(text):,} characters, and the most is {LONGEST_TEXT:,}")
    try:
        return text.encode().decode()
    except UnicodeEncodeError:
        raise BadugiError(f"{name}, {quote(text)}, is not valid Unicode") from None


def short_list(given: Any, name: str, most: int) -> list[Any]:
    """The items in order, but only one more than `most`: an endless iterator must end too."""
    plain = isinstance(given, (list, tuple))  # much quicker to ask than the abstract classes
    if not plain and (isinstance(given, _NOT_LISTS) or not isinstance(given, Iterable)):
        raise TypeError(f"{name} must be a list, not {type(given).__name__}")
    return list(islice(given, most + 1))


def _amount(value: Any, name: str, least: int) -> int:
    if type(value) is int and least <= value <= MOST_CHIPS:
        return value
    return whole_number(whole_number(value, name, least), name, least, MOST_CHIPS)
