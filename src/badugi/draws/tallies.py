"""Adding up deals, and the standard error of what they show."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt
from operator import add
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.draws.setup import COLUMNS

Floats: TypeAlias = NDArray[np.float64]

# A row of counts has the losses first, then the pots shared by 1 to 8 players.
_SHARES = np.array([0, *(1 / players for players in range(1, COLUMNS))])
_FEWEST_FOR_SCATTER = 10


def shares_of(counts: Floats) -> Floats:
    """The pots won in each row. Not a matrix product, whose rounding depends on the machine."""
    shares: Floats = (counts * _SHARES).sum(axis=1)
    return shares


@dataclass(frozen=True)
class Tally:
    """Weighted counts from independent batches of deals.

    A batch has a weight w, and for each row a mean share of the pot x. Where deals are
    independent, each is a batch of weight 1.
    """

    counts: Floats
    deals: int
    batches: int
    weight: float  # the sum of w
    moments: Floats  # for each row, the sums of w², w²x and w²x²

    @classmethod
    def of_deals(cls, counts: Floats, deals: int) -> Tally:
        """The tally of independent deals."""
        moments = [np.full(len(counts), deals), shares_of(counts), shares_of(counts * _SHARES)]
        return cls(counts, deals, deals, deals, np.array(moments))

    @classmethod
    def of_batch(cls, counts: Floats, deals: int, weight: float) -> Tally:
        """The tally of deals that depend on each other, each of this weight."""
        total, won = np.full(len(counts), weight * deals), weight * shares_of(counts)
        moments = np.array([total * total, total * won, won * won])
        return cls(weight * counts, deals, 1, weight * deals, moments)

    def __add__(self, other: Tally) -> Tally:
        return Tally(*map(add, vars(self).values(), vars(other).values()))

    def chances(self) -> Floats:
        """The counts as shares of all deals."""
        return self.counts / self.weight

    def std_errors(self) -> Floats:
        """The standard error of each row's share of the pot."""
        # This many batches of equal weight would say as much.
        batches = self.weight * self.weight / float(self.moments[0, 0]) if self.weight else 0.0
        if batches < _FEWEST_FOR_SCATTER:  # so few can agree by chance: give the largest error
            return np.full(len(self.counts), 0.5 / sqrt(max(batches, 1)))
        mean = shares_of(self.chances())
        scatter = self.moments[2] - 2 * mean * self.moments[1] + mean * mean * self.moments[0]
        error = np.sqrt(np.maximum(scatter, 0) * batches / (batches - 1)) / self.weight
        # An outcome that n deals have not shown may still have a chance near 1 / n.
        floored: Floats = np.maximum(error, 1 / self.deals)
        return floored
