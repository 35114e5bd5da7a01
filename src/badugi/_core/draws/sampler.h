/* Playing sampled deals, a block at a time, with one deal to a lane. */
#ifndef BADUGI_SAMPLER_H
#define BADUGI_SAMPLER_H

#include "../kernels/kernel.h"
#include "spot.h"

/* Seeded answers depend on these. A step of all the streams gives each lane 16 bits. */
enum { LANES = 256, STREAMS = LANES / 4 };

typedef uint8_t Row[LANES];

typedef union {
    uint64_t whole[STREAMS];
    uint16_t parts[LANES];
} Words;

typedef struct {
    Row cards[4]; /* twice the id, plus one if the card was kept at the last draw */
} Hands;

typedef struct {
    uint64_t state[4][STREAMS]; /* of xoshiro256++ */
    Words spare;                /* random words for the work that is done lane by lane */

    /* A row for each card that leaves the deck: known, picked for a range, then dealt.
     * Three spare rows let every draw look at four. */
    Row deck[DECK + 3];
    Hands hands[MOST_SEATS];
    Row codes; /* what the seat whose turn it is keeps */

    /* The real stubs, from the top, and what each seat held before each of its draws. */
    Row stub[DECK + 4], stub_size;
    Hands held[MOST_SEATS][MOST_DRAWS];

    int16_t ranks[MOST_SEATS][LANES], best[LANES];
    Row winners;

    int spare_left, next_row;
    int short_of_cards; /* such spots are refused beforehand, so this reports a bug */

    Spot spot;
    const Kernel *kernel;
    const int16_t *table;
    const uint64_t *picked[MOST_SEATS]; /* a holding for each deal, or NULL for any four */
    /* The most cards that each seat takes at each draw, or NULL if the stub has fewer. */
    const uint8_t *most;
    int first_seat; /* the first that takes part in the showdown */
    int count_keeps, count_ranks; /* with neither, the tally has each seat's shares */
    double *tally;
} Sampler;

/* Adds `deals` deals to the tally. The sampler should start on a cache line. */
void badugi_play(Sampler *job, size_t deals);

#endif
