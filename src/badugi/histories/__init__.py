"""Hand histories: writing PHH, and reading and checking PHH and PokerStars files hand by hand."""

from .phh_writer import dumps
from .verifying import read, verify

__all__ = ["dumps", "read", "verify"]
