/* Asking an x86-64 processor what it has. By hand: Clang's own test does not link on Windows. */
#ifndef BADUGI_X86_H
#define BADUGI_X86_H
#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define BADUGI_X86

#include <immintrin.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define X86_TARGET(features)
#define ask_processor(leaf, answer) __cpuidex((int *)(answer), leaf, 0)
#define ask_system() _xgetbv(0)
#else
#define X86_TARGET(features) __attribute__((target(features)))

static inline void ask_processor(uint32_t leaf, uint32_t *answer) {
    __asm__("cpuid"
            : "=a"(answer[0]), "=b"(answer[1]), "=c"(answer[2]), "=d"(answer[3])
            : "a"(leaf), "c"(0));
}

static inline uint32_t ask_system(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

/* Whether the processor has these features of leaf 7, and the system saves these registers. */
static inline int x86_has(uint32_t features, uint32_t registers) {
    const uint32_t xsave_and_avx = 1u << 27 | 1u << 28;
    uint32_t answer[4];
    ask_processor(0, answer);
    if (answer[0] < 7) return 0;
    ask_processor(1, answer);
    if ((answer[2] & xsave_and_avx) != xsave_and_avx) return 0;
    ask_processor(7, answer);
    return (answer[1] & features) == features && (ask_system() & registers) == registers;
}

static inline int has_avx2(void) { return x86_has(1u << 5, 0x06); }

/* AVX2, and the parts F, BW and VL. */
static inline int has_avx512(void) {
    return x86_has(1u << 5 | 1u << 16 | 1u << 30 | 1u << 31, 0xE6);
}

#endif
#endif
