# Playing out sampled deals one after another, with the real deck and its reshuffles.

cdef struct Deal:
    uint64_t hands[MOST_SEATS]
    uint64_t kept[MOST_SEATS]
    uint64_t seen[MOST_SEATS]  # every card that the seat has held
    int ranks[MOST_SEATS]


cdef struct Dealer:
    Stub stub
    Reshuffled pile
    Picks picks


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
        holding = dealer.picks.holdings[seat * dealer.picks.count + pick]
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
                code = keeps.choice[keeps.kind[index_of_four(hand)]][LOTS * code + lot]
                deal.kept[seat], size = subset_of(cards, code), SIZE_OF[code]
            hand = deal.kept[seat] | draw_cards(deal, spot, dealer, random, seat, 4 - size)
            deal.hands[seat] = hand
            deal.seen[seat] |= hand
    for seat in range(first_seat, spot.players):
        deal.ranks[seat] = TABLE[0][index_of_four(deal.hands[seat])]


def sample_in_turn(
    Setup setup not None, Counted counted, const uint64_t[:, ::1] picked, Py_ssize_t deals,
    bytes seed, double[:, ::1] tally,
):
    """Play deals and count them, going through the picked holdings in turn."""
    cdef Random random = seeded(seed)
    cdef Spot spot = setup.spot
    cdef int at, option, first_seat = check_tally(tally, &spot, counted)
    cdef Dealer dealer
    cdef Deal deal
    cdef Showdown end
    cdef Py_ssize_t done
    dealer.picks = checked_picks(&spot, picked)
    dealer.pile.ran_dry = False
    fill_stub(&dealer.stub, spot.unseen)
    if counted == KEEPS:  # what the first seat draws and throws now bears on the others
        first_seat = 0
    with nogil:
        for done in range(deals):
            for option in range(16 if counted == KEEPS else 1):
                if counted == KEEPS:
                    give_first_keep(&spot, option)
                start_deal(&deal, &spot, &dealer, &random, done % dealer.picks.count)
                play_out(&deal, &spot, &dealer, &random, first_seat)
                end = show_down(deal.ranks + first_seat, spot.players - first_seat)
                if counted == RANKS:
                    tally[end.best, end.winners] += 1
                    continue
                for at in range(spot.players if counted == SHARES else 1):
                    tally[option + at, end.winners * (deal.ranks[at] == end.best)] += 1
    if dealer.pile.ran_dry:
        raise SystemError("the deck ran dry")
