"""Each bot's mean gain, less the part that luck explains, in memory that does not grow.

How many chips a unit of luck is worth depends on the bots, so that is fitted by regression. The
deals fall into `_FOLDS` groups, and each group is corrected by a fit to the others alone. A fit to
a deal's own result would bias the estimate.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_FOLDS = 8
_RIDGE = 1.0  # keeps the fit near 0 in a short match, and for a variate that is seldom in play


class Estimate:
    """A deal is a row: 1, each bot's gain, then each bot's variates. Only sums of products stay."""

    def __init__(self, players: int, variates: int) -> None:
        self._gains = 1 + np.arange(players)
        self._variates = 1 + players + np.arange(players * variates).reshape(players, variates)
        columns = 1 + players + players * variates
        self._products = np.zeros((_FOLDS, columns, columns))
        # Gains are counted from the first deal's, so that a sure result has no error of rounding.
        self._origin = np.zeros(players)

    @property
    def deals(self) -> int:
        return int(self._products[:, 0, 0].sum())

    def add(self, gains: Floats, variates: NDArray[np.floating]) -> None:
        """Take in more deals: gains (deals, bots), and variates of mean 0 (deals, bots, kinds)."""
        deals = len(gains)
        if not self.deals:
            self._origin = gains[0].copy()
        rows = np.hstack([np.ones((deals, 1)), gains - self._origin, variates.reshape(deals, -1)])
        parts = [rows[(fold - self.deals) % _FOLDS :: _FOLDS] for fold in range(_FOLDS)]
        self._products += [part.T @ part for part in parts]

    def result(self) -> tuple[Floats, Floats]:
        """The mean gains, and the covariances of their errors: NaN until there are two deals."""
        players = len(self._gains)
        sums, squares = np.zeros(players), np.zeros((players, players))
        everything = self._products.sum(axis=0)
        for fold in self._products:
            weights = self._weights(everything - fold)
            sums += fold[0] @ weights
            squares += weights.T @ fold @ weights
        means = sums / self.deals
        spread = squares / self.deals - np.outer(means, means)
        return self._origin + means, spread / (self.deals - 1 or np.nan)

    def _weights(self, products: Floats) -> Floats:
        """The matrix that takes a row to each bot's corrected gain, fitted to these products."""
        deals, sums = products[0, 0], products[0]
        centred = products - np.outer(sums, sums) / max(deals, 1)
        weights = np.zeros((len(products), len(self._gains)))
        for bot, (gain, own) in enumerate(zip(self._gains, self._variates, strict=True)):
            among_variates = centred[np.ix_(own, own)] + _RIDGE * np.eye(len(own))
            weights[own, bot] = -np.linalg.solve(among_variates, centred[own, gain])
        weights -= weights.mean(axis=1, keepdims=True)  # so that the results sum to nothing
        weights[self._gains] = np.eye(len(self._gains))
        return weights
