# Playing out sampled deals.

cdef struct Deal:
    uint64_t hands[MOST_SEATS]
    uint64_t kept[MOST_SEATS]
    uint64_t seen[MOST_SEATS]  # every card that the seat has held
    int ranks[MOST_SEATS]


cdef struct Dealer:
    Stub stub
    Reshuffled pile
    # Holdings that were picked beforehand for the ranges: a row for each seat, zero for none.
    const uint64_t* picked
    Py_ssize_t picks


cdef int prepare_dealer(Dealer* dealer, const Spot* spot, const uint64_t[:, ::1] picked) except -1:
    cdef Py_ssize_t column, seat
    cdef uint64_t free, holding
    if picked.shape[0] != spot.players or not picked.shape[1]:
        raise ValueError("there must be a row of holdings for each seat")
    for column in range(picked.shape[1]):
        free = spot.unseen
        for seat in range(spot.players):
            holding = picked[seat, column]
            if holding and (holding & ~free or count_bits(holding) != 4 or spot.seats[seat].held):
                raise ValueError("the holdings do not fit the spot")
            free ^= holding
    fill_stub(&dealer.stub, spot.unseen)
    dealer.pile.ran_dry = False
    dealer.picked, dealer.picks = &picked[0, 0], picked.shape[1]
    return 0


cdef inline void start_deal(
    Deal* deal, const Spot* spot, Dealer* dealer, Random* random, Py_ssize_t pick
) noexcept nogil:
    cdef Stub* stub = &dealer.stub
    cdef uint64_t holding
    cdef int seat
    stub.shuffled = stub.ready = stub.taken = 0
    stub.in_ranges = dealer.pile.mask = 0
    stub.size = stub.deck_size
    for seat in range(spot.players):
        holding = dealer.picked[seat * dealer.picks + pick]
        stub.in_ranges |= holding
        stub.size -= 4 * (holding != 0)
        deal.hands[seat] = holding | spot.seats[seat].held
    for seat in range(spot.players):
        if not deal.hands[seat]:  # any four cards
            deal.hands[seat] = take_cards(stub, random, 4)
        deal.seen[seat] = deal.hands[seat]
        deal.kept[seat] = 0


cdef inline uint64_t draw_cards(
    Deal* deal, const Spot* spot, Dealer* dealer, Random* random, int seat, int wanted
) noexcept nogil:
    cdef uint64_t stub_and_muck = spot.live
    cdef int other
    if dealer.stub.taken + wanted <= dealer.stub.size:
        return take_cards(&dealer.stub, random, wanted)
    dealer.stub.size = -1
    for other in range(spot.players):
        stub_and_muck &= ~(deal.kept[seat] if other == seat else deal.hands[other])
    return take_reshuffled(
        &dealer.pile, next_random(random), wanted, deal.seen[seat], stub_and_muck
    )


cdef inline void play_out(
    Deal* deal, const Spot* spot, Dealer* dealer, Random* random, int first_seat
) noexcept nogil:
    """Play the draws of the seats from `first_seat` on, and rank their hands."""
    cdef const Keeps* keeps
    cdef Holding cards
    cdef uint64_t hand
    cdef int draw, seat, code, size, lot
    for draw in range(spot.draws):
        for seat in range(first_seat, spot.players):
            if draw == 0 and spot.seats[seat].keep_is_given:
                deal.kept[seat], size = spot.seats[seat].keep, spot.seats[seat].keep_size
            else:
                keeps, hand = spot.seats[seat].keeps[draw], deal.hands[seat]
                cards = holding_of(hand)
                lot = <int>((next_random(random) >> 4) * LOTS >> 60)
                code = code_of(cards, deal.kept[seat])
                code = keeps.choice[keeps.kind[index_of_four(hand)]][code][lot]
                deal.kept[seat], size = subset_of(cards, code), SIZE_OF[code]
            hand = deal.kept[seat] | draw_cards(deal, spot, dealer, random, seat, 4 - size)
            deal.hands[seat] = hand
            deal.seen[seat] |= hand
    for seat in range(first_seat, spot.players):
        deal.ranks[seat] = TABLE[0][index_of_four(deal.hands[seat])]


cdef int check_tally(const double[:, ::1] tally, int rows) except -1:
    if tally.shape[0] != rows or tally.shape[1] != COLUMNS:
        raise ValueError("the tally has the wrong shape")
    return 0


cdef int check_deck(const Dealer* dealer) except -1:
    if dealer.pile.ran_dry:
        raise SystemError("the deck ran dry")
    return 0


