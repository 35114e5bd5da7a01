# The evaluator for Cython. Call import_badugi() once in each module; badugi.h has the details.

from libc.stdint cimport int64_t, uint64_t


cdef extern from "badugi.h":
    int import_badugi() except -1

    # Bad cards give rank 0, or class 65,535.
    int rank4(int64_t a, int64_t b, int64_t c, int64_t d) noexcept nogil
    int rank_mask(uint64_t mask) noexcept nogil
    int suit_class4(int64_t a, int64_t b, int64_t c, int64_t d) noexcept nogil
