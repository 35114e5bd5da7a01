from libc.stdint cimport uint8_t, uint64_t


cdef enum:
    # A rank's code is 4 * r and a suit's is s. Any other character sets a bit above 63.
    OTHER = 64
    GAP = 128

cdef uint8_t RANK_CODE[256]
cdef uint8_t SUIT_CODE[256]

# Each returns how many cards it read, or -1. `seen` has the cards so far, and gains the new ones.
cdef int read_utf8(
    const uint8_t* text, Py_ssize_t length, uint8_t* cards, int room, uint64_t* seen
) noexcept nogil
cdef int read_clean(object given, uint8_t* cards, int room, uint64_t* seen) except -2
