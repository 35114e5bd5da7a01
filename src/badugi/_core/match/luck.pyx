"""How much better the cards that came were than others that might have: see `badugi.bots._luck`."""

from libc.stdint cimport int8_t, int16_t, uint8_t, uint64_t

from badugi._core.ranking.bits cimport bit, count_bits
from badugi._core.ranking.table cimport (
    DECK, MOST_DRAWS, MOST_SEATS, TABLE, WORST_RANK, index_of_four,
)

cdef enum:
    STAGES = MOST_DRAWS + 1  # the deal, and each draw
    BANDS = 32
    CERTAIN = 1 << 14
    ALL_FOUR = 15

globals().update(STAGES=STAGES, BANDS=BANDS, CERTAIN=CERTAIN)

# Out of CERTAIN. Compilers put a sum of integers in vector code, and may not do so for floats.
ctypedef int16_t Chance


cdef struct Outlook:  # by band of final hands, from the best
    Chance ends_in[BANDS]
    Chance loses_to[BANDS]


cdef struct Moments:  # of a seat's equity
    float plain, squared


cdef struct Hand:
    int players, top
    const uint8_t* deck
    uint64_t cards[MOST_SEATS]
    const Outlook* outlooks[MOST_SEATS]  # NULL once a seat has folded


def measure(
    const Chance[:, :, :, ::1] outlooks,
    const uint8_t[:, ::1] decks,
    const int8_t[:, :, ::1] discards,
    float[:, :, :, ::1] luck,
):
    """Add to `luck`, by hand, stage and seat, the luck in that seat's equity and in its square.

    `outlooks` goes by stage and rank, where rank 0 is a hand that is not yet dealt.
    """
    cdef const Outlook* by_stage = <const Outlook*>&outlooks[0, 0, 0, 0]
    cdef Py_ssize_t row
    cdef Hand hand
    hand.players = discards.shape[2]
    with nogil:
        for row in range(decks.shape[0]):
            hand.deck = &decks[row, 0]
            replay(&hand, by_stage, &discards[row, 0, 0], <Moments*>&luck[row, 0, 0, 0])


cdef void replay(
    Hand* hand, const Outlook* outlooks, const int8_t* discards, Moments* luck
) noexcept nogil:
    """The deal counts as a draw of four cards to an empty hand."""
    cdef int stage, seat, places
    hand.top = 0
    for seat in range(hand.players):
        hand.cards[seat], hand.outlooks[seat] = 0, outlooks
    for seat in range(hand.players):
        draw(hand, seat, ALL_FOUR, outlooks, luck)
    for stage in range(1, STAGES):
        outlooks += WORST_RANK + 1
        luck += hand.players
        for seat in range(hand.players):
            if discards[seat] < 0:
                hand.outlooks[seat] = NULL
        for seat in range(hand.players):
            places = discards[seat]
            if places < 0:
                continue
            if hand.top + count_bits(places) > DECK:
                return  # the muck is shuffled in, and `deck` no longer has the order
            draw(hand, seat, places, outlooks, luck)
        discards += hand.players


cdef void draw(
    Hand* hand, int seat, int places, const Outlook* by_rank, Moments* luck
) noexcept nogil:
    cdef int count = count_bits(places)
    cdef uint64_t kept = without(hand.cards[seat], places)
    if count:
        share_out(hand, seat, luck_of_draw(hand, seat, kept, count, by_rank), luck)
    hand.cards[seat] = kept | mask_of(hand.deck + hand.top, count)
    hand.outlooks[seat] = by_rank + TABLE[0][index_of_four(hand.cards[seat])]
    hand.top += count


cdef Moments luck_of_draw(
    const Hand* hand, int seat, uint64_t kept, int count, const Outlook* by_rank
) noexcept nogil:
    """Cut the stub into packets of `count` cards. Give the first one's equity, less their mean."""
    cdef int number, packets = (DECK - hand.top) // count
    cdef const uint8_t* packet
    cdef float equity
    cdef Moments first = Moments(0, 0), total = Moments(0, 0)
    cdef Chance[BANDS] wins
    cdef int16_t[DECK] ranks
    chances_to_win(hand, seat, wins)
    for number in range(packets):
        packet = hand.deck + hand.top + number * count
        ranks[number] = TABLE[0][index_of_four(kept | mask_of(packet, count))]
    for number in range(packets):
        equity = equity_of(by_rank + ranks[number], wins)
        if number == 0:
            first = Moments(equity, equity * equity)
        total.plain += equity
        total.squared += equity * equity
    return Moments(first.plain - total.plain / packets, first.squared - total.squared / packets)


cdef void chances_to_win(const Hand* hand, int seat, Chance* wins) noexcept nogil:
    """By the band that a seat ends in, its chance to beat all the others."""
    cdef int other, band
    for band in range(BANDS):
        wins[band] = CERTAIN
    for other in range(hand.players):
        if other != seat and hand.outlooks[other] != NULL:
            for band in range(BANDS):
                wins[band] = <Chance>(wins[band] * hand.outlooks[other].loses_to[band] // CERTAIN)


cdef void share_out(const Hand* hand, int seat, Moments own, Moments* luck) noexcept nogil:
    """The others who are still in are taken to have equal parts of what this seat has not."""
    cdef int other, others = -1
    for other in range(hand.players):
        others += hand.outlooks[other] != NULL
    for other in range(hand.players):
        if other == seat:
            luck[other].plain += own.plain
            luck[other].squared += own.squared
        elif hand.outlooks[other] != NULL:
            # Its equity is (1 - own) / others. The square of 1 - own is 1 - 2 own + own², and
            # there is no luck in the 1.
            luck[other].plain -= own.plain / others
            luck[other].squared += (own.squared - 2 * own.plain) / (others * others)


cdef inline float equity_of(const Outlook* outlook, const Chance* wins) noexcept nogil:
    cdef int band, total = 0
    for band in range(BANDS):
        total += outlook.ends_in[band] * wins[band]
    return total / <float>(CERTAIN * CERTAIN)


cdef inline uint64_t without(uint64_t cards, int places) noexcept nogil:
    """The cards but those whose places, in rising order of id, are the bits of `places`."""
    cdef uint64_t lowest, kept = 0
    while cards:
        lowest = cards & ~(cards - 1)
        if not places & 1:
            kept |= lowest
        cards ^= lowest
        places >>= 1
    return kept


cdef inline uint64_t mask_of(const uint8_t* cards, int count) noexcept nogil:
    cdef uint64_t mask = 0
    cdef int at
    for at in range(count):
        mask |= bit(cards[at])
    return mask
