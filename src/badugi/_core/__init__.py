"""The compiled core. Released pickles name these two functions here."""

from .one_hand import rank, rank_mask

__all__ = ["rank", "rank_mask"]
