from libc.stdint cimport int8_t, int16_t, uint8_t, uint64_t

from badugi._core.table cimport DECK, MOST_SEATS
from badugi._core.random cimport Random
from badugi._core.draws.setup cimport Spot


cdef enum:
    LANES = 256  # seeded answers depend on it


cdef struct Hands:  # each card is twice its id, plus one if it was kept at the last draw
    uint8_t a[LANES]
    uint8_t b[LANES]
    uint8_t c[LANES]
    uint8_t d[LANES]


cdef struct Lanes:
    # A row for each card that leaves the deck: known, picked for a range, then dealt.
    # Three spare rows let every draw look at four.
    int8_t cards[DECK + 3][LANES]
    int known, next_row
    Hands hands[MOST_SEATS]
    int16_t ranks[MOST_SEATS][LANES]
    int16_t best[LANES]
    uint8_t winners[LANES]
    uint8_t codes[LANES]  # what the seat whose turn it is keeps
    bint short_of_cards  # such spots are refused beforehand, so this reports a bug


cdef void deal_rows(Lanes* lanes, Random* random, int first, int count) noexcept nogil
cdef void hold_known(Hands* hands, uint64_t held, uint64_t keep) noexcept nogil
cdef void hold_dealt(Lanes* lanes, Hands* hands) noexcept nogil
cdef void place_picked(
    Lanes* lanes, Hands* hands, const uint64_t* picked, Py_ssize_t picks, Py_ssize_t pick,
    uint64_t* left,
) noexcept nogil
cdef void decide(Lanes* lanes, const Spot* spot, Random* random, int seat, int draw) noexcept nogil
cdef int replace_cards(Hands* hands, const uint8_t* codes, const int8_t* new_cards) noexcept nogil
cdef void rank_seat(Lanes* lanes, int seat) noexcept nogil
cdef void show_down_lanes(Lanes* lanes, int first_seat, int players) noexcept nogil
cdef void count_columns(
    const Lanes* lanes, int seat, bint shown_down, int deals, int players, double* row
) noexcept nogil
