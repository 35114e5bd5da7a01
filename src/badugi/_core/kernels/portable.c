/* Hashes a block in code that compilers vectorise, and then loads the entries. */
#include "kernel.h"

enum { BLOCK = 256 };

static size_t rank_ids(const uint8_t *cards, size_t rows, Ranking by, int16_t *out) {
    size_t done = 0;
    for (; rows - done >= BLOCK; done += BLOCK, cards += 4 * BLOCK) {
        uint32_t indices[BLOCK];
        uint8_t bad = 0;
        for (size_t at = 0; at < BLOCK; at++) {
            Four f = sorted_four(cards[4 * at], cards[4 * at + 1], cards[4 * at + 2], cards[4 * at + 3]);
            bad |= (f.a == f.b) | (f.b == f.c) | (f.c == f.d) | (f.d >= DECK);
            indices[at] = hash_sorted(f.a, f.b, f.c, f.d);
        }
        if (bad) break;
        for (size_t at = 0; at < BLOCK; at++) out[done + at] = by.table[indices[at]];
    }
    return done;
}

static size_t rank_masks(const uint64_t *masks, size_t rows, Ranking by, int16_t *out) {
    size_t done = 0;
    for (; done < rows && cards_in_hand_mask(masks[done]) == 4; done++)
        out[done] = by.table[index_of_four(masks[done])];
    return done;
}

static int runs(void) { return 1; }

const Kernel badugi_portable = {"portable", runs, rank_ids, rank_masks};
