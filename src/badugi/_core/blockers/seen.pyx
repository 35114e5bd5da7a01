"""Draws from a deck that lacks the cards that a player has seen. See `solver/_seen_deck.py`."""

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t


def shares_left(
    const uint64_t[::1] masks,
    const uint16_t[::1] classes,
    uint64_t seen,
    const uint64_t[::1] own,
    float[:, ::1] before,
    float[:, ::1] shares,
):
    """By subset of the `own` cards and by suit class, write the share of the holdings with all of
    the subset that have no other card of `seen`. Both tables start as zeros."""
    cdef Py_ssize_t holding, place, suit_class
    cdef uint64_t all_own = 0
    cdef int held, subset
    if not before.shape[0] == shares.shape[0] == 1 << own.shape[0]:
        raise ValueError("the tables need a row for each subset")
    with nogil:
        for place in range(own.shape[0]):
            all_own |= own[place]
        for holding in range(masks.shape[0]):
            suit_class, held = classes[holding], 0
            if masks[holding] & all_own:
                for place in range(own.shape[0]):
                    held |= ((masks[holding] & own[place]) != 0) << place
            shares[held, suit_class] += (masks[holding] & seen & ~all_own) == 0
            before[0, suit_class] += 1
            subset = held
            while subset:
                before[subset, suit_class] += 1
                subset = (subset - 1) & held  # the next smaller subset of those held
        for subset in range(shares.shape[0]):
            for suit_class in range(shares.shape[1]):
                shares[subset, suit_class] /= max(before[subset, suit_class], 1)


def weigh_draws(ways, const float[::1] counts, const float[:, ::1] shares,
                const uint8_t[::1] subset_of_keep, float[::1] chances):
    """Write the chance of each outcome of each keep. A way counts by its share that is left.

    A keep that has no way left needs a card that is dead. Its `chances` stay as they are.
    """
    cdef const int32_t[::1] first_way = ways.first_way, first_outcome = ways.first_outcome
    cdef const int32_t[::1] outcome_of = ways.outcome_of
    cdef const uint16_t[::1] class_of = ways.class_of
    cdef const float* left
    cdef Py_ssize_t keep, way, outcome
    cdef double total
    with nogil:
        for keep in range(subset_of_keep.shape[0]):
            left = &shares[subset_of_keep[keep], 0]
            total = 0
            for way in range(first_way[keep], first_way[keep + 1]):
                total += counts[way] * left[class_of[way]]
            if total == 0:
                continue
            for outcome in range(first_outcome[keep], first_outcome[keep + 1]):
                chances[outcome] = 0
            for way in range(first_way[keep], first_way[keep + 1]):
                chances[outcome_of[way]] += counts[way] * left[class_of[way]]
            for outcome in range(first_outcome[keep], first_outcome[keep + 1]):
                chances[outcome] /= total


def deal(ways, const float[::1] chances, const int16_t[:, ::1] keeps, const uint8_t[::1] cards,
         const float[:, ::1] held, float[::1] kept, float[:, ::1] drawn):
    """For each row of ranks in `held`, write the range after it draws that row's `cards`.

    `keeps` is by cards and rank, as in `solver/deck.py`. `kept` is room for a weight by keep.
    """
    cdef const int32_t[::1] first_outcome = ways.first_outcome
    cdef const int16_t[::1] rank_of = ways.rank_of
    cdef Py_ssize_t row, rank, keep, outcome
    with nogil:
        for row in range(held.shape[0]):
            if cards[row] == 0:
                for rank in range(held.shape[1]):
                    drawn[row, rank] = held[row, rank]
                continue
            for keep in range(kept.shape[0]):
                kept[keep] = 0
            for rank in range(held.shape[1]):
                drawn[row, rank] = 0
                keep = keeps[cards[row], rank]
                if keep >= 0:
                    kept[keep] += held[row, rank]
            for keep in range(kept.shape[0]):
                if kept[keep]:
                    for outcome in range(first_outcome[keep], first_outcome[keep + 1]):
                        drawn[row, rank_of[outcome]] += kept[keep] * chances[outcome]
