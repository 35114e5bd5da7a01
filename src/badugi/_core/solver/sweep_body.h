/* The sweep, written once. Each instruction set's file defines TARGET, LANES, `vec` and the
   operations on it, and then includes this. */
#include <math.h>
#include <string.h>

#define STEP TARGET SWEEP_INLINE
#define EACH_VECTOR(i, width) for (int i = 0; i < (width); i += LANES)
#define EACH_ACTION(a) for (int a = 0; a < count; a++)

/* The opponent takes every action a little, with every hand, so that every line gets solved. */
#define LEAST_CHANCE 1e-6f
#define LEAST_REACH 1e-10f
/* A bucket that never comes here still needs a strategy, so it too counts in the average. */
#define LEAST_SHARE 1e-7f
#define LEAST_MASS 1e-8f
#define NO_MASS 1e-30f /* so that an empty range can be divided by */
#define LONGEST_GAP 16 /* iterations */
#define AHEAD 2048 /* bytes: the tables are read in order */

TARGET static Walk walk;

STEP vec read_table(const void *table, int64_t offset, int narrow) {
    PREFETCH_ENTRY((const char *)((uintptr_t)table + offset * (narrow ? 2 : 4) + AHEAD));
    return narrow ? widen((const uint16_t *)table + offset) : load((const float *)table + offset);
}

STEP void write_table(void *table, int64_t offset, int narrow, uint32_t dither, vec x) {
    x = larger(x, all(TINY));
    if (narrow)
        store_narrow((uint16_t *)table + offset, x, dither - NARROW_BIAS);
    else
        store((float *)table + offset, x);
}

STEP float sum_of(const float *row, int width) {
    vec sum = all(0);
    EACH_VECTOR(i, width) sum = add(sum, load(row + i));
    return first(last(running_sum(sum)));
}

/* Buckets run from best to worst: each wins against those after it, and loses to those before.
   The lead of one is the total, less twice the sum through itself, plus itself. */
STEP void show_down(const float *reach, int width, float stake, float *value) {
    vec before = all(0);
    EACH_VECTOR(i, width) {
        vec here = load(reach + i), so_far = running_sum(here), through = add(before, so_far);
        store(value + i, sub(here, add(through, through)));
        before = add(before, last(so_far));
    }
    EACH_VECTOR(i, width) store(value + i, mul(all(stake), add(before, load(value + i))));
}

TARGET static void multiply(const Matrix *matrix, const float *in, float *out) {
    EACH_VECTOR(i, matrix->blocks * BLOCK) {
        vec sums[4] = {all(0), all(0), all(0), all(0)};
        const float *weights = matrix->weights + i % BLOCK;
        for (int k = matrix->starts[i / BLOCK]; k < matrix->starts[i / BLOCK + 1]; k += 4)
            for (int j = 0; j < 4; j++)
                sums[j] = add(sums[j], mul(all(in[matrix->sources[k + j]]),
                                           load(weights + (k + j) * BLOCK)));
        store(out + i, add(add(sums[0], sums[1]), add(sums[2], sums[3])));
    }
}

STEP void multiply_chain(const Matrix chain[2], const float *in, float *out, float *spare) {
    multiply(chain, in, chain[1].blocks ? spare : out);
    if (chain[1].blocks) multiply(chain + 1, spare, out);
}

/* The rarer a line, the longer its gaps. They are powers of two, so that a line that is due always
   lies within lines that are. The first draw is always due. */
STEP int is_due(const Sweep *s, const Decision *d, float mass) {
    int gap = s->iteration & -s->iteration; /* the largest power of two that divides it */
    return d->round == 0 || gap >= LONGEST_GAP || 2 * gap * mass >= s->rare;
}

/* The value of a draw. Each draw has a *memo*: what it was last found to be worth to the player
   who watched it, and then the number of that iteration. That stands in until it is due again. */
