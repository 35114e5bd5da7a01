# Playing out a block of deals side by side, one to a lane, where the stub cannot run short.
#
# Each seat is dealt, for each draw, the most cards that it could want. Those that it does not
# take stay unseen, which changes no chance. So every lane does the same steps, and the loops
# over lanes, which have no branches, compile to the baseline's vector code.

cdef struct Hands:  # each card is twice its id, plus one if it was kept at the last draw
    uint8_t a[BLOCK]
    uint8_t b[BLOCK]
    uint8_t c[BLOCK]
    uint8_t d[BLOCK]


cdef struct Lanes:
    # A row for each card that leaves the deck: known, picked for a range, then dealt.
    # Three spare rows let every draw look at four.
    int8_t cards[DECK + 3][BLOCK]
    int known, next_row
    Hands hands[MOST_SEATS]
    int16_t ranks[MOST_SEATS][BLOCK]
    int16_t best[BLOCK]
    uint8_t winners[BLOCK]
    bint overdrawn


cdef inline void fill_digits(Random* random, int8_t* digits, uint16_t base) noexcept nogil:
    """A fair number below `base` in each lane."""
    cdef uint16_t words[BLOCK]
    cdef uint16_t unfair = <uint16_t>(65536 % base), any_unfair = 0
    cdef Random state = random[0]
    cdef uint64_t bits
    cdef int lane, part
    for lane in range(0, BLOCK, 4):
        bits = next_random(&state)
        for part in range(4):
            words[lane + part] = <uint16_t>(bits >> 16 * part)
    random[0] = state
    for lane in range(BLOCK):
        digits[lane] = <int8_t><uint16_t>(<uint32_t>words[lane] * base >> 16)
        any_unfair |= <uint16_t>(words[lane] * base) < unfair
    if any_unfair:
        for lane in range(BLOCK):
            if <uint16_t>(words[lane] * base) < unfair:
                digits[lane] = <int8_t>below(random, base)


cdef void deal_rows(Lanes* lanes, Random* random, int first, int count) noexcept nogil:
    """Deal rows of cards, given earlier rows that hold each card's place among those left.

    A place becomes an id by stepping over each earlier card, the latest first (a Lehmer code).
    """
    cdef int8_t cards[BLOCK]
    cdef int8_t card
    cdef int row, earlier, lane
    for row in range(first, first + count):
        fill_digits(random, lanes.cards[row], <uint16_t>(DECK - row))
    for row in range(first + count - 1, first - 1, -1):
        memcpy(cards, lanes.cards[row], BLOCK)
        for earlier in range(row - 1, 0, -2):
            for lane in range(BLOCK):
                card = cards[lane] + (cards[lane] >= lanes.cards[earlier][lane])
                cards[lane] = card + (card >= lanes.cards[earlier - 1][lane])
        if row % 2:
            for lane in range(BLOCK):
                cards[lane] += cards[lane] >= lanes.cards[0][lane]
        memcpy(lanes.cards[row], cards, BLOCK)


cdef inline uint8_t* card_row(Hands* hands, int place) noexcept nogil:
    return <uint8_t*>hands + place * BLOCK


cdef void fill_hands(Lanes* lanes, Hands* hands, uint64_t kept) noexcept nogil:
    """Give every lane the same kept cards, and the rest from the next dealt rows."""
    cdef uint8_t cards[4]
    cdef int place, lane, size = list_cards(kept, cards)
    cdef uint8_t* row
    cdef const int8_t* dealt
    for place in range(size):
        memset(card_row(hands, place), 2 * cards[place] + 1, BLOCK)
    for place in range(size, 4):
        row, dealt = card_row(hands, place), lanes.cards[lanes.next_row + place - size]
        for lane in range(BLOCK):
            row[lane] = <uint8_t>(2 * dealt[lane])


cdef void place_picked(
    Lanes* lanes, Hands* hands, const uint64_t* picked, Py_ssize_t picks, Py_ssize_t pick,
    uint64_t* left,
) noexcept nogil:
    """Give each lane its holding of a range, and take that out of the cards `left` to it."""
    cdef uint64_t holding
    cdef int lane, place, card
    for lane in range(BLOCK):
        holding = picked[pick]
        pick = pick + 1 if pick + 1 < picks else 0
        # From the highest card down, so that none changes the place of the next.
        for place in range(4):
            card = highest_bit(holding)
            holding ^= bit(card)
            card_row(hands, place)[lane] = <uint8_t>(2 * card)
            lanes.cards[lanes.next_row + place][lane] = count_bits(left[lane] & (bit(card) - 1))
            left[lane] ^= bit(card)
    lanes.next_row += 4


