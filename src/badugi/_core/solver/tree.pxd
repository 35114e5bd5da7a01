from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t
from libc.string cimport memcpy


cdef extern from "solver/tree.h":
    enum:
        MOST_ACTIONS
        CUT
        CUTS
        NARROW_SHIFT
        NARROW_BIAS

    const float TINY, LEAST_PLAYED
    void PREFETCH_ENTRY(const void* address) noexcept nogil

    ctypedef struct Decision:
        int64_t skip[5][4]
        int32_t child[5]
        int32_t width[2]
        int32_t actor, count, round, drawing
        int64_t rules


cdef inline float widen(uint16_t code) noexcept nogil:
    """The value of a narrow number."""
    cdef uint32_t bits = (<uint32_t>code << NARROW_SHIFT) + NARROW_BIAS
    cdef float number
    memcpy(&number, &bits, sizeof(number))
    return number
