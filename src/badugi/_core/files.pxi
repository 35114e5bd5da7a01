# Files of hands: reading runs of clean lines, and writing a line for each hand.
# A line that is not clean is declined, and cli/handfiles reads it or refuses it.

from cpython.bytes cimport PyBytes_AS_STRING
from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_Realloc
from libc.string cimport memchr

cdef enum:
    LINE_FEED = 10
    QUOTE = 34
    SPACE = 32


cdef inline int scan_utf8(
    const uint8_t* at, const uint8_t* end, uint8_t* cards, int room, uint64_t* seen
) noexcept nogil:
    """Read clean cards that are not yet in `seen`. Return how many, or -1."""
    cdef unsigned card
    cdef int held = 0
    if end - at > LONGEST_TEXT:
        return -1
    while at < end:
        card = RANK_CODE[at[0]]
        at += 1
        if card >= OTHER:
            if card == GAP:
                continue
            if (at - 1)[0] != 49 or at == end or at[0] != 48:  # not "10"
                return -1
            card = 32
            at += 1
        if at == end:
            return -1
        if at[0] == 0xE2 and end - at >= 3 and at[1] == 0x99 and at[2] >> 3 == 0xA0 >> 3:
            card |= SYMBOL_CODE[at[2] & 7]
            at += 3
            if end - at >= 3 and at[0] == 0xEF and at[1] == 0xB8 and at[2] == 0x8F:  # as an emoji
                at += 3
        else:
            card |= SUIT_CODE[at[0]]
            at += 1
        if card >= OTHER or seen[0] & bit(card) or held == room:
            return -1
        seen[0] |= bit(card)
        cards[held] = <uint8_t>card
        held += 1
    return held


cdef inline bint scan_cells(
    const uint8_t* at,
    const uint8_t* end,
    uint8_t delimiter,
    const uint8_t* wanted,
    Py_ssize_t width,
    uint8_t* cards,
) noexcept nogil:
    """Read a row of exactly `width` cells, each with as many cards as `wanted` says, if any."""
    cdef const uint8_t* start
    cdef const uint8_t* stop
    cdef uint64_t seen = 0
    cdef Py_ssize_t column
    for column in range(width):
        while at[0] == SPACE:  # the line feed at `end` stops this
            at += 1
        if at[0] == QUOTE:
            start = at + 1
            stop = <const uint8_t*>memchr(start, QUOTE, end - start)
            if stop == NULL:
                return False
            at = stop + 1
        else:
            start = at
            while at < end and at[0] != delimiter:
                at += 1
            stop = at
        if at[0] != (LINE_FEED if column == width - 1 else delimiter):
            return False
        at += 1
        if wanted[column]:
            if scan_utf8(start, stop, cards, wanted[column], &seen) != wanted[column]:
                return False
            cards += wanted[column]
    return True


