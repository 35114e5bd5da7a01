"""Arrays of hands. Each function returns the first bad row, or -1."""

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t

from badugi._core.dispatch cimport Kernel, Ranking, chosen_kernel
from badugi._core.table cimport (
    MOST_CARDS, TABLE, cards_in_hand_mask, index_of_four, mask_of_row, rank_of,
)


def rank_ids(const uint8_t[:, ::1] cards, int16_t[::1] out, bint ace_high):
    """Rank rows of one to seven ids."""
    cdef const Kernel* kernel = chosen_kernel()
    cdef Py_ssize_t row = 0, rows = out.shape[0]
    cdef int held = <int>cards.shape[1]
    cdef uint64_t mask
    if rows != cards.shape[0] or not 1 <= cards.shape[1] <= MOST_CARDS:
        raise ValueError("the shapes do not fit")
    with nogil:
        if held == 4:
            row = kernel.rank_ids(&cards[0, 0], rows, Ranking(ace_high, &TABLE[ace_high][0]), &out[0])
        # What a kernel leaves is the tail, or starts with the block that has the first bad row.
        while row < rows and (mask := mask_of_row(&cards[row, 0], held)):
            out[row] = <int16_t>rank_of(mask, held, TABLE[ace_high])
            row += 1
    return row if row < rows else -1


def rank_masks(const uint64_t[::1] masks, int16_t[::1] out, bint ace_high):
    """Rank masks of one to seven cards."""
    cdef const Kernel* kernel = chosen_kernel()
    cdef Ranking by = Ranking(ace_high, &TABLE[ace_high][0])
    cdef Py_ssize_t row = 0, rows = out.shape[0]
    cdef int held
    if rows != masks.shape[0]:
        raise ValueError("the shapes do not fit")
    with nogil:
        while row < rows:
            # A kernel stops at a mask that is not four cards, which may still be a hand.
            if row % 256 == 0:
                row += kernel.rank_masks(&masks[row], rows - row, by, &out[row])
            if row == rows or not (held := cards_in_hand_mask(masks[row])):
                break
            out[row] = <int16_t>rank_of(masks[row], held, by.table)
            row += 1
    return row if row < rows else -1


def index_ids(const uint8_t[:, ::1] cards, uint32_t[::1] out):
    """Hash rows of four ids."""
    cdef Py_ssize_t row = 0, rows = out.shape[0]
    cdef uint64_t mask
    if rows != cards.shape[0] or cards.shape[1] != 4:
        raise ValueError("the shapes do not fit")
    with nogil:
        while row < rows and (mask := mask_of_row(&cards[row, 0], 4)):
            out[row] = index_of_four(mask)
            row += 1
    return row if row < rows else -1
