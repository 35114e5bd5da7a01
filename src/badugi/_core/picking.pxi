# Picking holdings for the ranges of a spot, before its deals are played.

cdef struct Picks:
    const uint64_t* holdings  # a row for each seat: zeros for known cards, or for any four
    Py_ssize_t count


cdef Picks checked_picks(const Spot* spot, const uint64_t[:, ::1] picked) except *:
    cdef Py_ssize_t column, seat
    cdef uint64_t free, holding
    if picked.shape[0] != spot.players or not picked.shape[1]:
        raise ValueError("there must be a row of holdings for each seat")
    for column in range(picked.shape[1]):
        free = spot.unseen
        for seat in range(spot.players):
            holding = picked[seat, column]
            if holding & ~free or count_bits(holding) != 4 * (picked[seat, 0] != 0):
                raise ValueError("the holdings do not fit the deck")
            if holding and spot.seats[seat].held:
                raise ValueError("a seat with known cards has no range")
            free ^= holding
    return Picks(&picked[0, 0], picked.shape[1])


def pick_holdings(
    const uint64_t[::1] used, list ranges not None, Py_ssize_t most_tries, bytes seed,
    int64_t[::1] parents, uint64_t[:, ::1] picked,
):
    """Extend partial deals at random, and keep those in which no card comes twice.

    A try takes one of the masks in `used` and one holding from each range. The tries end when
    `parents` is full, or at `most_tries`. Return the deals found and the tries made.
    """
    cdef Random random = seeded(seed)
    cdef const uint64_t* holdings[MOST_SEATS]
    cdef uint32_t sizes[MOST_SEATS]
    cdef uint64_t chosen[MOST_SEATS]
    cdef const uint64_t[::1] view
    cdef Py_ssize_t found = 0, tries = 0, wanted = parents.shape[0]
    cdef int at, count = len(ranges)
    cdef uint32_t parent, choices = <uint32_t>used.shape[0]
    cdef uint64_t cards, twice
    if not choices or count > MOST_SEATS or (picked.shape[0], picked.shape[1]) != (count, wanted):
        raise ValueError("the shapes do not fit")
    for at in range(count):
        view = ranges[at]
        if not view.shape[0]:
            raise ValueError("a range is empty")
        holdings[at], sizes[at] = &view[0], <uint32_t>view.shape[0]
    with nogil:
        while found < wanted and tries < most_tries:
            tries += 1
            parent = below(&random, choices)
            cards, twice = used[parent], 0
            for at in range(count):
                chosen[at] = holdings[at][below(&random, sizes[at])]
                twice |= cards & chosen[at]
                cards |= chosen[at]
            if not twice:
                parents[found] = parent
                for at in range(count):
                    picked[at, found] = chosen[at]
                found += 1
    return found, tries
