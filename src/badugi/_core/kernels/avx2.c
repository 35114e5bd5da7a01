/* Ranks 32 hands at a time in registers, one hand to a byte lane. docs/algorithm.md has the
 * method. The table does not fit the first-level cache, so computing an entry beats loading it. */
#include "kernel.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#include <immintrin.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define KERNEL
#define HELPER static __forceinline

static int runs(void) {
    const int osxsave_and_avx = (1 << 27) | (1 << 28);
    int registers[4];
    __cpuid(registers, 0);
    if (registers[0] < 7) return 0;
    __cpuid(registers, 1);
    if ((registers[2] & osxsave_and_avx) != osxsave_and_avx || (_xgetbv(0) & 6) != 6) return 0;
    __cpuidex(registers, 7, 0);
    return (registers[1] >> 5) & 1;
}
#else
#define KERNEL __attribute__((target("avx2")))
#define HELPER static inline __attribute__((target("avx2"), always_inline))

static int runs(void) { return __builtin_cpu_supports("avx2") != 0; }
#endif

typedef __m256i Bytes;

#define ALL(value) _mm256_set1_epi8((char)(value))
#define OR _mm256_or_si256
#define AND _mm256_and_si256
#define MIN _mm256_min_epu8
#define MAX _mm256_max_epu8
#define EQUAL _mm256_cmpeq_epi8
#define PLUS _mm256_adds_epu8 /* saturates, so 255, which means "cannot play", stays 255 */
#define PICK(condition, yes, no) _mm256_blendv_epi8(no, yes, condition)

/* A function of a card's height, 0 to 12, as one byte shuffle. */
#define HEIGHTS(f)                                                                           \
    (char)f(0), (char)f(1), (char)f(2), (char)f(3), (char)f(4), (char)f(5), (char)f(6),      \
        (char)f(7), (char)f(8), (char)f(9), (char)f(10), (char)f(11), (char)f(12), 0, 0, 0
#define LOOK_UP(f, heights) _mm256_shuffle_epi8(_mm256_setr_epi8(HEIGHTS(f), HEIGHTS(f)), heights)


/* A rank does not fit a byte, so it travels as 5 * fives + ones, and each of those does. */
#define FOUR_FIVES(top) ((1 + CHOOSE_4(top)) / 5)
#define FOUR_ONES(top) ((1 + CHOOSE_4(top)) % 5)
#define THREE_FIVES(top) ((716 + CHOOSE_3(top)) / 5)
#define THREE_ONES(top) ((716 + CHOOSE_3(top)) % 5)

/* How far ahead of the loads to prefetch, in bytes. */
#define AHEAD 2048
#define PREFETCH(address) _mm_prefetch((const char *)((uintptr_t)(address) + AHEAD), _MM_HINT_T0)

HELPER void order(Bytes *low, Bytes *high) {
    Bytes smaller = MIN(*low, *high);
    *high = MAX(*low, *high);
    *low = smaller;
}

HELPER Bytes height_of(Bytes cards) { return AND(_mm256_srli_epi16(cards, 2), ALL(15)); }

/* Turns four vectors of eight hands into four vectors of first, second, third and fourth cards.
 * In groups of four, the hands come out in the order 0 2 4 6 1 3 5 7. */
HELPER void transpose(Bytes *a, Bytes *b, Bytes *c, Bytes *d) {
    const Bytes by_place = _mm256_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15,
                                            0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    Bytes p = _mm256_shuffle_epi8(*a, by_place), q = _mm256_shuffle_epi8(*b, by_place);
    Bytes r = _mm256_shuffle_epi8(*c, by_place), s = _mm256_shuffle_epi8(*d, by_place);
    Bytes pq_low = _mm256_unpacklo_epi32(p, q), pq_high = _mm256_unpackhi_epi32(p, q);
    Bytes rs_low = _mm256_unpacklo_epi32(r, s), rs_high = _mm256_unpackhi_epi32(r, s);
    *a = _mm256_unpacklo_epi64(pq_low, rs_low);
    *b = _mm256_unpackhi_epi64(pq_low, rs_low);
    *c = _mm256_unpacklo_epi64(pq_high, rs_high);
    *d = _mm256_unpackhi_epi64(pq_high, rs_high);
}

/* 32 transposed hands whose cards, as 4 * height + suit, rise from a to d. */
typedef struct {
    Bytes a, b, c, d;
    int bad;
} Block;

