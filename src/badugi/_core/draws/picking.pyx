"""Picking holdings for the ranges of a spot, before its deals are played."""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from badugi._core.bits cimport bit
from badugi._core.table cimport DECK, MOST_SEATS, TABLE, WORST_RANK, index_of_four
from badugi._core.random cimport Random, below, fair_word, seeded, take_digit
from badugi._core.draws.keeps cimport holding_of, subset_of


cdef struct Ranges:
    const uint64_t* holdings[MOST_SEATS]
    uint32_t sizes[MOST_SEATS]
    int count


cdef Ranges listed(list ranges) except *:
    cdef const uint64_t[::1] view
    cdef Ranges lists
    lists.count = len(ranges)
    if lists.count > MOST_SEATS:
        raise ValueError("there are too many ranges")
    for at in range(lists.count):
        view = ranges[at]
        if not view.shape[0]:
            raise ValueError("a range is empty")
        lists.holdings[at], lists.sizes[at] = &view[0], <uint32_t>view.shape[0]
    return lists


def pick_holdings(
    const uint64_t[::1] used, list ranges not None, Py_ssize_t most_tries, bytes seed,
    int64_t[::1] parents, uint64_t[:, ::1] picked,
):
    """Extend partial deals at random, and keep those in which no card comes twice.

    A try takes one of the masks in `used` and one holding from each range. The tries end when
    `parents` is full, or at `most_tries`. Return the deals found and the tries made.
    """
    cdef Random random = seeded(seed)
    cdef Ranges lists = listed(ranges)
    cdef uint64_t chosen[MOST_SEATS]
    cdef Py_ssize_t found = 0, tries = 0, wanted = parents.shape[0]
    cdef int at, count = lists.count
    cdef uint32_t parent, choices = <uint32_t>used.shape[0]
    cdef uint64_t cards, twice
    if not choices or (picked.shape[0], picked.shape[1]) != (count, wanted):
        raise ValueError("the shapes do not fit")
    with nogil:
        while found < wanted and tries < most_tries:
            tries += 1
            parent = below(&random, choices)
            cards, twice = used[parent], 0
            for at in range(count):
                chosen[at] = lists.holdings[at][below(&random, lists.sizes[at])]
                twice |= cards & chosen[at]
                cards |= chosen[at]
            if not twice:
                parents[found] = parent
                for at in range(count):
                    picked[at, found] = chosen[at]
                found += 1
    return found, tries


cdef inline uint64_t one_of_four(uint64_t holding, uint32_t place) noexcept nogil:
    return subset_of(holding_of(holding), 1 << place)


cdef inline bint is_member(const uint8_t* ranks, uint64_t holding) noexcept nogil:
    return ranks[TABLE[0][index_of_four(holding)]]


def stir_holdings(
    uint64_t[:, ::1] picked, list ranges not None, const uint8_t[:, ::1] members,
    uint64_t unseen, int rounds, bytes seed,
):
    """Change each deal at random, in ways that leave all deals that fit equally likely.

    Every change is as likely as its reverse, and is made only if the deal still fits. `picked`
    has a row for each range, and `members` says for each which ranks it has.
    """
    cdef Random random = seeded(seed)
    cdef Ranges lists = listed(ranges)
    cdef uint64_t hands[MOST_SEATS]
    cdef uint64_t used, new, both
    cdef uint32_t word, seat, other, seats = lists.count
    cdef Py_ssize_t deal
    cdef int _
    if picked.shape[0] != seats or (members.shape[0], members.shape[1]) != (seats, WORST_RANK + 1):
        raise ValueError("the shapes do not fit")
    with nogil:
        for deal in range(picked.shape[1]):
            used = 0
            for seat in range(seats):
                hands[seat] = picked[seat, deal]
                used |= hands[seat]
            for _ in range(rounds):
                for seat in range(seats):
                    # Take another holding of the range.
                    new = lists.holdings[seat][below(&random, lists.sizes[seat])]
                    new = hands[seat] if new & (used ^ hands[seat]) else new
                    used ^= hands[seat] ^ new
                    hands[seat] = new
                    # Trade one card for any other, wherever that is.
                    word = fair_word(&random, 4 * DECK)
                    both = one_of_four(hands[seat], take_digit(&word, 4))
                    new = bit(take_digit(&word, DECK))
                    both |= new
                    if new & hands[seat] or not is_member(&members[seat, 0], hands[seat] ^ both):
                        continue
                    if new & used:
                        other = 0
                        while not new & hands[other]:
                            other += 1
                        if is_member(&members[other, 0], hands[other] ^ both):
                            hands[seat] ^= both
                            hands[other] ^= both
                    elif new & unseen:
                        hands[seat] ^= both
                        used ^= both
            # Trade whole holdings. Among equal ranges this is a fair shuffle.
            for seat in range(1, seats):
                other = below(&random, seat + 1)
                if is_member(&members[seat, 0], hands[other]):
                    if is_member(&members[other, 0], hands[seat]):
                        hands[seat], hands[other] = hands[other], hands[seat]
            for seat in range(seats):
                picked[seat, deal] = hands[seat]
