"""What each player has bought in for, won and lost."""

from collections.abc import Iterable
from typing import NamedTuple


class Account(NamedTuple):
    chips: int = 0
    net: int = 0  # won, less lost
    hands: int = 0

    @property
    def bought(self) -> int:
        """Whatever chips were not won were bought."""
        return self.chips - self.net


class Ledger:
    """It follows from the hands alone, so the file of hands is all that a restart needs.

    There is no second file that a crash could leave out of step with that one. A buy-in counts
    from the first hand played with it, and until then the player's stack shows it.
    """

    def __init__(self, hands: Iterable[Iterable[tuple[str, int, int]]] = ()) -> None:
        self.accounts: dict[str, Account] = {}  # whoever played last is last
        for hand in hands:
            self.enter(hand)

    def enter(self, hand: Iterable[tuple[str, int, int]]) -> None:
        """Take in a hand: each player's name, and their stack before and after it."""
        for name, before, after in hand:
            account = self.accounts.pop(name, Account())
            self.accounts[name] = Account(after, account.net + after - before, account.hands + 1)

    def chips_of(self, name: str) -> int:
        return self.accounts.get(name, Account()).chips

    def with_stacks(self, stacks: dict[str, int]) -> dict[str, Account]:
        """Everyone's account, given the stacks now at the table. The best result is first."""
        accounts = dict(self.accounts)
        for name, chips in stacks.items():
            accounts[name] = accounts.get(name, Account())._replace(chips=chips)
        return dict(sorted(accounts.items(), key=lambda entry: -entry[1].net))
