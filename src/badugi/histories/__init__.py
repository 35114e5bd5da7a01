"""Hand histories: writing PHH, and checking PHH and PokerStars files hand by hand."""

from .phh_writer import dumps
from .verifying import verify

__all__ = ["dumps", "verify"]
