"""Playing out sampled deals, a block at a time."""

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from badugi._core.bits cimport bit, count_bits, highest_bit
from badugi._core.table cimport DECK, FULL_DECK, MOST_SEATS
from badugi._core.random cimport Random, seeded
from badugi._core.draws.setup cimport (
    COLUMNS, KEEPS, SHARES, Counted, Setup, Spot, check_tally, give_first_keep,
)
from badugi._core.draws.lanes cimport (
    LANES, Hands, Lanes, count_columns, deal_rows, decide, hold_dealt, hold_known, place_picked,
    rank_seat, replace_cards, show_down_lanes,
)
from badugi._core.draws.stub cimport Stubs, draw_from_stubs, fill_stubs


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


cdef struct Sampler:
    Spot spot
    Picks picks
    Random random
    Counted counted
    int first_seat  # the first that takes part in the showdown
    # The most cards that each seat takes at each draw, or NULL if the stub has fewer than that.
    const uint8_t* most
    double* tally
    Lanes lanes
    Stubs stubs


cdef void deal_block(Sampler* job, Py_ssize_t pick) noexcept nogil:
    """Give every seat its holding, and deal the rows that the draws can need."""
    cdef Lanes* lanes = &job.lanes
    cdef const uint64_t* picked
    cdef uint64_t left[LANES]
    cdef bint any_four[MOST_SEATS]
    cdef int at, rows = 0
    lanes.next_row = lanes.known
    for at in range(LANES):
        left[at] = job.spot.unseen
    for at in range(job.spot.players):
        picked = job.picks.holdings + at * job.picks.count
        any_four[at] = not picked[0] and not job.spot.seats[at].held
        rows += 4 * any_four[at]
        if picked[0]:
            place_picked(lanes, &lanes.hands[at], picked, job.picks.count, pick, left)
        elif not any_four[at]:
            hold_known(&lanes.hands[at], job.spot.seats[at].held, job.spot.seats[at].keep)
    if job.most:
        for at in range(job.spot.players * job.spot.draws):
            rows += job.most[at]
    deal_rows(lanes, &job.random, lanes.next_row, rows if job.most else DECK - lanes.next_row)
    for at in range(job.spot.players):
        if any_four[at]:
            hold_dealt(lanes, &lanes.hands[at])


cdef void draw_from_rows(Sampler* job, int seat) noexcept nogil:
    """Play a seat's draws while the stub lasts.

    For each draw it is dealt the most cards that it could want. Those that it does not take stay
    unseen, which changes no chance.
    """
    cdef Lanes* lanes = &job.lanes
    cdef const int8_t* rows
    cdef int draw, most
    for draw in range(job.spot.draws):
        most = job.most[seat * job.spot.draws + draw]
        if most:
            decide(lanes, &job.spot, &job.random, seat, draw)
            rows = <const int8_t*>lanes.cards + lanes.next_row * LANES
            lanes.short_of_cards |= replace_cards(&lanes.hands[seat], lanes.codes, rows) > most
            lanes.next_row += most


cdef void play_draws(Sampler* job, int first_seat) noexcept nogil:
    """Play the draws of the seats from `first_seat` on, and the showdown."""
    cdef int draw, seat
    if job.most:
        for seat in range(first_seat, job.spot.players):
            draw_from_rows(job, seat)
    else:
        fill_stubs(&job.stubs, &job.lanes, job.spot.players)
        for draw in range(job.spot.draws):
            for seat in range(first_seat, job.spot.players):
                decide(&job.lanes, &job.spot, &job.random, seat, draw)
                draw_from_stubs(&job.stubs, &job.lanes, &job.spot, &job.random, seat)
    show_down_lanes(&job.lanes, job.first_seat, job.spot.players)


cdef void play_all_keeps(Sampler* job, int deals) noexcept nogil:
    """Play the first seat's 16 keeps on the same deals.

    While the stub lasts, the order in which players draw changes no chance. So the opponents
    play once, and every keep meets that result.
    """
    cdef Lanes* lanes = &job.lanes
    cdef Hands dealt[MOST_SEATS]
    cdef int code
    memcpy(dealt, lanes.hands, sizeof(dealt))
    if job.most:
        play_draws(job, 1)
    cdef int next_row = lanes.next_row
    for code in range(16):
        give_first_keep(&job.spot, code)
        hold_known(&lanes.hands[0], job.spot.seats[0].held, job.spot.seats[0].keep)
        lanes.next_row = next_row
        if job.most:
            draw_from_rows(job, 0)
        else:
            memcpy(lanes.hands + 1, dealt + 1, (MOST_SEATS - 1) * sizeof(Hands))
            play_draws(job, 0)
        rank_seat(lanes, 0)
        count_columns(lanes, 0, False, deals, job.spot.players, job.tally + COLUMNS * code)


cdef void play_block(Sampler* job, int deals) noexcept nogil:
    """Play the block, and count its first `deals` lanes."""
    cdef int at
    if job.counted == KEEPS:
        play_all_keeps(job, deals)
        return
    play_draws(job, job.first_seat)
    if job.counted == SHARES:
        for at in range(job.spot.players):
            count_columns(&job.lanes, at, True, deals, job.spot.players, job.tally + COLUMNS * at)
    else:
        for at in range(deals):
            job.tally[COLUMNS * job.lanes.best[at] + job.lanes.winners[at]] += 1


def sample_deals(
    Setup setup not None, Counted counted, const uint64_t[:, ::1] picked, Py_ssize_t deals,
    bytes seed, bytes most_drawn, double[:, ::1] tally,
):
    """Play deals and count them, going through the picked holdings in turn.

    `most_drawn` has the most cards that each seat takes at each draw, or is None if the stub
    has fewer than that.
    """
    cdef bytearray memory = bytearray(sizeof(Sampler))
    cdef Sampler* job = <Sampler*><char*>memory
    cdef uint64_t known = FULL_DECK ^ setup.spot.unseen
    cdef Py_ssize_t done = 0
    cdef int row
    job.spot, job.counted, job.random = setup.spot, counted, seeded(seed)
    job.picks = checked_picks(&job.spot, picked)
    job.first_seat = check_tally(tally, &job.spot, counted)
    job.tally = &tally[0, 0]
    if most_drawn is not None:
        job.most = most_drawn
        unknown_hands = sum([not job.spot.seats[row].held for row in range(job.spot.players)])
        if len(most_drawn) != job.spot.players * job.spot.draws:
            raise ValueError("there must be a limit for each seat and draw")
        if 4 * unknown_hands + sum(most_drawn) > count_bits(job.spot.unseen):
            raise ValueError("the stub has fewer cards than the limits")
    job.lanes.known = count_bits(known)
    for row in range(job.lanes.known):  # from the highest down, so that each one's place is its id
        memset(job.lanes.cards[row], highest_bit(known), LANES)
        known ^= bit(highest_bit(known))
    with nogil:
        while done < deals and not job.lanes.short_of_cards:
            deal_block(job, done % job.picks.count)
            play_block(job, <int>min(LANES, deals - done))
            done += LANES
    if job.lanes.short_of_cards:
        raise SystemError("a seat wanted more cards than there were for it")