TARGET static void draw(Sweep *s, const Decision *d, int cards, Place *next, const float *reach,
                        float *value, float *spare) {
    const int watchers_width = d->width[1 - d->actor];
    float *drawn = spare, *rest = spare + s->row;
    float *memo = s->memos + next->offsets[MEMOS], *last_walked = memo + watchers_width;
    next->offsets[MEMOS] += watchers_width + 1;
    if (d->actor == s->player) {
        walk(s, next, reach, drawn, rest);
        if (s->stage != LIST_BRANCHES)
            multiply_chain(s->draws[d->round][cards][BACKWARD], drawn, value, rest);
        return;
    }
    /* The opponent's new range is scaled to sum to 1, so that a rare line keeps its precision. */
    const float mass = sum_of(reach, d->width[d->actor]) + NO_MASS;
    next->mass = next->mass * mass > LEAST_MASS ? next->mass * mass : LEAST_MASS;
    if (is_due(s, d, next->mass)) {
        if (s->stage != GATHER_BRANCHES) {
            multiply_chain(s->draws[d->round][cards][FORWARD], reach, drawn, rest);
            EACH_VECTOR(i, s->tree[next->decision].width[d->actor])
                store(drawn + i, add(mul(load(drawn + i), all(1 / mass)), all(LEAST_REACH)));
        }
        if (s->stage == WHOLE && *last_walked) next->gap = s->iteration - *last_walked;
        *last_walked = s->iteration;
        walk(s, next, drawn, memo, rest);
    }
    EACH_VECTOR(i, watchers_width) store(value + i, mul(load(memo + i), all(mass)));
}

/* Where the trunk ends: list the branch on the first walk, and fetch its value on the second. */
STEP void meet_branch(Sweep *s, const Decision *d, int cards, const Place *next, const float *reach,
                      float *value) {
    const int64_t number = s->branch_count++;
    if (s->stage == LIST_BRANCHES) {
        s->branches[number] = (Branch){*next, d, cards};
        memcpy(s->branch_ranges + number * s->row, reach, d->width[1 - s->player] * sizeof(float));
    }
    memcpy(value, s->branch_values + number * s->row, d->width[s->player] * sizeof(float));
}

/* The value of action `a`. */
STEP void follow(Sweep *s, const Decision *d, int a, const Place *place, const float *reach,
                 float *value, float *spare) {
    float stake = place->stake + d->paid[a];
    if (d->child[a] == FOLD) {
        vec won = all((d->actor == s->player ? -stake : stake) * sum_of(reach, d->width[0]));
        EACH_VECTOR(i, d->width[0]) store(value + i, won);
    } else if (d->child[a] == SHOWDOWN) {
        show_down(reach, d->width[0], stake, value);
    } else {
        Place next = {{0}, stake, place->mass, place->gap, d->child[a]};
        for (int i = 0; i <= MEMOS; i++) next.offsets[i] = place->offsets[i] + d->skip[a][i];
        if (!d->drawing)
            walk(s, &next, reach, value, spare);
        else if (s->stage != WHOLE && d->actor == 1)
            meet_branch(s, d, a, &next, reach, value);
        else
            draw(s, d, a, &next, reach, value, spare);
    }
}

/* Regret matching: play each action that is free in proportion to its regret. */
STEP void match(const float *rules, int count, int width, const vec *regrets, vec *chances) {
    vec sum = all(TINY * 0x1p-24f); /* in a locked bucket, no action is free */
    EACH_ACTION(a) {
        chances[a] = rules ? mul(regrets[a], load(rules + a * width)) : regrets[a];
        sum = add(sum, chances[a]);
    }
    vec share = divide(all(1), sum);
    EACH_ACTION(a) {
        chances[a] = mul(chances[a], share);
        if (rules) chances[a] = add(chances[a], load(rules + (count + a) * width));
    }
}

