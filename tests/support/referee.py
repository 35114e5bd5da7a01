"""The rules of the betting and the pots, slowly and plainly. It shares no code with the engine."""

from collections import Counter
from math import inf

from badugi import reference


class Referee:
    def __init__(self, stacks, blinds, small_bet, big_bet, ante, cap, deck=None):
        self.seats = range(len(stacks))
        self.start = list(stacks)
        self.sizes = [small_bet, small_bet, big_bet, big_bet]
        self.cap = cap
        self.total = [min(ante, stack) for stack in stacks]
        self.folded = set()
        self.give_back(self.total[:])
        self.begin_round(0)
        small, big = (1, 0) if len(stacks) == 2 else (0, 1)
        self.put(small, blinds[0])
        self.put(big, blinds[1])
        self.price = blinds[1]
        self.full_bets = [blinds[1]]
        self.last = big
        self.find_turn()

    def left(self, seat):
        return self.start[seat] - self.total[seat]

    def live(self):
        return [seat for seat in self.seats if seat not in self.folded]

    def put(self, seat, chips):
        chips = min(chips, self.left(seat))
        self.total[seat] += chips
        self.bets[seat] += chips

    def give_back(self, bets):
        for seat in self.seats:
            matched = max(bets[other] for other in self.seats if other != seat)
            self.total[seat] -= max(bets[seat] - matched, 0)

    def begin_round(self, number):
        self.round = number
        self.bets = [0 for _ in self.seats]
        self.price = 0
        self.full_bets = []
        self.price_seen = {}  # by each player, when they last acted
        self.last = -1

    def must_act(self, seat):
        others = [other for other in self.live() if other != seat]
        if seat in self.folded or not self.left(seat):
            return False
        if all(not self.left(other) and self.bets[other] <= self.bets[seat] for other in others):
            return False
        return seat not in self.price_seen or self.bets[seat] < self.price

    def find_turn(self):
        order = [(self.last + 1 + step) % len(self.seats) for step in self.seats]
        self.phase, self.actor = "betting", next(filter(self.must_act, order), None)
        if self.actor is None:
            self.give_back(self.bets)
            if len(self.live()) == 1 or self.round == 3:
                self.phase = "over"
            else:
                self.phase, self.actor = "drawing", self.live()[0]

    def to_call(self):
        if self.phase != "betting":
            return 0
        return min(self.price - self.bets[self.actor], self.left(self.actor))

    def legal(self):
        if self.phase != "betting":
            return ("draw",) if self.phase == "drawing" else ()
        can_pass_price = [s for s in self.live() if self.bets[s] + self.left(s) > self.price]
        may_raise = (
            len(self.full_bets) < self.cap
            and self.price - self.price_seen.get(self.actor, -inf) >= self.sizes[self.round] / 2
            and self.actor in can_pass_price
            and len(can_pass_price) > 1
        )
        passive = ("fold", "call" if self.to_call() else "check")
        return (*passive, "raise" if self.price else "bet") if may_raise else passive

    def move(self, action):
        seat = self.actor
        if self.phase == "drawing":
            self.actor = next((other for other in self.live() if other > seat), None)
            if self.actor is None:
                self.begin_round(self.round + 1)
                self.find_turn()
            return
        if action == "fold":
            self.folded.add(seat)
        elif action in ("check", "call"):
            self.put(seat, self.to_call())
        else:
            base, size = max(self.full_bets, default=0), self.sizes[self.round]
            self.put(seat, base + size - self.bets[seat])
            self.price = self.bets[seat]
            if self.price - base >= size / 2:
                self.full_bets.append(self.price)
        self.price_seen[seat] = self.price
        self.last = seat
        self.find_turn()

    def payoffs(self, hands):
        """Take the pot apart one layer of chips at a time, and pay it out one chip at a time."""
        pots = Counter()
        most = max(self.total[seat] for seat in self.live())
        for layer in range(1, max(self.total) + 1):
            rivals = tuple(seat for seat in self.live() if self.total[seat] >= min(layer, most))
            pots[rivals] += sum(total >= layer for total in self.total)
        payoffs = [-total for total in self.total]
        for rivals, chips in pots.items():
            ranks = {seat: reference.rank(hands[seat]) for seat in rivals}
            winners = [seat for seat in rivals if ranks[seat] == min(ranks.values())]
            for chip in range(chips):
                payoffs[winners[chip % len(winners)]] += 1
        return tuple(payoffs)
