/* The Badugi evaluator for C and C++ extensions. There is nothing to link.
 *
 * Include Python.h first, and compile with -I and the folder that badugi.get_include() gives.
 * Each source file calls import_badugi() once, with the GIL. The other functions need no GIL,
 * and may run on many threads. Before the import, they take every card for a bad one.
 *
 * A card's id is 4 * rank + suit: ranks run from 2 (0) to ace (12), and suits are c, d, h, s.
 */
#ifndef BADUGI_H
#define BADUGI_H

#include <Python.h>
#include <stdint.h>

/* It changes whenever a module built with the older header could go wrong. */
#define BADUGI_API_VERSION 1
#define BADUGI_NO_CLASS 65535

typedef struct {
    uint64_t deck;                /* the number of cards */
    const uint32_t (*choose)[64]; /* choose[k][n] is n choose k */
    const int16_t *ranks;         /* by hand index */
    const uint16_t *classes;      /* by hand index */
    int (*rank_mask)(uint64_t mask);
} BadugiApi;

static BadugiApi badugi_api;

/* Returns 0, or -1 with an exception set. */
static inline int import_badugi(void) {
    PyObject *module = PyImport_ImportModule("badugi._core.capi"), *capsule;
    const BadugiApi *api;
    if (!module) return -1;
    capsule = PyObject_CallMethod(module, "interface", "i", BADUGI_API_VERSION);
    Py_DECREF(module);
    if (!capsule) return -1;
    api = (const BadugiApi *)PyCapsule_GetPointer(capsule, "badugi.api");
    Py_DECREF(capsule);
    if (!api) return -1;
    badugi_api = *api;
    return 0;
}

static inline void badugi_order(uint64_t *low, uint64_t *high) {
    uint64_t a = *low, b = *high;
    *low = a < b ? a : b;
    *high = a < b ? b : a;
}

/* The hand index, or -1 for bad cards. A negative id has become a very large one here. */
static inline int64_t badugi_index(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    badugi_order(&a, &b);
    badugi_order(&c, &d);
    badugi_order(&a, &c);
    badugi_order(&b, &d);
    badugi_order(&b, &c);
    if (d >= badugi_api.deck || a == b || b == c || c == d) return -1;
    return (uint32_t)a + badugi_api.choose[2][b] + badugi_api.choose[3][c] + badugi_api.choose[4][d];
}

/* The rank of four ids in any order, from 1 (the best) to 1092. Bad cards give 0. */
static inline int rank4(int64_t a, int64_t b, int64_t c, int64_t d) {
    int64_t index = badugi_index((uint64_t)a, (uint64_t)b, (uint64_t)c, (uint64_t)d);
    return index < 0 ? 0 : badugi_api.ranks[index];
}

/* The rank of the one to seven cards whose ids are the bits of the mask. Any other gives 0. */
static inline int rank_mask(uint64_t mask) {
    return badugi_api.rank_mask ? badugi_api.rank_mask(mask) : 0;
}

/* The suit class of four ids in any order, from 0 to 16,431. Bad cards give BADUGI_NO_CLASS. */
static inline int suit_class4(int64_t a, int64_t b, int64_t c, int64_t d) {
    int64_t index = badugi_index((uint64_t)a, (uint64_t)b, (uint64_t)c, (uint64_t)d);
    return index < 0 ? BADUGI_NO_CLASS : badugi_api.classes[index];
}

#endif
