"""Exact money. The engine counts in a history's smallest unit, such as the cent."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..errors import quote
from .report import Fault

Amount = int | Fraction  # whole ones stay `int`, which is far quicker

UNKNOWN_STACK = 10**40  # PHH writes `inf`: no betting can use it up
MOST_RAKE = Fraction(15, 100)  # the dearest rooms take a tenth, and a little more for a jackpot
_AMOUNT = re.compile(
    r"((?:[^\d\s.,+-]{1,3} ?|[A-Za-z]{2,3}\. ?)?)"
    r"(\d{1,19}|[1-9]\d{0,2}(?:,\d{3}){1,5})(?:\.(\d{1,30}))?([^\d\s.,]?)",
    re.ASCII,
)


class Money(NamedTuple):
    """How one hand writes its amounts: the decimal places, and the currency's sign."""

    places: int = 0
    before: str = ""
    after: str = ""

    @classmethod
    def like(cls, amount: str) -> Money:
        """Cents for an amount with a currency or decimals, and otherwise whole chips."""
        before, _, decimals, after = _parts(amount)
        return cls(2 if before or after or decimals else 0, before, after)

    @property
    def noise(self) -> int:
        """How far off an amount may be, if a program worked it out in floating point."""
        return int(10**self.places) // 10**6

    @lru_cache(maxsize=256)  # noqa: B019  # a limit game has few amounts
    def read(self, amount: str) -> int:
        before, whole, decimals, after = _parts(amount)
        if before not in (self.before, "") or after not in (self.after, ""):
            raise Fault(f"{quote(amount)} is not in the currency of the stakes")
        decimals = decimals.rstrip("0")
        if len(decimals) > self.places:
            raise Fault(f"{quote(amount)} is not a whole number of {self.text(1)} chips")
        return int(whole.replace(",", "") + decimals.ljust(self.places, "0"))

    def units(self, amount: Amount) -> int:
        return int(amount.numerator * 10**self.places // amount.denominator)

    @lru_cache(maxsize=1024)  # noqa: B019  # so that many records share one object
    def exact(self, units: int) -> Decimal:
        return Decimal(f"{units}e-{self.places}")

    def text(self, units: int) -> str:
        whole, part = divmod(units, 10**self.places)
        decimals = f".{part:0{self.places}}" if part else ""
        return f"{self.before}{whole}{decimals}{self.after}"


def _parts(amount: str) -> tuple[str, ...]:
    found = _AMOUNT.fullmatch(amount)
    if not found or not amount.isprintable():
        raise Fault(f"{quote(amount)} is not an amount, such as 1500 or $0.25")
    return found.groups("")