HELPER void store_ranks(Block block, int16_t *out) {
    const Bytes a = block.a, b = block.b, c = block.c, d = block.d;
    const Bytes never = ALL(255);
    Bytes sa = AND(a, ALL(3)), sb = AND(b, ALL(3)), sc = AND(c, ALL(3)), sd = AND(d, ALL(3));
    Bytes ha = height_of(a), hb = height_of(b), hc = height_of(c), hd = height_of(d);

    /* 255 where the two cards clash. */
    Bytes ab = OR(EQUAL(ha, hb), EQUAL(sa, sb)), ac = OR(EQUAL(ha, hc), EQUAL(sa, sc));
    Bytes ad = OR(EQUAL(ha, hd), EQUAL(sa, sd)), bc = OR(EQUAL(hb, hc), EQUAL(sb, sc));
    Bytes bd = OR(EQUAL(hb, hd), EQUAL(sb, sd)), cd = OR(EQUAL(hc, hd), EQUAL(sc, sd));

    /* Each pair's place among the 78 two-card hands, or 255. The lowest is the best. */
    Bytes above_c = LOOK_UP(CHOOSE_2, hc);
    Bytes pair_ab = OR(PLUS(LOOK_UP(CHOOSE_2, hb), ha), ab);
    Bytes pair_ac = OR(PLUS(above_c, ha), ac), pair_bc = OR(PLUS(above_c, hb), bc);
    Bytes pair_d = PLUS(LOOK_UP(CHOOSE_2, hd), MIN(MIN(OR(ha, ad), OR(hb, bd)), OR(hc, cd)));
    Bytes small = MIN(MIN(MIN(pair_ab, pair_ac), MIN(pair_bc, pair_d)), PLUS(ha, ALL(78)));

    /* Three cards are a pair under a top card, and c on top is never worse than d. */
    Bytes under_c = OR(pair_ab, OR(ac, bc));
    Bytes ab_under_d = OR(pair_ab, OR(ad, bd));
    Bytes under_d = MIN(ab_under_d, OR(MIN(OR(pair_ac, ad), OR(pair_bc, bd)), cd));
    Bytes c_fails = EQUAL(under_c, never);
    Bytes top = PICK(c_fails, hd, hc), under = PICK(c_fails, under_d, under_c);

    Bytes no_three = EQUAL(under, never);
    Bytes no_four = OR(OR(c_fails, cd), OR(ad, bd));
    Bytes four_ones = PLUS(PLUS(pair_ab, LOOK_UP(CHOOSE_3, hc)), LOOK_UP(FOUR_ONES, hd));
    Bytes ones = PICK(no_three, PLUS(small, ALL(1002 % 5)), PLUS(under, LOOK_UP(THREE_ONES, top)));
    Bytes fives = PICK(no_three, ALL(1002 / 5), LOOK_UP(THREE_FIVES, top));
    ones = PICK(no_four, ones, four_ones);
    fives = PICK(no_four, fives, LOOK_UP(FOUR_FIVES, hd));

    const Bytes weights = _mm256_set1_epi16(5 << 8 | 1);
    Bytes first = _mm256_maddubs_epi16(_mm256_unpacklo_epi8(ones, fives), weights);
    Bytes second = _mm256_maddubs_epi16(_mm256_unpackhi_epi8(ones, fives), weights);
    _mm256_storeu_si256((Bytes *)out, _mm256_permute4x64_epi64(first, 0xD8));
    _mm256_storeu_si256((Bytes *)(out + 16), _mm256_permute4x64_epi64(second, 0xD8));
}

/* Ids 48 to 51 become 0 to 3, and the rest move up: for them id - 48 wraps to a large byte. */
HELPER Bytes aces_first(Bytes ids) {
    return MIN(_mm256_add_epi8(ids, ALL(4)), _mm256_sub_epi8(ids, ALL(48)));
}

HELPER Block block_of_ids(const uint8_t *cards, int ace_high) {
    const Bytes *from = (const Bytes *)cards;
    PREFETCH(from);
    PREFETCH(from + 2);
    Bytes a = _mm256_loadu_si256(from), b = _mm256_loadu_si256(from + 1);
    Bytes c = _mm256_loadu_si256(from + 2), d = _mm256_loadu_si256(from + 3);
    /* The top bit of a lane marks a fault: 52 + 76 is 128. */
    Bytes bad = PLUS(MAX(MAX(a, b), MAX(c, d)), ALL(76));
    if (!ace_high) a = aces_first(a), b = aces_first(b), c = aces_first(c), d = aces_first(d);
    transpose(&a, &b, &c, &d);
    order(&a, &b), order(&c, &d), order(&a, &c), order(&b, &d), order(&b, &c);
    bad = OR(OR(bad, EQUAL(a, b)), OR(EQUAL(b, c), EQUAL(c, d)));
    return (Block){a, b, c, d, _mm256_movemask_epi8(bad)};
}

