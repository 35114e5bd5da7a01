"""The draws in plain Python, with real cards in a real deck. It shares nothing with the core.

All chance comes from `choose(n)`, a number below n. A random one samples a deal, and `exactly`
tries every one in turn.
"""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

from badugi import Policy, Range, reference

ORDER = "A23456789TJQK"


class DeckRanDry(Exception):
    pass


@cache
def rank(cards):
    return reference.rank(cards) if cards else 1093


def height(card):
    return (card // 4 + 1) % 13


def limit(letters, draw):
    return ORDER.index(letters[draw] if len(letters) > 1 else letters)


@cache
def best_keeps(hand, keep, pat):
    if rank(hand) <= 715 and max(map(height, hand)) <= pat:
        return [hand]
    rest = frozenset(card for card in hand if height(card) <= min(keep, pat))
    for size in range(5):  # the smallest subsets that are as good have no useless card
        found = [s for s in map(frozenset, combinations(rest, size)) if rank(s) == rank(rest)]
        if found:
            return found


def shuffled(cards, choose):
    cards = sorted(cards)
    return [cards.pop(choose(len(cards))) for _ in range(len(cards))]


def deal_hands(entries, dead, choose):
    """Pick from every range, and start again if a card comes twice."""
    while True:
        hands = []
        for entry in entries:
            if isinstance(entry, Range):
                hands.append(pick(entry, choose))
            else:
                hands.append([] if entry == "random" else entry)
        cards = [*dead, *(card for hand in hands for card in hand)]
        if len(set(cards)) == len(cards):
            break
    stub = shuffled(set(range(52)) - set(cards), choose)
    return [frozenset(hand or [stub.pop() for _ in range(4)]) for hand in hands], stub


def pick(entry, choose):
    """Take any holding, and keep it with the chance of its weight."""
    while True:
        hand, weight = holdings(entry)[choose(len(holdings(entry)))]
        if weight == 1 or choose(weight.denominator) < weight.numerator:
            return hand


@cache
def holdings(entry):
    weights = entry.weights[entry.weights > 0].tolist()
    return list(zip(entry.hands().tolist(), map(Fraction, weights), strict=True))


def play(entries, draws, dead, policies, choose, first_keep=None):
    """The final ranks of one deal. An entry is a list of ids, a `Range`, or "random"."""
    hands, stub = deal_hands(entries, dead, choose)
    kept = [None] * len(hands)
    thrown = [set() for _ in hands]
    muck = []
    for draw in range(draws):
        for seat, policy in enumerate(policies or [Policy()] * len(hands)):
            hand = hands[seat]
            if draw == 0 and seat == 0 and first_keep is not None:
                keeps = [frozenset(first_keep)]
            elif len(hand) < 4:
                keeps = [hand]
            else:
                keeps = best_keeps(hand, limit(policy.keep, draw), limit(policy.pat, draw))
            if kept[seat] not in keeps:
                kept[seat] = keeps[choose(len(keeps))]
            thrown[seat] |= hand - kept[seat]
            muck += hand - kept[seat]
            wanted = 4 - len(kept[seat])
            if sum(card not in thrown[seat] for card in stub) < wanted:
                stub, muck = shuffled(stub + muck, choose), []
            new = [card for card in stub if card not in thrown[seat]][:wanted]
            if len(new) < wanted:
                raise DeckRanDry
            stub = [card for card in stub if card not in new]
            hands[seat] = kept[seat] | set(new)
    return tuple(rank(hand) for hand in hands)


def sampled(deals, seed, *spot, **keywords):
    """The share of deals that ended in each tuple of ranks."""
    choose = random.Random(seed).randrange
    ends = Counter(play(*spot, choose, **keywords) for _ in range(deals))
    return {ranks: count / deals for ranks, count in ends.items()}


def exactly(*spot, most=30_000, **keywords):
    """The chance of each tuple of ranks, for known cards; or None if there are too many ways."""
    ends = Counter()
    script = []  # each choice, and how many there were to choose from
    for _ in range(most):
        replay = iter(list(script))

        def choose(ways, replay=replay):
            if (step := next(replay, None)) is None:
                script.append(step := [0, ways])
            return step[0]

        ranks = play(*spot, choose, **keywords)
        ends[ranks] += Fraction(1, prod(ways for _, ways in script))
        while script and script[-1][0] + 1 == script[-1][1]:
            script.pop()
        if not script:
            return ends
        script[-1][0] += 1
    return None


def exactly_on_ranges(ranges, draws, dead, policies, **keywords):
    """`exactly` for each deal of some small ranges, which counts by the product of its weights."""
    ends = Counter()
    for deal in product(*map(holdings, ranges)):
        hands, weights = zip(*deal, strict=True)
        cards = [*dead, *(card for hand in hands for card in hand)]
        if len(set(cards)) == len(cards):
            for ranks, chance in exactly(hands, draws, dead, policies, **keywords).items():
                ends[ranks] += chance * prod(weights)
    return {ranks: chance / ends.total() for ranks, chance in ends.items()}


def results(ends):
    """Each seat's equity, chance to win and chance to tie."""
    seats = len(next(iter(ends)))
    equity, win, tie = ([0.0] * seats for _ in range(3))
    for ranks, chance in ends.items():
        best = [seat for seat in range(seats) if ranks[seat] == min(ranks)]
        for seat in best:
            equity[seat] += float(chance) / len(best)
            (win if len(best) == 1 else tie)[seat] += float(chance)
    return equity, win, tie


def random_policy(rng, draws):
    def letters():
        return "".join(rng.choices("689JQKKK", k=rng.choice([1, draws or 1])))

    return Policy(letters(), letters())
