/* The real deck, for spots whose stub can run short. Each lane has its own stub down the rows.
 * Drawing is vector code, and only a reshuffle or a card to pass over is done lane by lane. */
#include "lanes.h"

/* Makes each lane's stub of the dealt cards that are in no hand. */
STEP void fill_stubs(Sampler *job) {
    memcpy(job->stub, job->deck + job->next_row, sizeof(Row) * (DECK - job->next_row));
    memset(job->stub_size, DECK - job->next_row, LANES);
}

STEP int below(Sampler *job, uint32_t base) {
    for (;;) {
        if (!job->spare_left) fill_words(job, &job->spare), job->spare_left = LANES;
        uint32_t scaled = job->spare.parts[--job->spare_left] * base;
        if ((uint16_t)scaled >= base || (uint16_t)scaled >= 65536 % base) return scaled >> 16;
    }
}

STEP uint64_t cards_in_lane(const Hands *hands, int lane, uint64_t code) {
    uint64_t mask = 0;
    for (int place = 0; place < 4; place++)
        mask |= (code >> place & 1) << (hands->cards[place][lane] >> 1);
    return mask;
}

/* Moves the first cards not seen above those passed over. Says whether there were enough. */
STEP int raise_to_top(Sampler *job, int lane, int wanted, uint64_t seen) {
    for (int at = 0, found = 0; at < job->stub_size[lane]; at++) {
        uint8_t card = job->stub[at][lane];
        if (seen & bit(card)) continue;
        for (int row = at; row > found; row--) job->stub[row][lane] = job->stub[row - 1][lane];
        job->stub[found][lane] = card;
        if (++found == wanted) return 1;
    }
    return 0;
}

STEP void reshuffle(Sampler *job, int seat, int lane) {
    uint64_t stub_and_muck = job->spot.live & ~cards_in_lane(&job->hands[seat], lane, job->codes[lane]);
    for (int other = 0; other < job->spot.players; other++)
        if (other != seat) stub_and_muck &= ~cards_in_lane(&job->hands[other], lane, ALL_FOUR);
    int size = 0;
    for (; stub_and_muck; stub_and_muck &= stub_and_muck - 1, size++) {
        int row = below(job, size + 1);
        job->stub[size][lane] = job->stub[row][lane];
        job->stub[row][lane] = (uint8_t)lowest_bit(stub_and_muck);
    }
    job->stub_size[lane] = (uint8_t)size;
}

/* Puts cards that the seat may take on top, after a reshuffle if there are too few. */
STEP void find_cards(Sampler *job, int seat, int draw, int lane, int wanted) {
    uint64_t seen = 0;
    for (int before = 0; before <= draw; before++)
        seen |= cards_in_lane(&job->held[seat][before], lane, ALL_FOUR);
    if (job->stub_size[lane] >= wanted && raise_to_top(job, lane, wanted, seen)) return;
    reshuffle(job, seat, lane);
    job->short_of_cards |= !raise_to_top(job, lane, wanted, seen);
}

/* Marks the lanes whose stub is too short, or would give the seat one of its own discards. */
STEP void mark_stuck(Sampler *job, int seat, int draw, const Row wanted, uint8_t *restrict stuck) {
    EACH_LANE stuck[lane] = wanted[lane] > job->stub_size[lane];
    for (int before = 0; before < draw; before++) {
        Row *held = job->held[seat][before].cards;
        for (uint8_t row = 0; row < 4; row++) EACH_LANE {
                uint8_t card = (uint8_t)(2 * job->stub[row][lane] + 1);
                stuck[lane] |= (row < wanted[lane]) &
                               ((card == (held[0][lane] | 1)) | (card == (held[1][lane] | 1)) |
                                (card == (held[2][lane] | 1)) | (card == (held[3][lane] | 1)));
            }
    }
}

/* Takes each lane's cards off the top of its stub. */
STEP void move_up(Sampler *job, const uint8_t *restrict taken) {
    uint8_t longest = 0;
    EACH_LANE {
        job->stub_size[lane] -= least(taken[lane], job->stub_size[lane]);
        longest = greatest(longest, job->stub_size[lane]);
    }
    for (Row *rows = job->stub; rows < job->stub + longest; rows++) EACH_LANE {
            uint8_t count = taken[lane];
            uint8_t upper = either(count & 1, rows[1][lane], rows[0][lane]);
            uint8_t lower = either(count & 1, rows[3][lane], rows[2][lane]);
            rows[0][lane] = either(count & 4, rows[4][lane], either(count & 2, lower, upper));
        }
}

/* Replaces the cards that the seat does not keep. */
STEP void draw_from_stubs(Sampler *job, int seat, int draw) {
    Row wanted, stuck;
    uint8_t listed[LANES], any = 0;
    int count = 0;
    job->held[seat][draw] = job->hands[seat];
    EACH_LANE wanted[lane] = cards_wanted(job->codes[lane]);
    mark_stuck(job, seat, draw, wanted, stuck);
    EACH_LANE any |= stuck[lane];
    if (any) EACH_LANE listed[count] = (uint8_t)lane, count += stuck[lane];
    for (int at = 0; at < count; at++) find_cards(job, seat, draw, listed[at], wanted[listed[at]]);
    replace_cards(job->hands[seat].cards, job->codes, job->stub);
    move_up(job, wanted);
}
