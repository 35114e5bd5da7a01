/* One sweep of discounted CFR+ over the tree: the regrets of one player, the average of the other. */
#ifndef BADUGI_SOLVER_SWEEP_H
#define BADUGI_SOLVER_SWEEP_H

#include "../kernels/list.h"
#include "tree.h"

/* A sparse matrix. Block `b` of its result sums, for `k` from `starts[b]` to `starts[b + 1]`, input
   `sources[k]` times the BLOCK weights at `k`. Each block has a multiple of four terms. */
typedef struct {
    int32_t blocks;
    const int32_t *starts, *sources;
    const float *weights;
} Matrix;

/* Where a walk stands. `stake` is each player's share of the pot when the round began, and `mass`
   the chance that the opponent plays this way, which their range has been divided by. `gap` counts
   the iterations since the last walk came here. */
typedef struct {
    int64_t offsets[3]; /* in each player's part of the tables, and in the MEMOS */
    float stake, mass, gap;
    int32_t decision;
} Place;

/* Player 1's first draw, with all that follows it, is a branch, and threads sweep the branches in
   any order. The trunk is walked before them to list their ranges, and after them to gather their
   values. */
enum { LIST_BRANCHES, WHOLE, GATHER_BRANCHES };

typedef struct {
    Place place; /* after the draw */
    const Decision *decision;
    int32_t cards;
} Branch;

enum { FORWARD, BACKWARD }; /* a range goes forward through a draw, and values come back */

typedef struct {
    const Decision *tree;
    const float *rules;
    Matrix draws[3][MOST_ACTIONS][2][2]; /* by round, cards and direction: one or two in a chain */
    void *regrets, *average;             /* narrow numbers, or else floats. `average` may be null */
    int32_t narrow, player, stage;
    int32_t iteration; /* from 1 */
    float rare;        /* a line of less mass is not walked in every iteration */
    float keep_regrets;
    float *memos;
    uint32_t dither; /* added before a number is narrowed, so that small steps are not lost */
    int64_t row;     /* the longest row */
    int64_t branch_count;
    Branch *branches;
    float *branch_ranges, *branch_values; /* a `row` for each branch */
} Sweep;

enum { SPARE_ROWS = 2 * MOST_ACTIONS + 2 }; /* of scratch, for each decision in a line */

/* Write what each of the player's buckets wins against the opponent's `reach`. */
typedef void Walk(Sweep *sweep, const Place *place, const float *reach, float *value, float *spare);

/* What each instruction set provides. */
typedef struct {
    Walk *trunk;
    void (*branch)(Sweep *sweep, int64_t number, float *spare);
} Walks;

/* Null where the build is for another kind of processor. */
#define DECLARED_SWEEP(name) extern const Walks *const badugi_sweep_##name;
EACH_KERNEL(DECLARED_SWEEP)

/* The sweep for the kernel at a place in kernels/list.h. */
static inline const Walks *sweep_of_kernel(int place) {
#define LISTED_SWEEP(name) badugi_sweep_##name,
    const Walks *const sweeps[] = {EACH_KERNEL(LISTED_SWEEP)};
    return sweeps[place];
}

#if defined(__GNUC__) || defined(__clang__)
#define SWEEP_INLINE static inline __attribute__((always_inline))
#else
#define SWEEP_INLINE static __forceinline
#endif

#endif
