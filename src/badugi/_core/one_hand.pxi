# One hand at a time. `rank` and `rank_mask` are public as they stand, because a Python
# wrapper would cost more than the ranking does. They are plain built-in functions, which Python
# calls fastest, and so their docstrings start with their signatures.

cdef object hand_reader = None
cdef object mask_reader = None
cdef tuple RANK_OBJECTS = tuple(range(WORST_RANK + 1))  # so that a rank allocates nothing


def set_readers(read_hand, read_mask):
    """Name the functions that read, or refuse, what the core declines."""
    global hand_reader, mask_reader
    hand_reader, mask_reader = read_hand, read_mask


cdef inline int read_one_hand(object given, uint8_t* cards, uint64_t* mask) except -1:
    cdef int held = read_clean(given, cards, MOST_CARDS, mask)
    if held < 1:
        held = read_clean(tuple(hand_reader(given)), cards, MOST_CARDS, mask)
        if held < 1:
            raise SystemError("the hand reader let a bad hand through")
    return held


@cython.binding(False)
def rank(cards, *, bint ace_high=False):
    ("rank(cards, *, ace_high=False)\n--\n\n"
     "The rank of one to seven cards, from 1 (the best) to 1092.")
    cdef uint8_t ids[MOST_CARDS]
    cdef uint64_t mask
    cdef int held = read_one_hand(cards, ids, &mask)
    return RANK_OBJECTS[rank_of(mask, held, TABLE[ace_high])]


cdef inline int cards_in_hand_mask(uint64_t mask) noexcept nogil:
    """How many cards the mask holds, or 0 if it is no hand."""
    cdef int held = count_bits(mask)
    return held if mask <= FULL_DECK and held <= MOST_CARDS else 0


@cython.binding(False)
def rank_mask(mask, *, bint ace_high=False):
    ("rank_mask(mask, *, ace_high=False)\n--\n\n"
     "The rank of the one to seven cards whose ids are the bits of `mask`.")
    cdef int overflow
    cdef uint64_t bits = 0
    if type(mask) is int:
        bits = <uint64_t>PyLong_AsLongLongAndOverflow(mask, &overflow)
    if not cards_in_hand_mask(bits):
        bits = mask_reader(mask)
        if not cards_in_hand_mask(bits):
            raise SystemError("the mask reader let a bad mask through")
    return RANK_OBJECTS[rank_of(bits, count_bits(bits), TABLE[ace_high])]


def ids_and_rank(given, bint ace_high):
    """The ids of a hand, in the order given, and its rank."""
    cdef uint8_t cards[MOST_CARDS]
    cdef uint64_t mask
    cdef int held = read_one_hand(given, cards, &mask)
    return (<char*>cards)[:held], RANK_OBJECTS[rank_of(mask, held, TABLE[ace_high])]


def playing_mask(uint64_t mask, bint ace_high):
    """The cards of a hand that play: of equally good subsets, the lowest mask."""
    cdef int held = cards_in_hand_mask(mask)
    if not held:
        raise ValueError("the mask is no hand")
    cdef int best = rank_of(mask, held, TABLE[ace_high])
    cdef int size = cards_that_play(best)
    cdef uint64_t subset = 0
    while True:
        subset = (subset - mask) & mask  # the subsets, in rising order
        if count_bits(subset) == size and TABLE[ace_high][entry_of(subset)] == best:
            return subset
