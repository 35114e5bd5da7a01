"""A block of deals side by side, one to a lane. Every lane takes the same steps, so the loops
over lanes have no branches and compile to the baseline's vector code."""

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from badugi._core.bits cimport bit, count_bits, highest_bit
from badugi._core.table cimport DECK, TABLE, WORST_RANK, Four, hash_sorted, list_cards, sorted_four
from badugi._core.random cimport Random, below, next_random
from badugi._core.draws.keeps cimport LOTS, Keeps
from badugi._core.draws.setup cimport COLUMNS, Spot


cdef inline void fill_digits(Random* random, int8_t* digits, uint16_t base) noexcept nogil:
    """A fair number below `base` in each lane."""
    cdef uint16_t words[LANES]
    cdef uint16_t unfair = <uint16_t>(65536 % base), any_unfair = 0
    cdef Random state = random[0]
    cdef uint64_t bits
    cdef int lane, part
    for lane in range(0, LANES, 4):
        bits = next_random(&state)
        for part in range(4):
            words[lane + part] = <uint16_t>(bits >> 16 * part)
    random[0] = state
    for lane in range(LANES):
        digits[lane] = <int8_t><uint16_t>(<uint32_t>words[lane] * base >> 16)
        any_unfair |= <uint16_t>(words[lane] * base) < unfair
    if any_unfair:
        for lane in range(LANES):
            if <uint16_t>(words[lane] * base) < unfair:
                digits[lane] = <int8_t>below(random, base)


cdef void deal_rows(Lanes* lanes, Random* random, int first, int count) noexcept nogil:
    """Deal rows of cards, given earlier rows that hold each card's place among those left.

    A place becomes an id by stepping over each earlier card, the latest first (a Lehmer code).
    """
    cdef int8_t cards[LANES]
    cdef int8_t card
    cdef int row, earlier, lane
    for row in range(first, first + count):
        fill_digits(random, lanes.cards[row], <uint16_t>(DECK - row))
    for row in range(first + count - 1, first - 1, -1):
        memcpy(cards, lanes.cards[row], LANES)
        for earlier in range(row - 1, 0, -2):
            for lane in range(LANES):
                card = cards[lane] + (cards[lane] >= lanes.cards[earlier][lane])
                cards[lane] = card + (card >= lanes.cards[earlier - 1][lane])
        if row % 2:
            for lane in range(LANES):
                cards[lane] += cards[lane] >= lanes.cards[0][lane]
        memcpy(lanes.cards[row], cards, LANES)


cdef inline uint8_t* card_row(Hands* hands, int place) noexcept nogil:
    return <uint8_t*>hands + place * LANES


cdef void hold_known(Hands* hands, uint64_t held, uint64_t keep) noexcept nogil:
    """Give every lane the same cards, `keep` first. A short hand repeats its first card."""
    cdef uint8_t cards[4]
    cdef int place, size = list_cards(keep, cards)
    size += list_cards(held ^ keep, cards + size)
    for place in range(4):
        memset(card_row(hands, place), 2 * cards[place if place < size else 0], LANES)


cdef void hold_dealt(Lanes* lanes, Hands* hands) noexcept nogil:
    """Give every lane the next four dealt cards."""
    cdef const int8_t* dealt = <const int8_t*>lanes.cards + lanes.next_row * LANES
    cdef int at
    for at in range(4 * LANES):
        card_row(hands, 0)[at] = <uint8_t>(2 * dealt[at])
    lanes.next_row += 4


cdef void place_picked(
    Lanes* lanes, Hands* hands, const uint64_t* picked, Py_ssize_t picks, Py_ssize_t pick,
    uint64_t* left,
) noexcept nogil:
    """Give each lane its holding of a range, and take that out of the cards `left` to it."""
    cdef uint64_t holding
    cdef int lane, place, card
    for lane in range(LANES):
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
    for lane in range(LANES):
        cards = sorted_four(hands.a[lane], hands.b[lane], hands.c[lane], hands.d[lane])
        hands.a[lane], hands.b[lane] = cards.a, cards.b
        hands.c[lane], hands.d[lane] = cards.c, cards.d
        indices[lane] = hash_sorted(cards.a >> 1, cards.b >> 1, cards.c >> 1, cards.d >> 1)


