# What a player keeps from each holding, as a table over the hand index.
#
# A subset of a holding has a code from 0 to 15, with bit n for its n-th card by rising id.

cdef enum:
    ALL_FOUR = 15
    NO_CARDS = ENTRIES  # the entry after the table's last stands for the empty subset
    # One to four keeps can be equally good, and twelve lots split evenly among any of those.
    LOTS = 12
    KINDS = 256

cdef uint8_t[16] SIZE_OF = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]


cdef struct Keeps:
    uint8_t kind[ENTRIES]  # room for the hash of any four ids, even with one twice
    uint16_t best[KINDS]  # for each kind, a bit for the code of each equally good keep
    uint8_t choice[KINDS][256]  # by kind, and LOTS times the code of the last keep plus a lot
    bint has_ties


cdef struct Holding:
    uint64_t a, b, c, d  # one bit each, rising


cdef inline Holding holding_of(uint64_t mask) noexcept nogil:
    cdef uint64_t three = mask & (mask - 1)
    cdef uint64_t two = three & (three - 1)
    cdef uint64_t one = two & (two - 1)
    return Holding(mask ^ three, three ^ two, two ^ one, one)


cdef inline int code_of(Holding cards, uint64_t subset) noexcept nogil:
    return (
        <int>((subset & cards.a) != 0) + 2 * <int>((subset & cards.b) != 0)
        + 4 * <int>((subset & cards.c) != 0) + 8 * <int>((subset & cards.d) != 0)
    )


cdef inline uint64_t subset_of(Holding cards, uint64_t code) noexcept nogil:
    return (
        cards.a * (code & 1) | cards.b * (code >> 1 & 1)
        | cards.c * (code >> 2 & 1) | cards.d * (code >> 3)
    )


cdef inline int equal_keeps(const Keeps* keeps, int kind, int last) noexcept nogil:
    """The keeps to choose among: the last one, if it is among the best."""
    return 1 << last if keeps.best[kind] >> last & 1 else keeps.best[kind]


cdef inline void list_entries(uint64_t mask, uint32_t* entries) noexcept nogil:
    """The table entry of each subset of a holding, by code."""
    cdef Holding cards = holding_of(mask)
    cdef int a = lowest_bit(cards.a), b = lowest_bit(cards.b)
    cdef int c = lowest_bit(cards.c), d = lowest_bit(cards.d)
    cdef uint32_t one = FIRST_ENTRY[1], two = FIRST_ENTRY[2], three = FIRST_ENTRY[3]
    cdef uint32_t ab = a + CHOOSE[2][b], ac = a + CHOOSE[2][c], bc = b + CHOOSE[2][c]
    entries[0] = NO_CARDS
    entries[1], entries[2], entries[4], entries[8] = one + a, one + b, one + c, one + d
    entries[3], entries[5], entries[6] = two + ab, two + ac, two + bc
    two += CHOOSE[2][d]
    entries[9], entries[10], entries[12] = two + a, two + b, two + c
    entries[7] = three + ab + CHOOSE[3][c]
    three += CHOOSE[3][d]
    entries[11], entries[13], entries[14] = three + ab, three + ac, three + bc
    entries[15] = ab + CHOOSE[3][c] + CHOOSE[4][d]


@cython.final
cdef class KeepTable:
    """A way to play one draw. It never changes once it is filled."""

    cdef Keeps keeps
    cdef int kinds

    def count_keeps(self, const uint64_t[::1] holdings):
        """How many equally good keeps the holdings have in all."""
        cdef Py_ssize_t at, keeps = 0
        for at in range(holdings.shape[0]):
            if holdings[at] > FULL_DECK or count_bits(holdings[at]) != 4:
                raise ValueError("a holding has four cards")
            keeps += count_bits(self.keeps.best[self.keeps.kind[index_of_four(holdings[at])]])
        return keeps

    cdef int add_kind(self, int best) except -1:
        cdef int last, lot, kind = self.kinds
        if kind == KINDS - 1:
            raise SystemError("too many kinds of keep")
        self.kinds += 1
        self.keeps.best[kind] = <uint16_t>best
        self.keeps.has_ties |= count_bits(best) > 1
        for last in range(16):
            best = equal_keeps(&self.keeps, kind, last)
            codes = [code for code in range(16) if best >> code & 1]
            for lot in range(LOTS):
                self.keeps.choice[kind][LOTS * last + lot] = codes[lot % len(codes)]
        return kind


cdef inline uint64_t cards_up_to(int height) noexcept nogil:
    """The aces, which have height 0, and the ranks above them up to this one."""
    return (<uint64_t>15 << 48) | (bit(4 * height) - 1)


cdef inline int best_subsets(uint64_t mask, uint64_t low_cards) noexcept nogil:
    """A bit for the code of each best subset of the holding's low cards."""
    cdef uint32_t entries[16]
    cdef int code, best = 0, low = code_of(holding_of(mask), low_cards)
    if not low:
        return 1
    list_entries(mask, entries)
    cdef int rank = TABLE[0][entries[low]]
    cdef int size = cards_that_play(rank)
    for code in range(1, 16):
        best |= <int>(
            (TABLE[0][entries[code]] == rank) & (SIZE_OF[code] == size) & (code & low == code)
        ) << code
    return best


def threshold_keeps(int keep, int pat):
    """The table of a policy, whose two ranks are given as heights from 0 to 12."""
    if not (0 <= keep <= 12 and 0 <= pat <= 12):
        raise ValueError("a height runs from 0 to 12")
    cdef KeepTable table = KeepTable()
    cdef bytearray known = bytearray(1 << 16)  # for a set of keeps, its kind plus one
    cdef unsigned char* kinds = known
    cdef uint64_t mask = 15, low_cards = cards_up_to(min(keep, pat)), pat_cards = cards_up_to(pat)
    cdef int index, best
    for index in range(HANDS):
        if TABLE[0][index] < FIRST_RANK[3] and not mask & ~pat_cards:
            best = 1 << ALL_FOUR
        else:
            best = best_subsets(mask, low_cards)
        if not kinds[best]:
            kinds[best] = <unsigned char>(table.add_kind(best) + 1)
        table.keeps.kind[index] = kinds[best] - 1
        mask = next_of_same_size(mask)
    return table
