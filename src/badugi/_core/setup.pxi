# A spot as the sampler and the enumerator see it, and the tallies that both fill.

cdef enum:
    MOST_SEATS = 8
    MOST_DRAWS = 3
    # A row of a tally has a column for each number of players who share the pot. Column 0
    # counts the losses.
    COLUMNS = MOST_SEATS + 1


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
    """Seats are (known cards, the first keep or None, a KeepTable for each draw)."""

    cdef Spot spot
    cdef list tables  # keeps alive what the seats point to

    def __cinit__(self, list seats, int draws, uint64_t dead):
        cdef KeepTable table
        cdef Seat* seat
        self.spot.players, self.spot.draws = len(seats), draws
        self.spot.live = self.spot.unseen = FULL_DECK & ~dead
        if not (1 <= len(seats) <= MOST_SEATS and 0 <= draws <= MOST_DRAWS):
            raise ValueError("too many or too few seats or draws")
        if count_bits(self.spot.live) < 4 * len(seats):
            raise ValueError("too few cards")
        self.tables = []
        for place, (held, keep, tables) in enumerate(seats):
            seat = &self.spot.seats[place]
            seat.held, seat.keep_is_given, seat.keep = held, keep is not None, keep or 0
            seat.keep_size = count_bits(seat.keep)
            if seat.held & ~self.spot.unseen or seat.keep & ~seat.held or count_bits(seat.held) > 4:
                raise ValueError("a seat's cards are not its own")
            if 0 < count_bits(seat.held) < 4 and not (draws and seat.keep_is_given):
                raise ValueError("a short hand must draw")
            self.spot.unseen ^= seat.held
            for draw in range(draws):
                table = <KeepTable?>tables[draw]
                self.tables.append(table)
                seat.keeps[draw] = &table.keeps


cdef struct Showdown:
    int best, winners


cdef inline Showdown show_down(const int* ranks, int players) noexcept nogil:
    cdef int seat, best = WORST_RANK, winners = 0
    for seat in range(players):
        best = min(best, ranks[seat])
    for seat in range(players):
        winners += ranks[seat] == best
    return Showdown(best, winners)
