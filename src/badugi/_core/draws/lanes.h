/* The steps of a deal. Every lane takes the same ones, so the loops over lanes have no branches,
 * and compilers turn them into vector code. It is all integers: each kernel gets one answer. */
#include <string.h>

#include "sampler.h"

/* Each step is compiled anew into the `play` of each instruction set. */
#if defined(__GNUC__)
#define STEP static inline __attribute__((always_inline))
#else
#define STEP static inline
#endif

#define EACH_LANE for (int lane = 0; lane < LANES; lane++)

STEP uint8_t either(int condition, uint8_t yes, uint8_t no) { return condition ? yes : no; }

STEP uint64_t rotated(uint64_t value, int by) { return value << by | value >> (64 - by); }

/* Steps every stream of xoshiro256++ once. */
STEP void fill_words(Sampler *job, Words *restrict words) {
    const Words order = {{1}};
    for (int at = 0; at < STREAMS; at++) {
        uint64_t a = job->state[0][at], b = job->state[1][at];
        uint64_t c = job->state[2][at] ^ a, d = job->state[3][at];
        uint64_t bits = rotated(a + d, 23) + a, odd = 0xFFFF0000FFFF0000;
        /* A big-endian processor has the four parts the other way round. */
        words->whole[at] = order.parts[0] ? bits : rotated(bits & odd, 16) | rotated(bits & ~odd, 48);
        job->state[0][at] = a ^ b ^ d, job->state[1][at] = b ^ c;
        job->state[2][at] = c ^ b << 17, job->state[3][at] = rotated(b ^ d, 45);
    }
}

/* A fair number below `base` in each lane. A row with an unfair word is drawn again (Lemire). */
STEP void fill_digits(Sampler *job, uint8_t *restrict digits, uint16_t base) {
    const uint16_t unfair = (uint16_t)(65536 % base);
    uint16_t again, high[LANES];
    Words words;
    do {
        fill_words(job, &words);
        again = 0;
        EACH_LANE again |= (uint16_t)(words.parts[lane] * base) < unfair ? 0xFFFF : 0;
    } while (again);
    EACH_LANE high[lane] = (uint16_t)((uint32_t)words.parts[lane] * base >> 16);
    EACH_LANE digits[lane] = (uint8_t)high[lane];
}

/* Deals rows of cards, given earlier rows that hold each card's place among those left. A place
 * becomes an id by stepping over each earlier card, the latest first (a Lehmer code). */
STEP void deal_rows(Sampler *job, int first, int count) {
    for (int row = first; row < first + count; row++)
        fill_digits(job, job->deck[row], (uint16_t)(DECK - row));
    for (int row = first + count - 1; row >= first; row--) {
        int8_t cards[LANES];
        EACH_LANE cards[lane] = (int8_t)job->deck[row][lane];
        for (int earlier = row - 1; earlier >= 0; earlier--)
            EACH_LANE cards[lane] += cards[lane] >= (int8_t)job->deck[earlier][lane];
        EACH_LANE job->deck[row][lane] = (uint8_t)cards[lane];
    }
}

/* Gives every lane the same cards, `keep` first. A short hand repeats its first card. */
STEP void hold_known(Hands *hands, const Seat *seat) {
    uint8_t cards[4] = {0};
    int size = list_cards(seat->keep, cards);
    size += list_cards(seat->held ^ seat->keep, cards + size);
    for (int place = 0; place < 4; place++) {
        const uint8_t card = (uint8_t)(2 * cards[place < size ? place : 0]);
        EACH_LANE hands->cards[place][lane] = card;
    }
}

/* Gives every lane the ids in the next four rows. */
STEP void hold_rows(Sampler *job, int seat) {
    for (int place = 0; place < 4; place++) {
        const uint8_t *restrict from = job->deck[job->next_row++];
        uint8_t *restrict to = job->hands[seat].cards[place];
        EACH_LANE to[lane] = (uint8_t)(2 * from[lane]);
    }
}

/* Writes the ids of each lane's holding in the next four rows. The lanes past the last deal, which
 * are not counted, repeat the first. */
STEP void list_picked(Sampler *job, const uint64_t *restrict picked, int deals) {
    Row *rows = job->deck + job->next_row;
    EACH_LANE {
        uint64_t holding = picked[lane < deals ? lane : 0];
        for (int place = 0; place < 4; place++, holding &= holding - 1)
            rows[place][lane] = (uint8_t)lowest_bit(holding | bit(DECK - 1));
    }
}

/* Turns rows of ids into each card's place among those that the earlier rows leave. */
STEP void ids_to_places(Sampler *job, int first, int end) {
    for (int row = end - 1; row >= first; row--) {
        Row lower = {0};
        for (int earlier = 0; earlier < row; earlier++)
            EACH_LANE lower[lane] += (int8_t)job->deck[earlier][lane] < (int8_t)job->deck[row][lane];
        EACH_LANE job->deck[row][lane] -= lower[lane];
    }
}

