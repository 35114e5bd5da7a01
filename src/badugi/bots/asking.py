"""What a bot is, and how to ask one for its actions without trusting it."""

from __future__ import annotations

import os
import sysconfig
import traceback
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import seed_key
from .._arrays import integers
from ..errors import BadugiError, count_of, printable
from ..game.tables import ACTIONS, refusal
from .features import position_in_words

Bot: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
"""A function from observations (n, features) and legal actions (n, 19) to actions (n,)."""
Turns: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.bool_]]  # a bot's two arguments

# The faults of a bad answer, as `BotError.fault` has them.
NOT_INTEGERS = "did not return integers"
WRONG_SHAPE = "returned a wrong shape"
ILLEGAL_ACTION = "chose an illegal action"

# The most threads that a bot may use. A match sets it, and None is one for each core.
THREADS: ContextVar[int | None] = ContextVar("THREADS", default=None)


class BotError(BadugiError):
    """A bot gave no legal action. The message names its cards, and `fault` does not."""

    fault = ""  # such as "raised KeyError", which a whole table may be told


def generator_from(seed: int | None) -> np.random.Generator:
    return np.random.default_rng(int.from_bytes(seed_key(seed), "little"))


def bot_name(bot: Bot) -> str:
    return printable(str(getattr(bot, "__name__", type(bot).__name__)))


def ask(
    bot: Bot, name: str, observations: NDArray[np.uint8], legal: NDArray[np.bool_]
) -> NDArray[np.int64]:
    """A legal action for each turn, or else a `BotError`. The bot gets copies of its own."""
    return ask_about(bot, name, lambda: (observations.copy(), legal.copy()))


def ask_about(bot: Bot, name: str, new_turns: Callable[[], Turns]) -> NDArray[np.int64]:
    """As `ask`. A bot may change its arrays, so they are made again if there is a fault to tell."""
    observations, legal = new_turns()
    try:
        answer = bot(observations, legal.copy())
    except (Exception, SystemExit) as error:
        observations, _ = new_turns()
        turns = observations[_rows_that_raise(bot, observations, legal, type(error))]
        raise _error(name, f"raised {type(error).__name__}", turns, _cause(error)) from error
    try:
        given = integers(answer, "the answer")
    except Exception as error:  # any object may be returned, and may fail in any way
        raise _error(name, NOT_INTEGERS, new_turns()[0], str(error)) from None
    if given.shape != (len(legal),):
        cause = f"the shape is {given.shape}, where an action for each turn is {(len(legal),)}"
        raise _error(name, WRONG_SHAPE, new_turns()[0], cause)

    is_action = (given >= 0) & (given < ACTIONS)
    actions = np.where(is_action, given, 0).astype(np.int64)
    is_legal = is_action & legal.take(np.arange(0, legal.size, ACTIONS) + actions)
    if not is_legal.all():
        row = int(is_legal.argmin())
        cause = str(refusal(f"row {row}", int(given[row]), legal[row]))
        raise _error(name, ILLEGAL_ACTION, new_turns()[0][row : row + 1], cause)
    return actions


def _rows_that_raise(
    bot: Bot, observations: NDArray[np.uint8], legal: NDArray[np.bool_], kind: type[BaseException]
) -> NDArray[np.intp]:
    """Halve the batch for as long as a half raises too, to find the turn that is the cause."""

    def raises(rows: NDArray[np.intp]) -> bool:
        try:
            bot(observations[rows], legal[rows])
        except (Exception, SystemExit) as error:
            return type(error) is kind
        return False

    rows = np.arange(len(legal))
    while len(rows) > 1:
        half = next(filter(raises, np.array_split(rows, 2)), None)
        if half is None:
            break
        rows = half
    return rows


def _cause(error: BaseException) -> str:
    """The error's message, and the last line that led to it outside any installed library."""
    folders = *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), Path(__file__).parents[1]
    libraries = tuple(f"{folder}{os.sep}" for folder in folders)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(libraries)]
    return f"{error} ({own[-1].filename}, line {own[-1].lineno})".lstrip() if own else str(error)


def _error(name: str, fault: str, turns: NDArray[np.uint8], cause: str) -> BotError:
    position = position_in_words(turns[0])
    if len(turns) > 1:
        position = f"{count_of(len(turns), 'turn')} at once, of which the first is {position}"
    error = BotError(f"the bot {name} {fault}: {cause}\nThe position: {position}")
    error.fault = fault
    return error