cdef inline void sort_and_hash(Hands* hands, uint32_t* indices) noexcept nogil:
    cdef Four cards
    cdef int lane
    for lane in range(BLOCK):
        cards = sorted_four(hands.a[lane], hands.b[lane], hands.c[lane], hands.d[lane])
        hands.a[lane], hands.b[lane] = cards.a, cards.b
        hands.c[lane], hands.d[lane] = cards.c, cards.d
        indices[lane] = hash_sorted(cards.a >> 1, cards.b >> 1, cards.c >> 1, cards.d >> 1)


cdef inline uint8_t either(bint condition, uint8_t yes, uint8_t no) noexcept nogil:
    return no ^ ((yes ^ no) & <uint8_t>-condition)


cdef void draw_in_lanes(
    Lanes* lanes, Hands* hands, const Keeps* keeps, Random* random, int most
) noexcept nogil:
    """Play one draw by the table, from the next `most` rows of dealt cards."""
    cdef uint32_t indices[BLOCK]
    cdef int8_t lots[BLOCK]
    cdef uint8_t codes[BLOCK]
    cdef int8_t dealt[4][BLOCK]
    cdef uint8_t code, first, second, third, fourth, taken, most_taken = 0
    cdef int lane
    sort_and_hash(hands, indices)
    if keeps.has_ties:
        fill_digits(random, lots, LOTS)
        for lane in range(BLOCK):
            code = (hands.a[lane] & 1) + 2 * (hands.b[lane] & 1) + 4 * (hands.c[lane] & 1)
            codes[lane] = <uint8_t>(LOTS * (code + 8 * (hands.d[lane] & 1)) + lots[lane])
        for lane in range(BLOCK):
            codes[lane] = keeps.choice[keeps.kind[indices[lane]]][codes[lane]]
    else:
        for lane in range(BLOCK):
            codes[lane] = keeps.choice[keeps.kind[indices[lane]]][0]
    memcpy(dealt, lanes.cards[lanes.next_row], 4 * BLOCK)
    for lane in range(BLOCK):
        code = codes[lane]
        first, second = 2 * dealt[0][lane], 2 * dealt[1][lane]
        third, fourth = 2 * dealt[2][lane], 2 * dealt[3][lane]
        # Each place that is not kept takes the first new card, and the others move up.
        hands.a[lane] = either(code & 1 != 0, hands.a[lane] | 1, first)
        first, second = either(code & 1 != 0, first, second), either(code & 1 != 0, second, third)
        third = either(code & 1 != 0, third, fourth)
        hands.b[lane] = either(code & 2 != 0, hands.b[lane] | 1, first)
        first, second = either(code & 2 != 0, first, second), either(code & 2 != 0, second, third)
        hands.c[lane] = either(code & 4 != 0, hands.c[lane] | 1, first)
        first = either(code & 4 != 0, first, second)
        hands.d[lane] = either(code & 8 != 0, hands.d[lane] | 1, first)
        taken = <uint8_t>(code & 1 == 0) + <uint8_t>(code & 2 == 0)
        taken += <uint8_t>(code & 4 == 0) + <uint8_t>(code & 8 == 0)
        most_taken = max(most_taken, taken)
    lanes.overdrawn |= most_taken > most


cdef void play_seat(
    Lanes* lanes, const Spot* spot, Random* random, int seat, const uint8_t* most
) noexcept nogil:
    """Play all the draws of a seat, whose holding is in place if it is a range, and rank it."""
    cdef uint32_t indices[BLOCK]
    cdef const Seat* player = &spot.seats[seat]
    cdef Hands* hands = &lanes.hands[seat]
    cdef int draw, lane
    if player.held:
        fill_hands(lanes, hands, player.keep if player.keep_is_given else player.held)
        if not player.keep_is_given:
            for lane in range(4 * BLOCK):
                card_row(hands, 0)[lane] &= 0xFE
    for draw in range(spot.draws):
        if draw == 0 and player.keep_is_given:
            lanes.overdrawn |= 4 - player.keep_size > most[0]
        elif most[draw]:
            draw_in_lanes(lanes, hands, player.keeps[draw], random, most[draw])
        lanes.next_row += most[draw]
    sort_and_hash(hands, indices)
    for lane in range(BLOCK):
        lanes.ranks[seat][lane] = TABLE[0][indices[lane]]


