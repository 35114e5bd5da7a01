/* What a kernel is. Each function ranks whole blocks, stops before the first block with a row
 * that is not four distinct cards, and returns how many rows it has done. */
#ifndef BADUGI_KERNEL_H
#define BADUGI_KERNEL_H

#include <stddef.h>

#include "../hash.h"

typedef struct {
    int ace_high;
    const int16_t *table;
} Ranking;

typedef struct {
    const char *name;
    int (*runs)(void); /* on this processor? NULL in a build for another kind */
    size_t (*rank_ids)(const uint8_t *cards, size_t rows, Ranking by, int16_t *out);
    size_t (*rank_masks)(const uint64_t *masks, size_t rows, Ranking by, int16_t *out);
} Kernel;

#endif
