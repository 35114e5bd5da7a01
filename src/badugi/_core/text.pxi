# Clean cards: rank then suit, with at most spaces and commas between cards; or plain ids.
# Whatever is not clean, or not valid, is declined with -1 and left to cards.py.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.object cimport PyObject


cdef extern from "Python.h":
    # Declared on bare pointers, so that the loop over a list counts no references.
    bint is_text "PyUnicode_Check"(PyObject*)
    int text_width "PyUnicode_KIND"(PyObject*)
    void* text_data "PyUnicode_DATA"(PyObject*)
    Py_ssize_t text_length "PyUnicode_GET_LENGTH"(PyObject*)
    PyObject** items_of "PySequence_Fast_ITEMS"(object)


cdef enum:
    LONGEST_TEXT = 1000
    # A rank's code is 4 * r and a suit's is s. Any other character sets a bit above 63.
    OTHER = 64
    GAP = 128

ctypedef fused Character:
    uint8_t
    uint16_t

cdef uint8_t RANK_CODE[256]
cdef uint8_t SUIT_CODE[256]
cdef uint8_t[8] SYMBOL_CODE = [3, 2, 1, 0, 3, 2, 1, 0]  # U+2660 to U+2667


cdef void fill_codes():
    memset(RANK_CODE, OTHER, 256)
    memset(SUIT_CODE, OTHER, 256)
    for place, letter in enumerate("23456789TJQKA"):
        RANK_CODE[ord(letter)] = RANK_CODE[ord(letter.lower())] = 4 * place
    for place, letter in enumerate("cdhs"):
        SUIT_CODE[ord(letter)] = SUIT_CODE[ord(letter.upper())] = place
    for letter in " ,\t\r\n":
        RANK_CODE[ord(letter)] = GAP


fill_codes()


cdef inline unsigned rank_code(Character letter) noexcept nogil:
    if Character is uint8_t:
        return RANK_CODE[letter]
    else:
        return RANK_CODE[letter] if letter < 256 else OTHER


cdef inline unsigned suit_code(Character letter) noexcept nogil:
    if Character is uint8_t:
        return SUIT_CODE[letter]
    else:
        if letter < 256:
            return SUIT_CODE[letter]
        return SYMBOL_CODE[letter & 7] if letter >> 3 == 0x2660 >> 3 else OTHER


cdef inline int scan(
    const Character* text, Py_ssize_t length, uint8_t* cards, int room, uint64_t* mask
) noexcept nogil:
    cdef Py_ssize_t at = 0
    cdef unsigned card
    cdef int held = 0
    cdef uint64_t seen = 0
    while at < length:
        card = rank_code(text[at])
        at += 1
        if card >= OTHER:
            if card == GAP:
                continue
            if text[at - 1] != 49 or at == length or text[at] != 48:  # not "10"
                return -1
            card = 32
            at += 1
        if at == length:
            return -1
        card |= suit_code(text[at])
        at += 1
        if card >= OTHER or seen & bit(card) or held == room:
            return -1
        seen |= bit(card)
        cards[held] = <uint8_t>card
        held += 1
    mask[0] = seen
    return held


cdef inline bint scan_four(
    const uint8_t* text, int step, uint8_t* cards, uint64_t* mask
) noexcept nogil:
    """Read four cards at fixed places, which is how most text comes, without a branch."""
    cdef unsigned a = RANK_CODE[text[0]] | SUIT_CODE[text[1]]
    cdef unsigned b = RANK_CODE[text[step]] | SUIT_CODE[text[step + 1]]
    cdef unsigned c = RANK_CODE[text[2 * step]] | SUIT_CODE[text[2 * step + 1]]
    cdef unsigned d = RANK_CODE[text[3 * step]] | SUIT_CODE[text[3 * step + 1]]
    cards[0], cards[1], cards[2], cards[3] = a, b, c, d
    mask[0] = bit(a & 63) | bit(b & 63) | bit(c & 63) | bit(d & 63)
    # A sum of bits equals their union only if no bit comes twice.
    return ((a | b | c | d) < OTHER) & (
        mask[0] == bit(a & 63) + bit(b & 63) + bit(c & 63) + bit(d & 63)
    )


cdef inline int read_text(PyObject* text, uint8_t* cards, int room, uint64_t* mask) noexcept:
    cdef Py_ssize_t length = text_length(text)
    cdef const uint8_t* narrow = <const uint8_t*>text_data(text)
    if length > LONGEST_TEXT:
        return -1
    if text_width(text) == 2:
        return scan(<const uint16_t*>text_data(text), length, cards, room, mask)
    if text_width(text) != 1:
        return -1
    if room >= 4:
        if length == 8 and scan_four(narrow, 2, cards, mask):
            return 4
        if length == 11 and narrow[2] == narrow[5] == narrow[8] == 32:
            if scan_four(narrow, 3, cards, mask):
                return 4
    return scan(narrow, length, cards, room, mask)


cdef int read_sequence(object sequence, uint8_t* cards, int room, uint64_t* mask) except -2:
    cdef Py_ssize_t place, held = len(sequence)
    cdef uint64_t one
    cdef long long card
    cdef int overflow
    if held > room:
        return -1
    mask[0] = 0
    for place in range(held):
        item = <object>items_of(sequence)[place]
        if isinstance(item, int) and not isinstance(item, bool):
            card = PyLong_AsLongLongAndOverflow(item, &overflow)
            if not 0 <= card < DECK:
                return -1
            cards[place] = <uint8_t>card
        elif not is_text(<PyObject*>item) or read_text(<PyObject*>item, cards + place, 1, &one) != 1:
            return -1
        if mask[0] & bit(cards[place]):
            return -1
        mask[0] |= bit(cards[place])
    return <int>held


cdef inline int read_clean(object given, uint8_t* cards, int room, uint64_t* mask) except -2:
    if is_text(<PyObject*>given):
        return read_text(<PyObject*>given, cards, room, mask)
    if type(given) is tuple or type(given) is list:
        return read_sequence(given, cards, room, mask)
    return -1


def clean_ids(given):
    """The ids of clean, distinct cards, or None for anything else."""
    cdef uint8_t cards[DECK]
    cdef uint64_t mask
    cdef int held = read_clean(given, cards, DECK, &mask)
    return None if held < 0 else (<char*>cards)[:held]


def parse_rows(list texts not None, Py_ssize_t start, uint8_t[:, ::1] out):
    """Read texts[start:] into the same rows of out. Return the first row declined, or the end."""
    cdef Py_ssize_t row, rows = min(len(texts), out.shape[0])
    cdef int per_hand = <int>out.shape[1]
    cdef PyObject** items = items_of(texts)
    cdef uint64_t mask
    for row in range(max(start, 0), rows):
        if not is_text(items[row]) or read_text(items[row], &out[row, 0], per_hand, &mask) != per_hand:
            return row
    return rows