/* Takes the highest bit off `value`, and returns its exponent field in place. */
HELPER Bytes take_top(__m256d *value) {
    __m256d top = _mm256_and_pd(*value, _mm256_castsi256_pd(_mm256_set1_epi64x(0x7FFLL << 52)));
    *value = _mm256_sub_pd(*value, top);
    return _mm256_castpd_si256(top);
}

/* Finds the top four bits of four masks, as bytes of place + 1 (or 0 for none) in the low half
 * of each lane, rising. A mask with further bits, or with one above 51, sets a bit in `bad`. */
HELPER Bytes places_of(const uint64_t *masks, int ace_high, Bytes *bad) {
    const Bytes deck = _mm256_set1_epi64x((1LL << 52) - 1);
    /* 52 bits fit a double's fraction. Under this exponent, with the leading one taken away,
     * bit n alone is the normal number whose exponent field is n + 1. Every step is exact. */
    const Bytes exponent = _mm256_set1_epi64x(53LL << 52);
    Bytes given = _mm256_loadu_si256((const Bytes *)masks), mask = given;
    if (!ace_high) mask = OR(_mm256_slli_epi64(given, 4), _mm256_srli_epi64(given, 48));
    __m256d value = _mm256_sub_pd(_mm256_castsi256_pd(OR(AND(mask, deck), exponent)),
                                  _mm256_castsi256_pd(exponent));
    Bytes d = take_top(&value), c = take_top(&value), b = take_top(&value), a = take_top(&value);
    /* The shift drops the sign, because x - x is -0 when rounding is set downwards. */
    Bytes left_over = _mm256_slli_epi64(_mm256_castpd_si256(value), 1);
    *bad = OR(*bad, OR(left_over, _mm256_andnot_si256(deck, given)));
    return OR(OR(_mm256_srli_epi64(a, 52), _mm256_srli_epi64(b, 44)),
              OR(_mm256_srli_epi64(c, 36), _mm256_srli_epi64(d, 28)));
}

/* Eight masks as eight rows of four sorted cards. A missing card is 255. */
HELPER Bytes cards_of(const uint64_t *masks, int ace_high, Bytes *bad) {
    PREFETCH(masks);
    __m256 first = _mm256_castsi256_ps(places_of(masks, ace_high, bad));
    __m256 second = _mm256_castsi256_ps(places_of(masks + 4, ace_high, bad));
    Bytes packed = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0x88));
    return _mm256_sub_epi8(_mm256_permute4x64_epi64(packed, 0xD8), ALL(1));
}

HELPER Block block_of_masks(const uint64_t *masks, int ace_high) {
    Bytes bad = _mm256_setzero_si256();
    Bytes a = cards_of(masks, ace_high, &bad), b = cards_of(masks + 8, ace_high, &bad);
    Bytes c = cards_of(masks + 16, ace_high, &bad), d = cards_of(masks + 24, ace_high, &bad);
    transpose(&a, &b, &c, &d);
    return (Block){a, b, c, d, _mm256_movemask_epi8(a) | !_mm256_testz_si256(bad, bad)};
}

HELPER Block block_at(const void *hands, int are_masks, size_t row, int ace_high) {
    return are_masks ? block_of_masks((const uint64_t *)hands + row, ace_high)
                     : block_of_ids((const uint8_t *)hands + 4 * row, ace_high);
}

/* Reading a block and ranking it are each one long chain of steps. Reading one block ahead gives
 * the processor two chains to work on. The last block is read twice, so as to stay in bounds. */
HELPER size_t rank_blocks(const void *hands, int are_masks, size_t rows, int ace_high,
                          int16_t *out) {
    size_t done = 0;
    if (rows < 32) return 0;
    Block block = block_at(hands, are_masks, 0, ace_high);
    for (; rows - done >= 32 && !block.bad; done += 32) {
        Block next = block_at(hands, are_masks, rows - done >= 64 ? done + 32 : done, ace_high);
        store_ranks(block, out + done);
        block = next;
    }
    return done;
}

KERNEL static size_t rank_ids(const uint8_t *cards, size_t rows, Ranking by, int16_t *out) {
    return by.ace_high ? rank_blocks(cards, 0, rows, 1, out) : rank_blocks(cards, 0, rows, 0, out);
}

KERNEL static size_t rank_masks(const uint64_t *masks, size_t rows, Ranking by, int16_t *out) {
    return by.ace_high ? rank_blocks(masks, 1, rows, 1, out) : rank_blocks(masks, 1, rows, 0, out);
}

const Kernel badugi_avx2 = {"avx2", runs, rank_ids, rank_masks};
#else
const Kernel badugi_avx2 = {.name = "avx2"};
#endif
