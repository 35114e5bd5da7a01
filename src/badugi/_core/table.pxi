# The perfect hash, and the table of ranks that it indexes.

from cpython.buffer cimport PyBUF_READ
from cpython.memoryview cimport PyMemoryView_FromMemory

cdef enum:
    DECK = 52
    MOST_CARDS = 7
    HANDS = 270725
    WORST_RANK = 1092
    # The table starts with the hands of four cards. Those of three, two and one follow.
    ENTRIES = HANDS + 22100 + 1326 + 52

cdef uint64_t FULL_DECK = bit(DECK) - 1
cdef int[5] FIRST_ENTRY = [0, HANDS + 22100 + 1326, HANDS + 22100, HANDS, 0]  # by cards held
cdef int[5] FIRST_RANK = [0, 1080, 1002, 716, 1]  # by cards that play

cdef uint32_t CHOOSE[5][64]  # CHOOSE[k][n] is n choose k
cdef int16_t TABLE[2][ENTRIES]  # aces low, then aces high


cdef inline uint32_t index_of_four(uint64_t mask) noexcept nogil:
    cdef uint64_t three = mask & (mask - 1)
    cdef uint64_t two = three & (three - 1)
    return (
        lowest_bit(mask)
        + CHOOSE[2][lowest_bit(three)]
        + CHOOSE[3][lowest_bit(two)]
        + CHOOSE[4][lowest_bit(two & (two - 1))]
    )


cdef inline uint32_t entry_of(uint64_t mask) noexcept nogil:
    """The place in the table of one to four cards."""
    cdef uint32_t index = 0
    cdef int held = 0
    while mask:
        held += 1
        index += CHOOSE[held][lowest_bit(mask)]
        mask &= mask - 1
    return FIRST_ENTRY[held] + index


cdef inline uint64_t next_of_same_size(uint64_t mask) noexcept nogil:
    """The next higher mask with as many bits, whose hand index is one more."""
    cdef uint64_t carried = mask + (mask & (~mask + 1))
    return carried | ((mask ^ carried) >> (2 + lowest_bit(mask)))


cdef inline int list_cards(uint64_t mask, uint8_t* cards) noexcept nogil:
    cdef int held = 0
    while mask:
        cards[held] = <uint8_t>lowest_bit(mask)
        held += 1
        mask &= mask - 1
    return held


cdef int rank_of_many(uint64_t mask, const int16_t* table) noexcept nogil:
    """The rank of five to seven cards: that of the best four."""
    cdef uint8_t cards[MOST_CARDS]
    cdef int held = list_cards(mask, cards)
    cdef int a, b, c, d, best = WORST_RANK
    cdef const int16_t* row
    for d in range(3, held):
        for c in range(2, d):
            for b in range(1, c):
                row = table + CHOOSE[4][cards[d]] + CHOOSE[3][cards[c]] + CHOOSE[2][cards[b]]
                for a in range(b):
                    best = min(best, row[cards[a]])
    return best


cdef inline int rank_of(uint64_t mask, int held, const int16_t* table) noexcept nogil:
    if held == 4:
        return table[index_of_four(mask)]
    if held < 4:
        return table[entry_of(mask)]
    return rank_of_many(mask, table)


cdef inline int cards_that_play(int rank) noexcept nogil:
    return 1 + (rank < FIRST_RANK[1]) + (rank < FIRST_RANK[2]) + (rank < FIRST_RANK[3])


cdef int rank_if_all_play(uint64_t mask, bint ace_high) noexcept nogil:
    """The rank of cards of which no two clash, or 0 if two do."""
    cdef int card, height, held = 0, suits = 0, place = 0
    cdef uint64_t heights = 0
    while mask:
        card = lowest_bit(mask)
        height = card >> 2 if ace_high else ((card >> 2) + 1) % 13
        if heights & bit(height) or suits & (1 << (card & 3)):
            return 0
        heights |= bit(height)
        suits |= 1 << (card & 3)
        mask &= mask - 1
    # Comparing from the highest card down is the order that this sum of binomials counts in.
    while heights:
        held += 1
        place += CHOOSE[held][lowest_bit(heights)]
        heights &= heights - 1
    return FIRST_RANK[held] + place


cdef void fill_small_hands(int16_t* table, bint ace_high) noexcept nogil:
    """Up to three cards: either all play, or the best is found with one card fewer."""
    cdef uint64_t mask, rest
    cdef int held, rank
    for held in range(1, 4):
        mask = bit(held) - 1
        while mask <= FULL_DECK:
            rank = rank_if_all_play(mask, ace_high)
            if not rank:
                rank = WORST_RANK
                rest = mask
                while rest:
                    rank = min(rank, table[entry_of(mask ^ bit(lowest_bit(rest)))])
                    rest &= rest - 1
            table[entry_of(mask)] = <int16_t>rank
            mask = next_of_same_size(mask)


cdef void fill_four_card_hands(int16_t* table, bint ace_high) noexcept nogil:
    """The same rule as for small hands, unrolled so that the import stays quick."""
    cdef const int16_t* three = table + FIRST_ENTRY[3]
    cdef int a, b, c, d, abc, abd, acd, bcd, rank
    for d in range(DECK):
        for c in range(d):
            for b in range(c):
                bcd = three[b + CHOOSE[2][c] + CHOOSE[3][d]]
                for a in range(b):
                    abc = three[a + CHOOSE[2][b] + CHOOSE[3][c]]
                    abd = three[a + CHOOSE[2][b] + CHOOSE[3][d]]
                    acd = three[a + CHOOSE[2][c] + CHOOSE[3][d]]
                    if max(abc, abd, acd) < FIRST_RANK[2]:
                        rank = rank_if_all_play(bit(a) | bit(b) | bit(c) | bit(d), ace_high)
                    else:
                        rank = min(abc, abd, acd, bcd)
                    table[0] = <int16_t>rank
                    table += 1


cdef void fill_tables() noexcept nogil:
    cdef int n, k, ace_high
    for n in range(64):
        CHOOSE[0][n] = 1
        for k in range(1, 5):
            CHOOSE[k][n] = CHOOSE[k][n - 1] + CHOOSE[k - 1][n - 1] if n else 0
    for ace_high in range(2):
        fill_small_hands(TABLE[ace_high], ace_high)
        fill_four_card_hands(TABLE[ace_high], ace_high)


fill_tables()


def table_bytes(bint ace_high):
    """A read-only view of the ranks of all four-card hands."""
    return PyMemoryView_FromMemory(<char*>TABLE[ace_high], HANDS * sizeof(int16_t), PyBUF_READ)


def fill_all_hands(uint8_t[:, ::1] out):
    """Write the cards of every four-card hand, in index order."""
    cdef uint64_t mask = 15
    cdef Py_ssize_t index
    if out.shape[0] != HANDS or out.shape[1] != 4:
        raise ValueError("out must have a row of four for each hand")
    for index in range(HANDS):
        list_cards(mask, &out[index, 0])
        mask = next_of_same_size(mask)