def sample_shares(
    Setup setup not None, const uint64_t[:, ::1] picked, Py_ssize_t deals, bytes seed,
    double[:, ::1] tally,
):
    """Count, in a row for each seat, how many players it shares the pot with."""
    cdef Random random = seeded(seed)
    cdef Spot spot = setup.spot
    cdef Dealer dealer
    cdef Deal deal
    cdef Showdown end
    cdef Py_ssize_t _, pick = 0
    cdef int seat
    prepare_dealer(&dealer, &spot, picked)
    check_tally(tally, spot.players)
    with nogil:
        for _ in range(deals):
            start_deal(&deal, &spot, &dealer, &random, pick)
            pick = pick + 1 if pick + 1 < dealer.picks else 0
            play_out(&deal, &spot, &dealer, &random, 0)
            end = show_down(deal.ranks, spot.players)
            for seat in range(spot.players):
                tally[seat, end.winners * (deal.ranks[seat] == end.best)] += 1
    check_deck(&dealer)


def sample_ranks(
    Setup setup not None, const uint64_t[:, ::1] picked, Py_ssize_t deals, bytes seed,
    double[:, ::1] tally,
):
    """Count, in the row of the best final rank, how many hold it.

    Where there are several seats, the first stands pat and is left out: it is the one advised.
    """
    cdef Random random = seeded(seed)
    cdef Spot spot = setup.spot
    cdef Dealer dealer
    cdef Deal deal
    cdef Showdown end
    cdef Py_ssize_t done
    cdef int first = spot.players > 1
    prepare_dealer(&dealer, &spot, picked)
    check_tally(tally, WORST_RANK + 1)
    with nogil:
        for done in range(deals):
            start_deal(&deal, &spot, &dealer, &random, done % dealer.picks)
            play_out(&deal, &spot, &dealer, &random, first)
            end = show_down(deal.ranks + first, spot.players - first)
            tally[end.best, end.winners] += 1
    check_deck(&dealer)


cdef inline int column_against(int rank, Showdown others) noexcept nogil:
    return (rank <= others.best) + others.winners * (rank == others.best)


cdef inline void play_all_keeps(
    const Spot* spot, const uint64_t* turned, const uint64_t* first_keeps, int* ranks
) noexcept nogil:
    """Play the first seat's 16 keeps side by side, each drawing from the top of `turned`."""
    cdef uint64_t hands[16]
    cdef int taken[16]
    cdef int option, draw, code, before
    cdef const Keeps* keeps
    for option in range(16):
        taken[option] = 4 - SIZE_OF[option]
        hands[option] = first_keeps[option] | (turned[taken[option]] ^ turned[0])
    for draw in range(1, spot.draws):
        keeps = spot.seats[0].keeps[draw]
        for option in range(16):
            code = keeps.choice[keeps.kind[index_of_four(hands[option])]][0][0]
            before = taken[option]
            taken[option] += 4 - SIZE_OF[code]
            hands[option] = subset_of(holding_of(hands[option]), code) | (
                turned[taken[option]] ^ turned[before]
            )
    for option in range(16):
        ranks[option] = TABLE[0][index_of_four(hands[option])]


def sample_keeps(
    Setup setup not None, const uint64_t[:, ::1] picked, Py_ssize_t deals, bytes seed,
    double[:, ::1] tally, bint stub_lasts,
):
    """Count the first seat's share of the pot in a row for each of its 16 first keeps.

    While the stub lasts, the order in which players draw changes no chance. So the opponents
    play once, and all 16 keeps meet that result. The first seat's tables must have no ties.
    """
    cdef Random random = seeded(seed)
    cdef Spot spot = setup.spot
    cdef Dealer dealer
    cdef Stub* stub = &dealer.stub
    cdef Deal deal
    cdef Showdown others
    cdef uint64_t first_keeps[16]
    cdef int ranks[16]
    cdef Py_ssize_t done
    cdef int option
    prepare_dealer(&dealer, &spot, picked)
    check_tally(tally, 16)
    if count_bits(spot.seats[0].held) != 4 or spot.players < 2 or not spot.draws:
        raise ValueError("the first seat needs four cards, an opponent and a draw")
    for option in range(16):
        first_keeps[option] = subset_of(holding_of(spot.seats[0].held), option)
    spot.seats[0].keep_is_given = True
    with nogil:
        for done in range(deals):
            if stub_lasts:
                start_deal(&deal, &spot, &dealer, &random, done % dealer.picks)
                play_out(&deal, &spot, &dealer, &random, 1)
                if stub.taken + 4 * spot.draws > stub.size:
                    dealer.pile.ran_dry = True
                    break
                others = show_down(deal.ranks + 1, spot.players - 1)
                turn_up_to(stub, &random, stub.taken + 4 * spot.draws)
                play_all_keeps(&spot, stub.turned + stub.taken, first_keeps, ranks)
                for option in range(16):
                    tally[option, column_against(ranks[option], others)] += 1
                continue
            for option in range(16):
                spot.seats[0].keep, spot.seats[0].keep_size = first_keeps[option], SIZE_OF[option]
                start_deal(&deal, &spot, &dealer, &random, done % dealer.picks)
                play_out(&deal, &spot, &dealer, &random, 0)
                others = show_down(deal.ranks + 1, spot.players - 1)
                tally[option, column_against(deal.ranks[0], others)] += 1
    check_deck(&dealer)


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
