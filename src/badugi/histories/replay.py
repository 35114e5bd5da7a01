"""Plays a recorded hand through the game's engine, and checks each move before it is made."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from ..errors import printable
from ..game.betting import SEATS_IN, Betting
from ..game.dealing import HAND_SIZE
from ..hands import Hand, evaluate
from ..showdown import Pot, best_seats
from .known_cards import KnownCards, Written, read_cards
from .money import Money
from .report import Fault

_evaluate = lru_cache(maxsize=16)(evaluate)  # a showdown asks for each hand several times


def shown_name(name: str) -> str:
    """A player's name as it goes into a message."""
    return printable(name[:40]) + "..." * (len(name) > 40)


class Replay:
    """What the formats share. A move that the rules do not allow raises a Fault."""

    def __init__(self, names: Sequence[str], betting: Betting, money: Money) -> None:
        self.given_names = tuple(names)
        self.names = [shown_name(name) for name in names]
        self.starting_stacks = tuple(betting.stacks)
        self.currency = (money.before or money.after).strip()
        self.betting = betting
        self.money = money
        self.cards = KnownCards(self.names)
        self.shown: set[int] = set()
        self.mucked: dict[int, int] = {}  # seat and line, in order
        self.log: list[tuple[int, int, str, int]] = []  # the fields of each Action
        self.dead: dict[int, int] = {}  # a post's place in the log, and what of it is no bet
        self.won: list[int] | None = None  # what each seat is paid, once that is known

    def finishing_stacks(self) -> tuple[int, ...] | None:
        if self.won is None:
            return None
        return tuple([kept + won for kept, won in zip(self.betting.stacks, self.won, strict=True)])

    def play(self) -> Hashable:
        """What all copies of a hand share, whoever saved them and in whatever words."""
        stacks = self.starting_stacks, self.finishing_stacks()
        return self.given_names, self.money, stacks, tuple(self.log)

    def next_move(self) -> str:
        """What the hand is waiting for, in words."""
        betting = self.betting
        if betting.phase == "over":
            return "the betting is over"
        verb = "draw" if betting.phase == "drawing" else "act"
        return f"it is {self.names[betting.actor]}'s turn to {verb}"

    def expect_turn(self, seat: int, phase: str, verb: str) -> None:
        if self.betting.phase != phase or self.betting.actor != seat:
            raise Fault(f"{self.names[seat]} {verb}, but {self.next_move()}")

    def post(self, seat: int, kind: str, live: int, dead: int = 0) -> None:
        """Post an ante or a blind, as far as the stack goes."""
        betting = self.betting
        stack = betting.stacks[seat]
        live = betting.post(seat, live)
        if dead and betting.stacks[seat]:
            betting.post_dead(seat, dead)
            self.dead[len(self.log)] = stack - betting.stacks[seat] - live
        if posted := stack - betting.stacks[seat]:
            self.log.append((0, seat, kind, posted))

    def call(self, chips: int | None = None) -> None:
        """Check or call for the actor."""
        betting = self.betting
        round_, seat = betting.round, betting.actor
        chips = betting.call(chips)
        self.log.append((round_, seat, "call" if chips else "check", chips))

    def fold(self, seat: int) -> None:
        betting = self.betting
        live = SEATS_IN[betting.live]
        if seat not in live or len(live) == 1:
            reason = "has won already" if seat in live else "has folded already"
            raise Fault(f"{self.names[seat]} folds, but {reason}")
        # A site folds a player who is away even if they are all in, or at their turn to draw.
        in_turn = betting.phase != "over" and betting.actor == seat
        if betting.stacks[seat] and not in_turn and not betting.takes_idle_turn(seat):
            raise Fault(f"{self.names[seat]} folds, but {self.next_move()}")
        self.log.append((betting.round, seat, "fold", 0))
        betting.fold(seat)
        self.cards.fold(seat)

    def bet(self, seat: int, level: int) -> None:
        """Bet, or raise to a level."""
        if objection := self.objection_to_bet(seat, level):
            raise Fault(objection)
        self.bet_anyway(level)

    def objection_to_bet(self, seat: int, level: int) -> str | None:
        """What the house's rules have against it. Out of turn, it is a fault in any house."""
        betting, text = self.betting, self.money.text
        in_turn = betting.phase == "betting" and betting.actor == seat
        reason = betting.why_no_raise() if in_turn else None
        if in_turn and not reason and level == betting.raise_to():
            return None
        move = f"{'raises to' if betting.level else 'bets'} {text(level)}"
        self.expect_turn(seat, "betting", move)
        reason = reason or f"the limit makes it {text(betting.raise_to())}"
        return f"{self.names[seat]} {move}, but {reason}"

    def bet_anyway(self, level: int) -> None:
        betting = self.betting
        self.log.append((betting.round, betting.actor, "raise" if betting.level else "bet", level))
        betting.bet(level)

    def draw(self, seat: int, discards: Written, line: int) -> None:
        self.expect_turn(seat, "drawing", "discards" if discards.size else "stands pat")
        self.cards.discard(seat, discards, line)
        if discards.size:
            self.shown.discard(seat)
        self.log.append((self.betting.round, seat, "draw", discards.size))
        self.betting.drew()

    def reveal(self, seat: int, cards: str | None, line: int) -> None:
        if cards:
            self.cards.reveal(seat, read_cards(cards).known, line)

    def show(self, seat: int, cards: Written, line: int) -> None:
        self.cards.reveal(seat, cards.known, line)
        self.mucked.pop(seat, None)
        if len(cards.known) == HAND_SIZE:
            self.shown.add(seat)

    def muck(self, seat: int, line: int) -> None:
        if self.betting.phase != "over":
            raise Fault(f"{self.names[seat]} mucks, but {self.next_move()}")
        if seat not in self.shown:
            self.mucked.setdefault(seat, line)

    def hand(self, seat: int) -> Hand | None:
        cards = self.cards.hand(seat)
        return None if cards is None else _evaluate(tuple(cards))

    def winners(self, pot: Pot) -> list[int]:
        """Who wins a pot: the best hands shown, or else the last player to give it up."""
        if self.betting.phase != "over":
            raise Fault(f"the hand is cut off: {self.next_move()}")
        claims = [seat for seat in pot.seats if seat not in self.mucked]
        if not claims:
            return [max(pot.seats, key=list(self.mucked).index)]
        if len(claims) == 1:
            return claims
        ranks = {}
        for seat in claims:
            hand = self.hand(seat)
            if hand is None or seat not in self.shown:
                raise Fault(f"{self.names[seat]} neither shows nor mucks at the showdown")
            ranks[seat] = hand.rank
        return best_seats(claims, ranks)

    def mucked_winners(self, pot: Pot, name: str, winner: int) -> Iterator[tuple[int, str]]:
        """Each seat that mucks a known hand that would win or tie, and that in words."""
        best = self.hand(winner)
        for seat in self.mucked:
            hand = self.hand(seat)
            if best and hand and seat != winner and seat in pot.seats and hand >= best:
                mucks = f"{self.names[seat]} mucks {hand.label}"
                yield seat, f"{mucks}, which does not lose {name} to {best.label}"

    def who_wins(self, winners: Sequence[int]) -> str:
        """Such as `Ann wins it with 9-4-2-A`."""
        hand = self.hand(winners[0]) if winners[0] in self.shown else None
        verb = "wins" if len(winners) == 1 else "share"
        names = " and ".join(self.names[seat] for seat in winners)
        return f"{names} {verb} it{'' if hand is None else f' with {hand.label}'}"
