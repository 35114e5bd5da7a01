"""Badugi poker: ranking hands, triple-draw odds, and a provably fair table.

>>> evaluate("A♠ 2♥ 4♣ 9♦").label
'9-4-2-A'
"""

import os as _os
from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import reference
from ._core import rank, rank_mask
from ._labels import label, label_many
from .batch import (
    all_hands,
    deal_many,
    index_many,
    kernel,
    kernels,
    parse_many,
    playing_many,
    rank_many,
    rank_masks,
    rank_table,
    winners_many,
)
from .cards import Card, parse, to_mask
from .errors import BadugiError
from .hands import Hand, evaluate, winners

__all__ = [
    "BadugiError",
    "Card",
    "Hand",
    "Policy",
    "Range",
    "advise",
    "all_hands",
    "all_suit_classes",
    "deal_many",
    "draw_odds",
    "equity",
    "evaluate",
    "get_include",
    "index_many",
    "kernel",
    "kernels",
    "label",
    "label_many",
    "parse",
    "parse_many",
    "playing_many",
    "rank",
    "rank_many",
    "rank_mask",
    "rank_masks",
    "rank_table",
    "reference",
    "settle",
    "solve",
    "suit_class",
    "suit_class_many",
    "to_mask",
    "winners",
    "winners_many",
]

_MODULE_OF = {
    **dict.fromkeys(["Policy", "Range", "advise", "draw_odds", "equity"], "draws"),
    **dict.fromkeys(["all_suit_classes", "suit_class", "suit_class_many"], "_suit_classes"),
    "settle": "showdown",
    "solve": "solver",
}
_PARTS = ("bots", "draws", "game", "histories", "interop", "lowball", "review", "solver", "typing")


def get_include() -> str:
    """The folder of `badugi.h`, through which C and C++ extension modules call the evaluator.

    Returns
    -------
    str
        A folder to add to the compiler's include path.

    Examples
    --------
    >>> import os
    >>> "badugi.h" in os.listdir(get_include())
    True
    """
    return _os.path.dirname(__file__)


if _TYPE_CHECKING:
    from . import bots as bots
    from . import draws as draws
    from . import game as game
    from . import histories as histories
    from . import interop as interop
    from . import lowball as lowball
    from . import review as review
    from . import solver as solver
    from . import typing as typing
    from ._suit_classes import all_suit_classes, suit_class, suit_class_many
    from .draws import Policy, Range, advise, draw_odds, equity
    from .showdown import settle
    from .solver import solve
else:

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULE_OF, *_PARTS})

    def __getattr__(name: str) -> object:
        """Load the larger parts on first use, so that a program that only ranks starts fast."""
        if name in _MODULE_OF:
            globals()[name] = getattr(_import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
            return globals()[name]
        if name in _PARTS:
            return _import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
