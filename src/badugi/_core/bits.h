/* The two bit scans, which each compiler spells in its own way. */
#ifndef BADUGI_BITS_H
#define BADUGI_BITS_H

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

static __inline int badugi_lowest_bit(uint64_t mask) {
    unsigned long place;
    _BitScanForward64(&place, mask);
    return (int)place;
}

static __inline int badugi_highest_bit(uint64_t mask) {
    unsigned long place;
    _BitScanReverse64(&place, mask);
    return (int)place;
}
#else
static inline int badugi_lowest_bit(uint64_t mask) { return __builtin_ctzll(mask); }
static inline int badugi_highest_bit(uint64_t mask) { return 63 - __builtin_clzll(mask); }
#endif

#endif
