"""Users' arrays and tables: checking them, reading them in place, and doing a job for each row."""

from .blocks import Work, run
from .sources import integers, is_arrow
from .texts import read_texts

__all__ = ["Work", "integers", "is_arrow", "read_texts", "run"]