/* Sets `codes` to what the seat keeps at this draw. */
STEP void decide(Sampler *job, int seat, int draw) {
    const Seat *player = &job->spot.seats[seat];
    const Keeps *keeps = player->keeps[draw];
    Row *cards = job->hands[seat].cards;
    uint32_t indices[LANES];
    Row lots;
    if (draw == 0 && player->keep_is_given) {
        const uint8_t code = (uint8_t)((1 << count_bits(player->keep)) - 1);
        EACH_LANE job->codes[lane] = code;
        return;
    }
    fill_digits(job, lots, LOTS);
    EACH_LANE {
        Four four = sorted_four(cards[0][lane], cards[1][lane], cards[2][lane], cards[3][lane]);
        cards[0][lane] = four.a, cards[1][lane] = four.b;
        cards[2][lane] = four.c, cards[3][lane] = four.d;
        lots[lane] += either(four.a & 1, LOTS, 0) + either(four.b & 1, 2 * LOTS, 0) +
                      either(four.c & 1, 4 * LOTS, 0) + either(four.d & 1, 8 * LOTS, 0);
    }
    EACH_LANE indices[lane] = hash_sorted(cards[0][lane] >> 1, cards[1][lane] >> 1,
                                          cards[2][lane] >> 1, cards[3][lane] >> 1);
    EACH_LANE job->codes[lane] = keeps->choice[keeps->kind[indices[lane]]][lots[lane]];
}

STEP uint8_t cards_wanted(uint8_t code) {
    return (uint8_t)(!(code & 1) + !(code & 2) + !(code & 4) + !(code & 8));
}

/* Fills what is not kept from four rows of ids. Returns the most that any lane took. */
STEP int replace_cards(Row *restrict cards, const uint8_t *restrict codes, Row *restrict ids) {
    uint8_t most = 0;
    EACH_LANE {
        uint8_t code = codes[lane], first = ids[0][lane], second = ids[1][lane];
        uint8_t third = ids[2][lane], fourth = ids[3][lane];
        /* Each place that is not kept takes the first new card, and the others move up. */
        cards[0][lane] = either(code & 1, cards[0][lane] | 1, 2 * first);
        first = either(code & 1, first, second), second = either(code & 1, second, third);
        third = either(code & 1, third, fourth);
        cards[1][lane] = either(code & 2, cards[1][lane] | 1, 2 * first);
        first = either(code & 2, first, second), second = either(code & 2, second, third);
        cards[2][lane] = either(code & 4, cards[2][lane] | 1, 2 * first);
        first = either(code & 4, first, second);
        cards[3][lane] = either(code & 8, cards[3][lane] | 1, 2 * first);
        most = greatest(most, cards_wanted(code));
    }
    return most;
}

STEP void rank_seat(Sampler *job, int seat) {
    Row ids[4];
    const uint8_t *const columns[4] = {ids[0], ids[1], ids[2], ids[3]};
    for (int place = 0; place < 4; place++)
        EACH_LANE ids[place][lane] = job->hands[seat].cards[place][lane] >> 1;
    const Ranking aces_low = {0, job->table};
    job->short_of_cards |= !job->kernel->rank_columns(columns, 4, LANES, aces_low, job->ranks[seat]);
}

/* Finds the best rank from `first_seat` on, and how many hold it. */
STEP void show_down(Sampler *job) {
    EACH_LANE job->best[lane] = WORST_RANK, job->winners[lane] = 0;
    for (int seat = job->first_seat; seat < job->spot.players; seat++) {
        rank_seat(job, seat);
        EACH_LANE {
            int16_t rank = job->ranks[seat][lane], best = job->best[lane];
            job->winners[lane] = either(rank < best, 0, job->winners[lane]) + (rank <= best);
            job->best[lane] = rank < best ? rank : best;
        }
    }
}

/* Adds a seat's results in the first `deals` lanes to a row of the tally. */
STEP void count_columns(Sampler *job, int seat, int deals, int row) {
    const uint8_t itself = seat < job->first_seat; /* it was left out of the showdown */
    Row columns;
    EACH_LANE {
        int16_t rank = job->ranks[seat][lane], best = job->best[lane];
        columns[lane] = either(rank == best, job->winners[lane] + itself, rank < best);
    }
    if (deals < LANES) memset(columns + deals, COLUMNS, LANES - deals);
    for (uint8_t column = 0; column <= job->spot.players; column++) {
        uint16_t count = 0;
        EACH_LANE count += columns[lane] == column;
        job->tally[COLUMNS * row + column] += count;
    }
}
