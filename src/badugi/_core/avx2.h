/* The AVX2 kernels. Each ranks whole blocks of 32 hands, stops before the first block with a
 * row that is not four distinct cards, and returns how many rows it has done. */
#ifndef BADUGI_AVX2_H
#define BADUGI_AVX2_H

#include <stddef.h>
#include <stdint.h>

int badugi_has_avx2(void);
size_t badugi_rank_ids_avx2(const uint8_t *cards, size_t rows, int ace_high, int16_t *out);
size_t badugi_rank_masks_avx2(const uint64_t *masks, size_t rows, int ace_high, int16_t *out);

#endif
