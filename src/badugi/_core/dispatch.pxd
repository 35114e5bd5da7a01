from libc.stdint cimport int16_t, uint8_t, uint64_t


cdef extern from "kernels/kernel.h" nogil:
    ctypedef struct Ranking:
        bint ace_high
        const int16_t* table

    ctypedef struct Kernel:
        const char* name
        bint (*runs)() noexcept nogil
        size_t (*rank_ids)(const uint8_t*, size_t, Ranking, int16_t*) noexcept nogil
        size_t (*rank_masks)(const uint64_t*, size_t, Ranking, int16_t*) noexcept nogil


cdef const Kernel* chosen_kernel() except NULL
