from libc.stdint cimport uint8_t, uint64_t

from badugi._core.table cimport DECK, MOST_SEATS
from badugi._core.random cimport Random
from badugi._core.draws.setup cimport Spot
from badugi._core.draws.lanes cimport LANES, Lanes


cdef struct Stubs:
    uint8_t cards[LANES][DECK + 4]  # four spare places let every draw look at four
    uint8_t top[LANES]
    uint8_t end[LANES]
    uint64_t seen[MOST_SEATS][LANES]  # every card that the seat has held


cdef void fill_stubs(Stubs* stubs, const Lanes* lanes, int players) noexcept nogil
cdef void draw_from_stubs(
    Stubs* stubs, Lanes* lanes, const Spot* spot, Random* random, int seat
) noexcept nogil