def scan_lines(bytes data not None, Py_ssize_t start, bytes delimiter not None, bytes wanted not None):
    """Read lines from data[start:], up to the first that is neither clean nor empty.

    `wanted` has the number of cards in each column. With no delimiter, a line is one cell.
    Return the ids, where the reading stopped, and the number of lines read.
    """
    cdef const uint8_t* text = <const uint8_t*>PyBytes_AS_STRING(data)
    cdef const uint8_t* counts = <const uint8_t*>PyBytes_AS_STRING(wanted)
    cdef const uint8_t* end
    cdef Py_ssize_t size = len(data), width = len(wanted), filled = 0, lines = 0
    cdef uint8_t between = <uint8_t>PyBytes_AS_STRING(delimiter)[0]
    cdef int per_hand = 0
    cdef uint64_t seen
    for column in range(width):
        per_hand += counts[column]
    if not (0 <= start <= size and 0 < per_hand <= MOST_CARDS and (between or width == 1)):
        raise ValueError("the layout is no hand's")
    cdef uint8_t* ids = <uint8_t*>PyMem_Malloc((size - start) // 2 + MOST_CARDS)
    if ids == NULL:
        raise MemoryError
    try:
        while True:
            end = <const uint8_t*>memchr(text + start, LINE_FEED, size - start)
            if end == NULL:
                break
            if end > text + start:
                seen = 0
                if between:
                    if not scan_cells(text + start, end, between, counts, width, ids + filled):
                        break
                elif scan_utf8(text + start, end, ids + filled, per_hand, &seen) != per_hand:
                    break
                filled += per_hand
            start = end + 1 - text
            lines += 1
        return (<char*>ids)[:filled], start, lines
    finally:
        PyMem_Free(ids)


cdef struct Output:
    char* data
    Py_ssize_t filled
    Py_ssize_t room


cdef inline int make_room(Output* out, Py_ssize_t more) except -1:
    cdef char* larger
    if out.filled + more > out.room:
        larger = <char*>PyMem_Realloc(out.data, 2 * (out.filled + more))
        if larger == NULL:
            raise MemoryError
        out.data, out.room = larger, 2 * (out.filled + more)
    return 0


cdef inline int put_text(Output* out, bytes text) except -1:
    cdef Py_ssize_t size = len(text)
    make_room(out, size + 3 * MOST_CARDS)  # and for the cards that may follow
    memcpy(out.data + out.filled, PyBytes_AS_STRING(text), size)
    out.filled += size
    return 0


cdef inline void put_cards(Output* out, const uint8_t* cards, int held, uint64_t which) noexcept:
    cdef const char* ranks = b"23456789TJQKA"
    cdef const char* suits = b"cdhs"
    cdef char* start = out.data + out.filled
    cdef char* at = start
    cdef int place
    for place in range(held):
        # Always written, and kept only if wanted: which cards play is too random to branch on.
        at[0], at[1], at[2] = ranks[cards[place] >> 2], suits[cards[place] & 3], SPACE
        at += 3 * ((which >> cards[place]) & 1)
    out.filled += at - start - (at > start)


def format_hands(bytes ids not None, int per_hand, bint ace_high, list frames not None, make_frame):
    """A line for each hand: its cards, set in the frame for its rank.

    A frame is the texts around the cards: two of them, or four if the cards that play and the
    dropped cards follow. One that is None is first made by `make_frame(ids of the hand)`.
    """
    cdef const uint8_t* cards
    cdef Output out = Output(NULL, 0, 0)
    cdef Py_ssize_t row
    cdef uint64_t mask, playing
    cdef int place, rank
    cdef tuple frame
    if not 0 < per_hand <= MOST_CARDS or len(frames) <= WORST_RANK:
        raise ValueError("there must be 1 to 7 cards in a hand, and a frame for each rank")
    try:
        make_room(&out, 1 + 4 * len(ids))
        for row in range(len(ids) // per_hand):
            cards = <const uint8_t*>PyBytes_AS_STRING(ids) + row * per_hand
            mask = 0
            for place in range(per_hand):
                mask |= bit(min(cards[place], 63))
            if cards_in_hand_mask(mask) != per_hand:
                raise ValueError("the ids are no hand")
            rank = rank_of(mask, per_hand, TABLE[ace_high])
            if frames[rank] is None:
                frames[rank] = make_frame((<const char*>cards)[:per_hand])
            frame = frames[rank]
            if len(frame) != 2 and len(frame) != 4:
                raise ValueError("a frame has two texts or four")
            put_text(&out, frame[0])
            put_cards(&out, cards, per_hand, mask)
            put_text(&out, frame[1])
            if len(frame) == 4:
                playing = playing_mask(mask, ace_high)
                put_cards(&out, cards, per_hand, playing)
                put_text(&out, frame[2])
                put_cards(&out, cards, per_hand, ~playing)
                put_text(&out, frame[3])
        return out.data[:out.filled]
    finally:
        PyMem_Free(out.data)
