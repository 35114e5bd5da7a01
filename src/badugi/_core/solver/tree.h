/* The lines that the solver holds, as `badugi.solver._tree` lays them out. */
#ifndef BADUGI_SOLVER_TREE_H
#define BADUGI_SOLVER_TREE_H

#include <stdint.h>

enum {
    MOST_ACTIONS = 5, /* draws of none to four cards */
    BLOCK = 16,       /* every row of buckets is a whole number of these */
    FOLD = -1,
    SHOWDOWN = -2,
    CUT = -3, /* where the tree of a book stops */
    /* A narrow number is the middle 16 bits of a float from 2^-48 up to 2^16: six of exponent and
       ten of mantissa. Its zero is thus a tiny number, and nothing is ever divided by zero. */
    NARROW_SHIFT = 13,
    NARROW_BIAS = (127 - 48) << 23
};

#define TINY 0x1p-48f
/* A smaller chance is a trace of the first iterations, and a strategy never takes that action. */
#define LEAST_PLAYED 1e-4f

#if defined(__GNUC__) || defined(__clang__)
#define PREFETCH_ENTRY(address) __builtin_prefetch(address)
#else
#define PREFETCH_ENTRY(address) ((void)0)
#endif

/* What a skip counts, after the entries of player 0 and of player 1. Each draw has a memo: see
   `draw` in sweep_body.h. */
enum { MEMOS = 2, CUTS = 3 };

/* A decision. Lines that differ only in the pot share one, so a walk carries its own offset in each
   player's part of the tables. There a decision has a row of buckets for each of its actions. */
typedef struct {
    int64_t skip[MOST_ACTIONS][4]; /* from this decision's offsets to those of each child */
    int32_t child[MOST_ACTIONS];   /* a decision, FOLD, SHOWDOWN or CUT */
    float paid[MOST_ACTIONS];      /* what each player has at stake besides, once this ends a round */
    int32_t width[2];              /* each player's buckets, which change when they draw */
    int32_t actor, count, round, drawing;
    /* -1, or where its rules begin: `count` rows that are 1 where a bucket is free to take the
       action, then `count` rows of the chances that are locked. */
    int64_t rules;
} Decision;

#endif
