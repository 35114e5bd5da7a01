"""What each player has bought in for, won and lost."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from ..errors import quote

Stacks: TypeAlias = list[tuple[str, int, int]]  # a name, and its stack before and after a hand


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

    def __init__(self) -> None:
        self.accounts: dict[str, Account] = {}  # whoever played last is last

    def enter(self, hand: Stacks) -> None:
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


def read_ledger(hands: Iterable[tuple[int, Stacks | str]]) -> tuple[Ledger, list[str]]:
    """The ledger of a file's hands, and each reason to doubt it.

    A hand is its line, and its stacks or why it has none. A stack that changes between hands shows
    that one was edited, lost or repeated, or that one name sat at two tables at once.
    """
    ledger, doubts = Ledger(), []
    for line, hand in hands:
        if isinstance(hand, str):
            doubts.append(f"line {line}: left out: {hand}")
            continue
        for name, before, _ in hand:
            if (had := ledger.chips_of(name)) not in (0, before):
                doubts.append(
                    f"line {line}: {quote(name)} begins with {before:,} chips, but last had "
                    f"{had:,}. The difference counts as bought, and not as won or lost"
                )
        ledger.enter(hand)
    return ledger, doubts
