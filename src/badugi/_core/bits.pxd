from libc.stdint cimport uint64_t


cdef extern from "bits.h" nogil:
    # Both are undefined for an empty mask.
    int lowest_bit "badugi_lowest_bit"(uint64_t mask) noexcept
    int highest_bit "badugi_highest_bit"(uint64_t mask) noexcept


cdef inline uint64_t bit(int card) noexcept nogil:
    return (<uint64_t>1) << card


cdef inline int count_bits(uint64_t mask) noexcept nogil:
    # By hand, because the baseline x86-64 has no instruction for it.
    mask -= (mask >> 1) & 0x5555555555555555ULL
    mask = (mask & 0x3333333333333333ULL) + ((mask >> 2) & 0x3333333333333333ULL)
    mask = (mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return <int>((mask * 0x0101010101010101ULL) >> 56)
