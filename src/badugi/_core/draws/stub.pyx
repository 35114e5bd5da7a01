"""The real deck, for lanes whose stub can run short: each lane has its own, and reshuffles it."""

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memset

from badugi._core.bits cimport bit
from badugi._core.table cimport DECK, list_cards
from badugi._core.random cimport Random, below
from badugi._core.draws.keeps cimport ALL_FOUR, SIZE_OF
from badugi._core.draws.setup cimport Spot
from badugi._core.draws.lanes cimport LANES, Hands, Lanes, replace_cards


cdef inline uint64_t cards_in_lane(const Hands* hands, int lane, uint64_t code) noexcept nogil:
    return (
        (code & 1) << (hands.a[lane] >> 1) | (code >> 1 & 1) << (hands.b[lane] >> 1)
        | (code >> 2 & 1) << (hands.c[lane] >> 1) | (code >> 3) << (hands.d[lane] >> 1)
    )


cdef inline uint64_t first_cards(const uint8_t* cards, int count) noexcept nogil:
    return (
        <uint64_t>(count > 0) << cards[0] | <uint64_t>(count > 1) << cards[1]
        | <uint64_t>(count > 2) << cards[2] | <uint64_t>(count > 3) << cards[3]
    )


cdef void fill_stubs(Stubs* stubs, const Lanes* lanes, int players) noexcept nogil:
    """Make each lane's stub of the dealt cards that are in no hand."""
    cdef int row, seat, lane, size = DECK - lanes.next_row
    for row in range(size):
        for lane in range(LANES):
            stubs.cards[lane][row] = lanes.cards[lanes.next_row + row][lane]
    memset(stubs.top, 0, LANES)
    memset(stubs.end, size, LANES)
    for seat in range(players):
        for lane in range(LANES):
            stubs.seen[seat][lane] = cards_in_lane(&lanes.hands[seat], lane, ALL_FOUR)


cdef inline bint raise_to_top(uint8_t* cards, int size, int wanted, uint64_t seen) noexcept nogil:
    """Move the first cards not seen above those passed over. Say whether there were enough."""
    cdef int at, place, found = 0
    cdef uint8_t card
    for at in range(size):
        card = cards[at]
        if not seen & bit(card):
            for place in range(at, found, -1):
                cards[place] = cards[place - 1]
            cards[found] = card
            found += 1
            if found == wanted:
                return True
    return False


cdef void find_cards(
    Stubs* stubs, Lanes* lanes, const Spot* spot, Random* random, int seat, int lane, int wanted
) noexcept nogil:
    """Put cards that the seat may take on top, after a reshuffle if there are too few."""
    cdef uint8_t* cards = stubs.cards[lane]
    cdef uint64_t seen = stubs.seen[seat][lane], stub_and_muck = spot.live
    cdef int at, other, size = stubs.end[lane] - stubs.top[lane]
    if raise_to_top(cards + stubs.top[lane], size, wanted, seen):
        return
    for other in range(spot.players):
        stub_and_muck &= ~cards_in_lane(
            &lanes.hands[other], lane, lanes.codes[lane] if other == seat else ALL_FOUR
        )
    size = list_cards(stub_and_muck, cards)
    for at in range(1, size):
        other = below(random, at + 1)
        cards[at], cards[other] = cards[other], cards[at]
    stubs.top[lane], stubs.end[lane] = 0, <uint8_t>size
    lanes.short_of_cards |= not raise_to_top(cards, size, wanted, seen)


cdef void draw_from_stubs(
    Stubs* stubs, Lanes* lanes, const Spot* spot, Random* random, int seat
) noexcept nogil:
    """Replace the cards that the seat does not keep."""
    cdef int8_t drawn[4][LANES]
    cdef const uint8_t* top
    cdef uint64_t cards
    cdef int lane, place, wanted
    for lane in range(LANES):
        wanted = 4 - SIZE_OF[lanes.codes[lane]]
        top = stubs.cards[lane] + stubs.top[lane]
        cards = first_cards(top, wanted)
        if stubs.top[lane] + wanted > stubs.end[lane] or cards & stubs.seen[seat][lane]:
            find_cards(stubs, lanes, spot, random, seat, lane, wanted)
            if lanes.short_of_cards:
                return
            top = stubs.cards[lane] + stubs.top[lane]
            cards = first_cards(top, wanted)
        stubs.seen[seat][lane] |= cards
        stubs.top[lane] += wanted
        for place in range(4):
            drawn[place][lane] = top[place]
    replace_cards(&lanes.hands[seat], lanes.codes, <int8_t*>drawn)
