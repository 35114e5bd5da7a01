"""Holds what a PokerStars hand says of its outcome to the replay: hands, pots and winners."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..cards import names_of
from ..errors import count_of, quote
from ..game.pots import Pot, pot_name, pots_of, share
from .known_cards import read_cards
from .pokerstars_hands import Line
from .replay import Replay
from .report import Fault, Problem

_NICKEL = 5
_DESCRIPTION = re.compile(r"(?:an? )?(Badugi|[1-4]-card): ([2-9TJQKA](?:,[2-9TJQKA]){0,3})")
_TOTAL = re.compile(
    r"Total pot (\S+)((?: (?:Main|Side) pot(?:-[1-9])? \S+\.)*)((?: \| [A-Za-z ]+ \S+)+)"
)
_SEAT = re.compile(r"Seat [0-9]+: (.*)")
_OUTCOME = re.compile(
    r"(?: \((?:button|small blind|big blind)\))* (?:"
    r"(?P<folded>folded) (?:before the Draw|after the (?P<draw>[123])(?:st|nd|rd) Draw)"
    r"(?: \(didn't bet\))?"
    r"|collected \((?P<collected>\S+)\)"
    r"|(?P<mucked>mucked)(?: \[(?P<hidden>.*)\])?"
    r"|showed \[(?P<shown>.*?)\] and (?:won \((?P<won>\S+)\)|lost)"
    r"(?: with (?P<description>.*?))?(?: \([a-z ]*cashed out\)\.?)?"
    r")"
)


class _Collection(NamedTuple):
    seat: int
    amount: int
    pot: int  # 0 is the main pot
    line: int


class Results:
    """Gathers claims as the hand goes on, and checks them once the summary has shown all."""

    def __init__(self, replay: Replay, problems: list[Problem]) -> None:
        self._replay = replay
        self._names = replay.names
        self._text = replay.money.text
        self._problems = problems
        self._returns: list[tuple[int, int, int]] = []
        self._collections: list[_Collection] = []
        self._fold_rounds: dict[int, set[int]] = {}
        self._won = [0] * len(replay.names)
        self.posts: dict[int, int] = {}  # line and seat, where the stakes do not give the size
        self.cashed_out: set[int] = set()  # the site keeps what they win

    def cashes_out(self, seat: int, amount: int) -> None:
        betting, name = self._replay.betting, self._names[seat]
        if not betting.live >> seat & 1 or betting.with_chips == betting.live:
            raise Fault(f"{name} cashes out, but is not in an all-in pot")
        if amount > betting.pot:
            raise Fault(f"{name} cashes out for more than the pot of {self._text(betting.pot)}")
        self.cashed_out.add(seat)

    def folded(self, seat: int) -> None:
        betting = self._replay.betting
        # A fold that ends a round has moved the engine on to the next draw.
        self._fold_rounds[seat] = {betting.round, betting.round - (betting.phase != "betting")}
        if not betting.stacks[seat]:
            self._fold_rounds[seat].add(betting.round - 1)

    def returned(self, seat: int, amount: int, line: int) -> None:
        self._returns.append((seat, amount, line))

    def collected(self, seat: int, amount: int, pot: str, line: int) -> None:
        place = int(pot.partition("-")[2] or pot.startswith("side"))
        self._collections.append(_Collection(seat, amount, place, line))

    def described(self, seat: int, description: str, line: int) -> None:
        hand = self._replay.hand(seat)
        if not description or hand is None:
            return
        found = _DESCRIPTION.fullmatch(description)
        size = found and (4 if found[1] == "Badugi" else int(found[1][0]))
        if not found or size != hand.size or found[2] != hand.label.replace("-", ","):
            cards = names_of(hand.cards)
            self._note(line, f"{cards} is called {quote(description)}, but it plays {hand.label}")

    def check(self, summary: list[Line], seats: Mapping[str, int]) -> None:
        """Check everything against the summary, whose first line is its title."""
        outcomes = self._read_outcomes(summary, seats)
        line, text = summary[1]
        if not (total := _TOTAL.fullmatch(text)):
            raise Fault(f"{quote(text)} does not give the total pot and the rake", line)
        self._check_returns(line)
        for place, (pot, name) in enumerate(self._pots(total, line)):
            self._check_pot(pot, name, [c for c in self._collections if c.pot == place], line)
        for seat, (at, outcome) in outcomes.items():
            self._check_outcome(seat, outcome, at)

    def _note(self, line: int, message: str) -> None:
        self._problems.append(Problem(line, message))

    def _amount(self, text: str, line: int) -> int:
        try:
            return self._replay.money.read(text)
        except Fault as fault:
            raise Fault(fault.message, line) from None

    def _read_outcomes(
        self, summary: list[Line], seats: Mapping[str, int]
    ) -> dict[int, tuple[int, re.Match[str]]]:
        """Each player's line in the summary. Mucked cards show only here."""
        outcomes = {}
        stray = None
        for line, text in summary[2:]:
            rest = found[1] if (found := _SEAT.fullmatch(text)) else ""
            named = [name for name in seats if rest.startswith(name)]
            readings = [(seats[name], _OUTCOME.fullmatch(rest, len(name))) for name in named]
            for seat, outcome in readings:
                if outcome and seat not in outcomes:
                    outcomes[seat] = line, outcome
                    self._reveal(seat, outcome["hidden"] or outcome["shown"], line)
                    break
            else:
                if re.search(r" (?:won|collected) \(| (?:showed|mucked) \[", rest):
                    stray = Fault(
                        f"{quote(text)} is not the outcome of a player in this hand", line
                    )
        last = summary[-1][0]
        for seat, name in enumerate(self._names):
            if seat not in outcomes and (not stray or stray.line == last):
                raise Fault(f"the summary is cut off or damaged: it does not cover {name}", last)
        if stray:
            raise stray
        return outcomes

    def _reveal(self, seat: int, cards: str | None, line: int) -> None:
        try:
            if cards:
                self._replay.cards.reveal(seat, read_cards(cards).known, line)
        except Fault as fault:
            fault.line = line
            raise

    def _check_returns(self, total_line: int) -> None:
        due = list(self._replay.betting.returned)
        for seat, amount, line in self._returns:
            if (seat, amount) in due:
                due.remove((seat, amount))
            elif 0 < amount == sum(chips for owner, chips in due if owner == seat):
                due = [entry for entry in due if entry[0] != seat]  # an ante and a blind at once
            else:
                right = self._uncalled(*due.pop(0)) if due else "no bet was uncalled"
                self._note(line, f"{self._names[seat]} gets back {self._text(amount)}, but {right}")
        for seat, amount in due:
            self._note(total_line, f"{self._uncalled(seat, amount)}, and was not returned")

    def _uncalled(self, seat: int, amount: int) -> str:
        return f"{self._text(amount)} of {self._names[seat]}'s bet was uncalled"

    def _pots(self, stated: re.Match[str], line: int) -> list[tuple[Pot, str]]:
        """The pots after the rake, with their names. Only the site knows which pot paid it."""
        betting, text = self._replay.betting, self._text
        total = self._amount(stated[1], line)
        parts = [self._amount(part, line) for part in re.findall(r"(\S+)\.(?!\S)", stated[2])]
        rake = sum(self._amount(fee.split()[-1], line) for fee in stated[3].split("|")[1:])
        pots = pots_of(betting)
        if len(parts) > len(pots):  # a side pot stays apart if the all-in player behind it folds
            pots = pots_of(
                betting, [betting.paid[s] for s in self._fold_rounds if not betting.stacks[s]]
            )
        paid_out = sum(collection.amount for collection in self._collections)
        if total != betting.pot:
            message = f"the total pot is {text(total)}, but {text(betting.pot)} went in"
            suspects = self.posts if paid_out + rake == total else ()
            self._problems += Fault(message, against=suspects).problems(line)
        nets = parts if len(parts) == len(pots) else [betting.pot - rake]
        if len(nets) != len(pots):
            given = count_of(len(parts) or 1, "pot")
            raise Fault(f"the summary has {given}, but the bets make {len(pots)}", line)
        if rake > betting.pot:
            raise Fault(f"the rake of {text(rake)} is more than the pot", line)
        if sum(nets) + rake != betting.pot or any(
            net > pot.amount for pot, net in zip(pots, nets, strict=True)
        ):
            made = " and ".join(text(pot.amount) for pot in pots)
            self._note(line, f"the pots do not add up: before the rake, the bets make {made}")
        elif paid_out + rake != betting.pot and not self.cashed_out:
            self._note(
                line,
                f"{text(paid_out)} collected and {text(rake)} of rake "
                f"do not make the {text(betting.pot)} in the pot",
            )
        for collection in self._collections:
            if collection.pot >= len(pots):
                self._note(collection.line, "the bets make no such side pot")
        return [
            (pot._replace(amount=net) if rake else pot, pot_name(place, len(pots)))
            for place, (pot, net) in enumerate(zip(pots, nets, strict=True))
        ]

    def _check_pot(self, pot: Pot, name: str, collections: list[_Collection], line: int) -> None:
        replay = self._replay
        winners = replay.winners(pot)
        for seat, message in replay.mucked_winners(pot, name, winners[0]):
            self._note(max(replay.cards.lines(seat)), message)
        shares = self._shares(pot.amount, winners, {c.seat: c.amount for c in collections})
        for seat, amount in shares.items():
            self._won[seat] += amount
        for seat, amount, _, at in collections:
            collects = f"{self._names[seat]} collects {self._text(amount)} from {name}"
            if seat not in winners:
                self._note(at, f"{collects}, but {replay.who_wins(winners)}")
            elif amount != (due := shares.pop(seat, 0)):
                self._note(at, f"{collects}, but is owed {self._text(due)}")
        if all(collection.seat in winners for collection in collections):
            for seat, due in shares.items():
                if due and seat not in self.cashed_out:
                    self._note(
                        line, f"{self._names[seat]} is not paid {self._text(due)} from {name}"
                    )

    def _shares(self, amount: int, winners: list[int], paid: dict[int, int]) -> dict[int, int]:
        """Each winner's share. Older cash tables have no chip smaller than five cents."""
        if self._replay.money.places and not amount % _NICKEL:
            nickels = share(amount // _NICKEL, winners)
            if paid == {seat: _NICKEL * chips for seat, chips in nickels.items()}:
                return paid
        return share(amount, winners)

    def _check_outcome(self, seat: int, outcome: re.Match[str], line: int) -> None:
        name, rounds = self._names[seat], self._fold_rounds.get(seat)
        if outcome["folded"] and rounds is None:
            self._note(line, f"{name} did not fold")
        elif outcome["folded"] and int(outcome["draw"] or 0) not in (rounds or ()):
            self._note(line, f"{name} folded in another round")
        elif rounds and not outcome["folded"] and not outcome["shown"]:
            self._note(line, f"{name} folded")
        won = self._amount(outcome["won"] or outcome["collected"] or "0", line)
        if won != self._won[seat]:
            self._note(
                line,
                f"the summary gives {name} {self._text(won)}, "
                f"but the replay gives {self._text(self._won[seat])}",
            )
        self.described(seat, outcome["description"] or "", line)
