# Arrays of hands. Each function returns the first bad row, or -1.

cdef extern from "avx2.h" nogil:
    bint badugi_has_avx2()
    size_t badugi_rank_ids_avx2(const uint8_t*, size_t, int, int16_t*)
    size_t badugi_rank_masks_avx2(const uint64_t*, size_t, int, int16_t*)


cdef enum:
    BLOCK = 256

cdef bint vectors_chosen = False


def has_avx2():
    """Whether both the processor and the system support the AVX2 kernel."""
    return badugi_has_avx2()


def use_avx2(bint wanted):
    """Choose the kernel. AVX2 is never chosen where it would not run."""
    global vectors_chosen
    vectors_chosen = wanted and badugi_has_avx2()


def uses_avx2():
    """Whether the AVX2 kernel is the one in use."""
    return vectors_chosen


cdef inline uint64_t mask_of_row(const uint8_t* cards, int held) noexcept nogil:
    """The mask of a row, or 0 if it has a bad id or a card twice."""
    cdef uint64_t mask = 0
    cdef int place
    for place in range(held):
        if cards[place] >= DECK or mask & bit(cards[place]):
            return 0
        mask |= bit(cards[place])
    return mask


cdef struct Four:
    uint8_t a, b, c, d


cdef inline Four sorted_four(uint8_t a, uint8_t b, uint8_t c, uint8_t d) noexcept nogil:
    a, b = min(a, b), max(a, b)
    c, d = min(c, d), max(c, d)
    a, c = min(a, c), max(a, c)
    b, d = min(b, d), max(b, d)
    return Four(a, min(b, c), max(b, c), d)


cdef inline uint32_t hash_sorted(uint8_t a, uint8_t b, uint8_t c, uint8_t d) noexcept nogil:
    """The hand index with no look-ups, so that compilers can put a loop of it in vector code.

    With p = C(n,2), C(n,3) is p (n - 2) / 3 and C(n,4) is p C(n - 2, 2) / 6. The divisions are
    exact, so multiplying by the inverse of 3 modulo 2^16 or 2^32 does them.
    """
    cdef uint16_t pairs_b = <uint16_t>(b * (b - 1)) >> 1
    cdef uint16_t pairs_c = <uint16_t>(c * (c - 1)) >> 1
    cdef uint16_t pairs_d = <uint16_t>(d * (d - 1)) >> 1
    cdef uint16_t lower = <uint16_t>(a + pairs_b + <uint16_t>(pairs_c * (c - 2)) * 0xAAABU)
    return lower + ((<uint32_t>pairs_d * <uint16_t>(pairs_d - 2 * d + 3)) >> 1) * 0xAAAAAAABU


cdef inline bint hash_block(const uint8_t* cards, uint32_t* indices) noexcept nogil:
    """Hash BLOCK rows of four, and say whether all were good."""
    cdef uint8_t bad = 0
    cdef Four four
    cdef Py_ssize_t row
    for row in range(BLOCK):
        four = sorted_four(
            cards[4 * row], cards[4 * row + 1], cards[4 * row + 2], cards[4 * row + 3]
        )
        bad |= (four.a == four.b) | (four.b == four.c) | (four.c == four.d) | (four.d >= DECK)
        indices[row] = hash_sorted(four.a, four.b, four.c, four.d)
    return not bad


cdef Py_ssize_t rank_fours_portably(
    const uint8_t* cards, Py_ssize_t rows, const int16_t* table, int16_t* out
) noexcept nogil:
    """Rank whole blocks until one is bad, and return how many rows are done."""
    cdef uint32_t indices[BLOCK]
    cdef Py_ssize_t row, done = 0
    while rows - done >= BLOCK and hash_block(cards + 4 * done, indices):
        for row in range(BLOCK):
            out[done + row] = table[indices[row]]
        done += BLOCK
    return done


cdef Py_ssize_t rank_id_rows(
    const uint8_t* cards, Py_ssize_t rows, int held, bint ace_high, int16_t* out
) noexcept nogil:
    cdef Py_ssize_t row, done = 0
    cdef uint64_t mask
    if held == 4 and vectors_chosen:
        done = badugi_rank_ids_avx2(cards, rows, ace_high, out)
    elif held == 4:
        done = rank_fours_portably(cards, rows, TABLE[ace_high], out)
    # What a kernel leaves is the tail, or starts with the block that has the first bad row.
    for row in range(done, rows):
        mask = mask_of_row(cards + row * held, held)
        if not mask:
            return row
        out[row] = <int16_t>rank_of(mask, held, TABLE[ace_high])
    return -1


cdef Py_ssize_t rank_mask_rows(
    const uint64_t* masks, Py_ssize_t rows, bint ace_high, int16_t* out
) noexcept nogil:
    cdef Py_ssize_t row, stop, done = 0
    cdef uint64_t mask
    cdef int held
    while done < rows:
        if vectors_chosen:
            done += badugi_rank_masks_avx2(masks + done, rows - done, ace_high, out + done)
        # The vector kernel stops at a mask that is not four cards, which may still be a hand.
        stop = min(rows, done + BLOCK)
        for row in range(done, stop):
            mask = masks[row]
            held = cards_in_hand_mask(mask)
            if not held:
                return row
            out[row] = <int16_t>rank_of(mask, held, TABLE[ace_high])
        done = stop
    return -1


def rank_ids(const uint8_t[:, ::1] cards, int16_t[::1] out, bint ace_high):
    """Rank rows of one to seven ids."""
    cdef Py_ssize_t bad = -1
    if out.shape[0] != cards.shape[0] or not 1 <= cards.shape[1] <= MOST_CARDS:
        raise ValueError("the shapes do not fit")
    if out.shape[0]:
        with nogil:
            bad = rank_id_rows(&cards[0, 0], out.shape[0], <int>cards.shape[1], ace_high, &out[0])
    return bad


def rank_masks(const uint64_t[::1] masks, int16_t[::1] out, bint ace_high):
    """Rank masks of one to seven cards."""
    cdef Py_ssize_t bad = -1
    if out.shape[0] != masks.shape[0]:
        raise ValueError("the shapes do not fit")
    if out.shape[0]:
        with nogil:
            bad = rank_mask_rows(&masks[0], out.shape[0], ace_high, &out[0])
    return bad


cdef Py_ssize_t index_rows(const uint8_t* cards, Py_ssize_t rows, uint32_t* out) noexcept nogil:
    cdef Py_ssize_t row, done = 0
    cdef uint64_t mask
    while rows - done >= BLOCK and hash_block(cards + 4 * done, out + done):
        done += BLOCK
    for row in range(done, rows):
        mask = mask_of_row(cards + 4 * row, 4)
        if not mask:
            return row
        out[row] = index_of_four(mask)
    return -1


def index_ids(const uint8_t[:, ::1] cards, uint32_t[::1] out):
    """Hash rows of four ids."""
    cdef Py_ssize_t bad = -1
    if out.shape[0] != cards.shape[0] or cards.shape[1] != 4:
        raise ValueError("the shapes do not fit")
    if out.shape[0]:
        with nogil:
            bad = index_rows(&cards[0, 0], out.shape[0], &out[0])
    return bad
