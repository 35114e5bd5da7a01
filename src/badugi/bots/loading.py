"""The bot that a word of the command line names."""

from __future__ import annotations

import importlib
import inspect
import os
import re
import sys
import traceback
from operator import attrgetter
from types import ModuleType
from typing import cast

from ..errors import BadugiError, naming, quote
from ..solver import load
from ._simple import caller, uniform
from ._solved import solved
from .asking import Bot
from .seating import check_is_made

BOT_HELP = "caller, uniform, solved, a saved solution's file, or module:name"

_MODULE_AND_NAME = re.compile(r"(\w[-\w.]*):(\w[\w.]*)")


def load_bot(text: str, seed: int | None = None) -> Bot:
    """One of `BOT_HELP`, or else a `BadugiError`. `seed` is for those of ours that mix."""
    if text == "caller":
        return caller
    if text == "uniform":
        return uniform(seed)
    if text == "solved":
        return solved(seed=seed)
    with naming(f"the bot {quote(text)} did not load"):
        is_module = re.search(r"\.py(:|$)", text)
        if os.path.isfile(text) and not is_module:  # asked first, since a path may have a colon too
            return solved(load(text), seed)
        if is_module or os.path.isfile(f"{text}.py"):
            raise BadugiError("for the function mine in mybot.py in this folder, write mybot:mine")
        if parts := _MODULE_AND_NAME.fullmatch(text):
            return _bot_in(_imported(parts[1]), parts[2])
        raise BadugiError(f"there is no such file. A bot is {BOT_HELP}")


def _imported(name: str) -> ModuleType:
    # An installed command does not look in the current folder, as `python -m` does. The folder
    # stays on the path, for whatever the bot imports later.
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise BadugiError(f"no module {name} is in this folder, or installed") from None
        raise BadugiError(f"importing {name} raised {_described(error)}") from None


def _bot_in(module: ModuleType, name: str) -> Bot:
    try:
        found = attrgetter(name)(module)
    except AttributeError:
        place = getattr(module, "__file__", None) or module.__name__
        raise BadugiError(f"{place} has no {name}") from None
    except Exception as error:
        raise BadugiError(f"reading {name} raised {_described(error)}") from None
    check_is_made(found)
    if inspect.isclass(found):
        raise BadugiError(f"{name} is a class. Make one in the module, and name that")
    if not _takes_two_arguments(found):
        raise BadugiError(f"{name} is not a function of two arguments, (observations, legal)")
    return cast(Bot, found)


def _takes_two_arguments(thing: object) -> bool:
    if not callable(thing):
        return False
    try:
        inspect.signature(thing, follow_wrapped=False).bind(None, None)
    except TypeError:
        return False
    except ValueError:  # compiled code may have no signature
        return True
    return True


def _described(error: BaseException) -> str:
    """The error, and the line of the innermost module that was being imported."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [f" ({f.filename}, line {f.lineno})" for f in frames if f.name == "<module>"]
    message = f": {error}" if str(error) else ""
    return f"{type(error).__name__}{message}{places[-1] if places else ''}"