cdef void play_block(
    Lanes* lanes, const Spot* spot, const Picks* picks, Py_ssize_t pick, Random* random,
    const uint8_t* most, int first_seat,
) noexcept nogil:
    """Deal a block, play the seats from `first_seat` on, and show them down.

    The rows for an earlier seat's draws come last, and `next_row` is left at the first of them.
    """
    cdef uint64_t left[BLOCK]
    cdef int seat, lane, rows = 0
    cdef int16_t rank
    lanes.next_row = lanes.known
    for seat in range(spot.players):
        if picks.holdings[seat * picks.count]:
            if lanes.next_row == lanes.known:
                for lane in range(BLOCK):
                    left[lane] = spot.unseen
            place_picked(
                lanes, &lanes.hands[seat], picks.holdings + seat * picks.count, picks.count, pick,
                left,
            )
        elif not spot.seats[seat].held:
            rows += 4
    for seat in range(spot.players * spot.draws):
        rows += most[seat]
    deal_rows(lanes, random, lanes.next_row, rows)
    for lane in range(BLOCK):
        lanes.best[lane], lanes.winners[lane] = WORST_RANK, 0
    for seat in range(first_seat, spot.players):
        if not spot.seats[seat].held and not picks.holdings[seat * picks.count]:
            fill_hands(lanes, &lanes.hands[seat], 0)
            lanes.next_row += 4
        play_seat(lanes, spot, random, seat, most + seat * spot.draws)
        for lane in range(BLOCK):
            rank = lanes.ranks[seat][lane]
            lanes.winners[lane] = (
                either(rank < lanes.best[lane], 0, lanes.winners[lane]) + (rank <= lanes.best[lane])
            )
            lanes.best[lane] = min(rank, lanes.best[lane])


cdef void count_columns(
    const Lanes* lanes, int seat, bint shown_down, int deals, int players, double* row
) noexcept nogil:
    """Add a seat's results to a row of a tally. It was either part of the showdown, or not."""
    cdef uint8_t columns[BLOCK]
    cdef uint8_t column, itself = not shown_down
    cdef uint16_t count
    cdef int16_t rank
    cdef int lane
    for lane in range(BLOCK):
        rank = lanes.ranks[seat][lane]
        columns[lane] = either(
            rank == lanes.best[lane], lanes.winners[lane] + itself, rank < lanes.best[lane]
        )
    memset(columns + deals, COLUMNS, BLOCK - deals)
    for column in range(players + 1):
        count = 0
        for lane in range(BLOCK):
            count += columns[lane] == column
        row[column] += count


cdef void tally_block(
    Lanes* lanes, Spot* spot, Random* random, const uint8_t* most, Counted counted, int deals,
    double* tally,
) noexcept nogil:
    cdef int at, first_row = lanes.next_row
    if counted == SHARES:
        for at in range(spot.players):
            count_columns(lanes, at, True, deals, spot.players, tally + COLUMNS * at)
    elif counted == RANKS:
        for at in range(deals):
            tally[COLUMNS * lanes.best[at] + lanes.winners[at]] += 1
    else:
        # While the stub lasts, the order in which players draw changes no chance. So all 16
        # keeps meet the one result of the opponents, and draw from the same cards.
        for at in range(16):
            give_first_keep(spot, at)
            lanes.next_row = first_row
            play_seat(lanes, spot, random, 0, most)
            count_columns(lanes, 0, False, deals, spot.players, tally + COLUMNS * at)


def sample_in_lanes(
    Setup setup not None, Counted counted, const uint64_t[:, ::1] picked, Py_ssize_t deals,
    bytes seed, double[:, ::1] tally, bytes most_drawn not None,
):
    """The same as `sample_in_turn`, given the most cards that each seat takes at each draw."""
    cdef Random random = seeded(seed)
    cdef Spot spot = setup.spot
    cdef Picks picks = checked_picks(&spot, picked)
    cdef int row, first_seat = check_tally(tally, &spot, counted)
    cdef const uint8_t* most = most_drawn
    cdef uint64_t known = FULL_DECK ^ spot.unseen
    cdef Py_ssize_t done = 0
    cdef Lanes lanes
    unknown_hands = sum([not spot.seats[row].held for row in range(spot.players)])
    if len(most_drawn) != spot.players * spot.draws:
        raise ValueError("there must be a limit for each seat and draw")
    if 4 * unknown_hands + sum(most_drawn) > count_bits(spot.unseen):
        raise ValueError("the stub is too short for lanes")
    memset(&lanes, 0, sizeof(lanes))
    lanes.known = count_bits(known)
    for row in range(lanes.known):  # from the highest down, so that each one's place is its id
        memset(lanes.cards[row], highest_bit(known), BLOCK)
        known ^= bit(highest_bit(known))
    with nogil:
        while done < deals:
            play_block(&lanes, &spot, &picks, done % picks.count, &random, most, first_seat)
            tally_block(
                &lanes, &spot, &random, most, counted, <int>min(BLOCK, deals - done), &tally[0, 0]
            )
            done += BLOCK
    if lanes.overdrawn:
        raise SystemError("a seat drew more cards than its limit")
