"""Each bot's mean gain, less the part that luck explains, in memory that does not grow.

How many chips a unit of luck is worth depends on the bots, so that is fitted by regression. The
deals fall into `FOLDS` folds, and each fold is corrected by a fit to the others alone. A fit to a
deal's own result would bias the estimate.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FOLDS = 8
_RIDGE = 1.0  # keeps the fit near 0 in a short match, and for a variate that is seldom in play
# By chance, the variance between folds is this many times that between deals in 1 match of 250.
_TOO_FAR_APART = 3
_STUDENTS_T = 2.365 / 1.96  # how much wider an interval must be if it rests on eight figures


class Estimate:
    """A deal is a row: 1, each bot's gain, then each bot's variates. Only sums of products stay."""

    def __init__(self, players: int, variates: int) -> None:
        self._gains = 1 + np.arange(players)
        self._variates = 1 + players + np.arange(players * variates).reshape(players, variates)
        columns = 1 + players + players * variates
        self._products = np.zeros((FOLDS, columns, columns))
        # Gains are counted from the first deal's, so that a sure result has no error of rounding.
        self._origin = np.zeros(players)

    @property
    def deals(self) -> int:
        return int(self._fold_sizes.sum())

    @property
    def _fold_sizes(self) -> Floats:
        return self._products[:, 0, 0]

    def add(self, gains: Floats, variates: NDArray[np.floating]) -> None:
        """Put a group of deals in the smallest fold. They shared no call to a bot with others.

        The shapes are (deals, bots) and (deals, bots, kinds). Each variate has a mean of 0.
        """
        deals = len(gains)
        if not self.deals:
            self._origin = gains[0].copy()
        rows = np.hstack([np.ones((deals, 1)), gains - self._origin, variates.reshape(deals, -1)])
        self._products[self._fold_sizes.argmin()] += rows.T @ rows

    def result(self) -> tuple[Floats, Floats]:
        """The mean gains, and the covariances of their errors: NaN until there are two deals."""
        players, deals = len(self._gains), self.deals
        sums, squares = np.zeros((FOLDS, players)), np.zeros((players, players))
        everything = self._products.sum(axis=0)
        for number, fold in enumerate(self._products):
            weights = self._weights(everything - fold)
            sums[number] = fold[0] @ weights
            squares += weights.T @ fold @ weights
        means = sums.sum(axis=0) / deals
        by_deals = (squares / deals - np.outer(means, means)) / (deals - 1 or np.nan)

        # A bot that tosses one coin for a whole call ties its deals together, but never two folds.
        surplus = (sums - np.outer(self._fold_sizes, means)) / deals
        by_folds = surplus.T @ surplus * FOLDS / (FOLDS - 1)
        if by_folds.trace() > _TOO_FAR_APART * by_deals.trace():
            return self._origin + means, by_folds * _STUDENTS_T**2
        return self._origin + means, by_deals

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