/* Find what each action is worth, and add to its regret what it gains on the present mix. */
STEP void own_turn(Sweep *s, const Decision *d, const Place *place, const float *reach,
                   float *value, float *spare, int count, int narrow, const float *rules) {
    const int width = d->width[d->actor];
    float *values = spare;
    EACH_ACTION(a) follow(s, d, a, place, reach, values + a * width, values + count * width);
    if (s->stage == LIST_BRANCHES) return;
    void *table = s->regrets;
    const int64_t offset = place->offsets[d->actor];
    const uint32_t dither = s->dither;
    const vec keep = all(s->keep_regrets), weight = all(sqrtf(place->mass));
    EACH_VECTOR(i, width) {
        vec regrets[MOST_ACTIONS], chances[MOST_ACTIONS], mean = all(0);
        EACH_ACTION(a) regrets[a] = read_table(table, offset + a * width + i, narrow);
        match(rules ? rules + i : rules, count, width, regrets, chances);
        EACH_ACTION(a) mean = add(mean, mul(chances[a], load(values + a * width + i)));
        store(value + i, mean);
        EACH_ACTION(a) {
            vec gain = mul(weight, sub(load(values + a * width + i), mean));
            vec regret = add(mul(keep, regrets[a]), gain);
            write_table(table, offset + a * width + i, narrow, dither, regret);
        }
    }
}

/* Split the opponent's reach by their present mix, and add that mix to their average. */
STEP void opponents_turn(Sweep *s, const Decision *d, const Place *place, const float *reach,
                         float *value, float *spare, int count, int narrow, const float *rules) {
    const int width = d->width[d->actor], own = d->width[s->player];
    float *reaches = spare, *values = spare + count * width;
    void *table = s->regrets, *average = s->stage == LIST_BRANCHES ? NULL : s->average;
    const int64_t offset = place->offsets[d->actor];
    const uint32_t dither = s->dither;
    /* An iteration counts in the average by the fourth power of its number. */
    const float age = 1 - place->gap / s->iteration;
    const vec keep = all(age * age * age * age), weight = all(place->mass);
    EACH_VECTOR(i, width) {
        vec regrets[MOST_ACTIONS], chances[MOST_ACTIONS], here = load(reach + i);
        vec share = mul(weight, add(here, all(LEAST_SHARE)));
        EACH_ACTION(a) regrets[a] = read_table(table, offset + a * width + i, narrow);
        match(rules ? rules + i : rules, count, width, regrets, chances);
        EACH_ACTION(a) {
            const int entry = a * width + i;
            vec least = rules ? mul(all(LEAST_CHANCE), load(rules + entry)) : all(LEAST_CHANCE);
            store(reaches + entry, mul(here, add(chances[a], least)));
            if (!average) continue;
            vec kept = mul(keep, read_table(average, offset + entry, narrow));
            write_table(average, offset + entry, narrow, dither, add(kept, mul(share, chances[a])));
        }
    }
    EACH_ACTION(a) follow(s, d, a, place, reaches + a * width, values + a * own, values + count * own);
    if (s->stage == LIST_BRANCHES) return;
    EACH_VECTOR(i, own) {
        vec sum = load(values + i);
        for (int a = 1; a < count; a++) sum = add(sum, load(values + a * own + i));
        store(value + i, sum);
    }
}

/* Nearly all decisions are one of four kinds of bet, and each of those gets its own loops. */
#define BY_KIND(turn)                                                                              \
    if (d->rules >= 0)                                                                             \
        turn(s, d, place, reach, value, spare, d->count, s->narrow, s->rules + d->rules);          \
    else if (s->narrow && d->count == 2)                                                           \
        turn(s, d, place, reach, value, spare, 2, 1, NULL);                                        \
    else if (s->narrow && d->count == 3)                                                           \
        turn(s, d, place, reach, value, spare, 3, 1, NULL);                                        \
    else if (d->count == 2)                                                                        \
        turn(s, d, place, reach, value, spare, 2, 0, NULL);                                        \
    else                                                                                           \
        turn(s, d, place, reach, value, spare, d->count, s->narrow, NULL)

TARGET static void walk(Sweep *s, const Place *place, const float *reach, float *value,
                        float *spare) {
    const Decision *d = s->tree + place->decision;
    if (d->actor == s->player) {
        BY_KIND(own_turn);
    } else {
        BY_KIND(opponents_turn);
    }
}

TARGET static void walk_branch(Sweep *s, int64_t number, float *spare) {
    Branch branch = s->branches[number];
    draw(s, branch.decision, branch.cards, &branch.place, s->branch_ranges + number * s->row,
         s->branch_values + number * s->row, spare);
}

static const Walks walks = {walk, walk_branch};