cdef inline uint8_t either(bint condition, uint8_t yes, uint8_t no) noexcept nogil:
    return no ^ ((yes ^ no) & <uint8_t>-condition)


cdef void decide(Lanes* lanes, const Spot* spot, Random* random, int seat, int draw) noexcept nogil:
    """Set `codes` to what the seat keeps at this draw."""
    cdef const Keeps* keeps = spot.seats[seat].keeps[draw]
    cdef Hands* hands = &lanes.hands[seat]
    cdef uint32_t indices[LANES]
    cdef int8_t lots[LANES]
    cdef uint8_t codes[LANES]
    cdef uint8_t code
    cdef int lane
    if draw == 0 and spot.seats[seat].keep_is_given:
        memset(lanes.codes, (1 << spot.seats[seat].keep_size) - 1, LANES)
        return
    sort_and_hash(hands, indices)
    if keeps.has_ties:
        fill_digits(random, lots, LOTS)
        for lane in range(LANES):
            code = (hands.a[lane] & 1) + 2 * (hands.b[lane] & 1) + 4 * (hands.c[lane] & 1)
            codes[lane] = <uint8_t>(LOTS * (code + 8 * (hands.d[lane] & 1)) + lots[lane])
        for lane in range(LANES):
            codes[lane] = keeps.choice[keeps.kind[indices[lane]]][codes[lane]]
    else:
        for lane in range(LANES):
            codes[lane] = keeps.choice[keeps.kind[indices[lane]]][0]
    memcpy(lanes.codes, codes, LANES)


cdef int replace_cards(Hands* hands, const uint8_t* codes, const int8_t* new_cards) noexcept nogil:
    """Fill what is not kept from four rows of cards. Return the most that any lane took."""
    cdef uint8_t code, first, second, third, fourth, taken, most_taken = 0
    cdef int lane
    for lane in range(LANES):
        code = codes[lane]
        first, second = 2 * new_cards[lane], 2 * new_cards[LANES + lane]
        third, fourth = 2 * new_cards[2 * LANES + lane], 2 * new_cards[3 * LANES + lane]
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
    return most_taken


cdef void rank_seat(Lanes* lanes, int seat) noexcept nogil:
    cdef uint32_t indices[LANES]
    cdef int lane
    sort_and_hash(&lanes.hands[seat], indices)
    for lane in range(LANES):
        lanes.ranks[seat][lane] = TABLE[0][indices[lane]]


cdef void show_down_lanes(Lanes* lanes, int first_seat, int players) noexcept nogil:
    """Find the best rank from `first_seat` on, and how many hold it."""
    cdef int seat, lane
    cdef int16_t rank
    for lane in range(LANES):
        lanes.best[lane], lanes.winners[lane] = WORST_RANK, 0
    for seat in range(first_seat, players):
        rank_seat(lanes, seat)
        for lane in range(LANES):
            rank = lanes.ranks[seat][lane]
            lanes.winners[lane] = (
                either(rank < lanes.best[lane], 0, lanes.winners[lane]) + (rank <= lanes.best[lane])
            )
            lanes.best[lane] = min(rank, lanes.best[lane])


cdef void count_columns(
    const Lanes* lanes, int seat, bint shown_down, int deals, int players, double* row
) noexcept nogil:
    """Add a seat's results to a row of a tally. It was either part of the showdown, or not."""
    cdef uint8_t columns[LANES]
    cdef uint8_t column, itself = not shown_down
    cdef uint16_t count
    cdef int16_t rank
    cdef int lane
    for lane in range(LANES):
        rank = lanes.ranks[seat][lane]
        columns[lane] = either(
            rank == lanes.best[lane], lanes.winners[lane] + itself, rank < lanes.best[lane]
        )
    memset(columns + deals, COLUMNS, LANES - deals)
    for column in range(players + 1):
        count = 0
        for lane in range(LANES):
            count += columns[lane] == column
        row[column] += count
