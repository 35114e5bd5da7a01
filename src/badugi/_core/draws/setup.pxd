cimport cython
from libc.stdint cimport uint64_t

from badugi._core.table cimport MOST_DRAWS, MOST_SEATS
from badugi._core.draws.keeps cimport SIZE_OF, Keeps, holding_of, subset_of


cpdef enum:
    # A row of a tally has a column for each number of players who share the pot. Column 0
    # counts the losses.
    COLUMNS = MOST_SEATS + 1


cpdef enum Counted:
    SHARES  # a row for each seat
    # A row for each best final rank. Where there are several seats, the first is the one
    # advised: it stands pat and is left out.
    RANKS
    KEEPS  # a row for each code of the first seat's first keep


cdef struct Seat:
    uint64_t held  # the known cards: none for a range
    bint keep_is_given  # whether `keep`, and not the table, decides the first draw
    uint64_t keep
    int keep_size
    const Keeps* keeps[MOST_DRAWS]


cdef struct Spot:
    Seat seats[MOST_SEATS]
    int players, draws
    uint64_t live  # all but the dead cards
    uint64_t unseen  # the live cards that are in no known hand


@cython.final
cdef class Setup:
    cdef Spot spot
    cdef list tables  # keeps alive what the seats point to


cdef int check_tally(const double[:, ::1] tally, const Spot* spot, Counted counted) except -1


cdef inline void give_first_keep(Spot* spot, int code) noexcept nogil:
    cdef Seat* seat = &spot.seats[0]
    seat.keep_is_given = True
    seat.keep, seat.keep_size = subset_of(holding_of(seat.held), code), SIZE_OF[code]
