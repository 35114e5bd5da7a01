"""One round of the coarse hand, for two ranges on each line. See `solver/_coarse_hand.py`."""

from libc.stdint cimport int8_t, int16_t, uint8_t
from libc.string cimport memset

cdef enum:
    LANES = 8  # sums that are kept apart, so that the compiler can use vectors
    MOST_BUCKETS = 1104
    MOST_DRAWS = 25  # pairs of numbers of cards


cdef float dot(const float* one, const float* other, Py_ssize_t length) noexcept nogil:
    cdef float[LANES] sums
    cdef float total = 0
    cdef Py_ssize_t block, lane
    memset(sums, 0, sizeof(sums))
    for block in range(length // LANES):
        for lane in range(LANES):
            sums[lane] += one[block * LANES + lane] * other[block * LANES + lane]
    for lane in range(LANES):
        total += sums[lane]
    return total


cdef double lead(const float[:, ::1] ranges, const float* first_reach, const float* second_reach,
                 const int16_t[::1] bucket_of) noexcept nogil:
    """The chance that player 0 reaches a showdown and wins it, less that they reach it and lose."""
    cdef double total = 0, first_better = 0, second_better = 0, first, second
    cdef Py_ssize_t rank
    for rank in range(bucket_of.shape[0]):
        first = ranges[0, rank] * first_reach[bucket_of[rank]]
        second = ranges[1, rank] * second_reach[bucket_of[rank]]
        total += first_better * second - second_better * first
        first_better += first
        second_better += second
    return total


def play_round(table, int action, const float[:, :, ::1] ranges, const double[::1] stakes,
               float[:, :, ::1] taking, float[:, :, ::1] held, double[::1] staked):
    """What player 0 wins by the hands that end in a `Round`, of those that begin with an action.

    `ranges` is by line, player and rank, and `stakes` by line. For the hands that go on, this adds
    to `held` the ranges by player, draw and rank, each weighted by the chance of the other's, and
    to `staked` the stakes by draw, weighted by their chance. `taking` is room to work in.
    """
    cdef const float[:, :, :, ::1] reach = table.reach
    cdef const int16_t[::1] bucket_of = table.bucket_of
    cdef const double[::1] paid = table.paid
    cdef const int8_t[::1] folds = table.folds, first_actions = table.first_actions
    cdef const uint8_t[::1] draws = table.draws
    cdef bint is_last = table.is_last
    cdef Py_ssize_t buckets = reach.shape[3], line, end, player, rank, draw
    cdef float[2][MOST_BUCKETS] by_bucket
    cdef float[2] mass
    cdef bint[MOST_DRAWS] is_drawn
    cdef double won = 0, stake
    if buckets > MOST_BUCKETS or buckets % LANES or taking.shape[2] != buckets:
        raise ValueError("the rows of buckets must be alike, and fill whole vectors")
    with nogil:
        for line in range(ranges.shape[0]):
            memset(by_bucket, 0, sizeof(by_bucket))
            memset(is_drawn, 0, sizeof(is_drawn))
            for player in range(2):
                for rank in range(bucket_of.shape[0]):
                    by_bucket[player][bucket_of[rank]] += ranges[line, player, rank]

            for end in range(paid.shape[0]):
                if first_actions[end] >= 0 and first_actions[end] != action:
                    continue
                stake = stakes[line] + paid[end]
                for player in range(2):
                    mass[player] = dot(by_bucket[player], &reach[line, end, player, 0], buckets)
                if mass[0] == 0 or mass[1] == 0:
                    continue
                if folds[end]:
                    won += folds[end] * stake * mass[0] * mass[1]
                elif is_last:
                    won += stake * lead(
                        ranges[line], &reach[line, end, 0, 0], &reach[line, end, 1, 0], bucket_of
                    )
                else:
                    draw = draws[end]
                    staked[draw] += stake * mass[0] * mass[1]
                    for player in range(2):
                        if not is_drawn[draw]:
                            memset(&taking[player, draw, 0], 0, buckets * sizeof(float))
                        add(&taking[player, draw, 0], &reach[line, end, player, 0],
                            mass[1 - player], buckets)
                    is_drawn[draw] = True

            for draw in range(held.shape[1]):
                if is_drawn[draw]:
                    for player in range(2):
                        for rank in range(bucket_of.shape[0]):
                            held[player, draw, rank] += (
                                ranges[line, player, rank] * taking[player, draw, bucket_of[rank]]
                            )
    return won


cdef void add(float* total, const float* row, float weight, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(length):
        total[place] += weight * row[place]
