"""A solved strategy, read rank by rank. This is all that the best response and the user see of a solve."""

cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t

from badugi._core.solver.tree cimport CUTS, LEAST_PLAYED, MOST_ACTIONS, TINY, Decision, widen


@cython.final
cdef class Strategy:
    """Reads the table of weights that goes with a tree."""

    def __init__(self, tree, table):
        if tree.decisions.itemsize != sizeof(Decision) or len(table) != tree.entries:
            raise ValueError("the table does not fit the tree")
        self.decision_bytes = tree.decisions.view("u1")
        self.decisions = <const Decision*>&self.decision_bytes[0]
        self.rules = tree.rules
        self.bucket_of = tree.bucket_of
        self.table = table.view("u1")
        self.narrow = table.itemsize == 2

    def read(self, cursor, int actor, int round, float[:, ::1] out):
        """Write a row of chances for each action that the tree has here."""
        if out.shape[0] != MOST_ACTIONS or out.shape[1] != ROW:
            raise ValueError("out must have a row of ranks for each action")
        self.chances(cursor._asdict(), actor, round, &out[0, 0])

    cdef Cursor after(self, Cursor cursor, int action) noexcept nogil:
        """A draw of more cards than the tree has leads where the largest that it has does."""
        cdef const Decision* decision = self.decisions + cursor.decision
        action = min(action, decision.count - 1)
        cursor.offsets[0] += decision.skip[action][0]
        cursor.offsets[1] += decision.skip[action][1]
        cursor.cut += decision.skip[action][CUTS]
        cursor.decision = decision.child[action]
        return cursor

    cdef int chances(self, Cursor cursor, int actor, int round, float* out) noexcept nogil:
        """Write a ROW of chances for the first actions, and say how many. The rest have none."""
        cdef const Decision* decision = self.decisions + cursor.decision
        cdef int count = decision.count, width = decision.width[actor], action, i
        cdef const int16_t* bucket_of = &self.bucket_of[round, 0]
        cdef const float* is_free = &self.rules[decision.rules] if decision.rules >= 0 else NULL
        cdef float rows[MOST_ACTIONS * ROW]  # a row of buckets for each action
        self.read_weights(cursor.offsets[actor], count * width, rows)
        if is_free:
            for i in range(count * width):
                rows[i] *= is_free[i]
        drop_traces(rows, count, width)
        normalise(rows, count, width)
        if is_free:
            for i in range(count * width):
                rows[i] += is_free[count * width + i]  # the chances that are locked come next
        for action in range(count):
            for i in range(RANKS):
                out[action * ROW + i] = rows[action * width + bucket_of[i]]
            for i in range(RANKS, ROW):
                out[action * ROW + i] = 0
        return count

    cdef void read_weights(self, int64_t offset, int length, float* out) noexcept nogil:
        cdef const uint16_t* codes = <const uint16_t*>&self.table[0]
        cdef const float* numbers = <const float*>&self.table[0]
        cdef int i
        for i in range(length):
            out[i] = widen(codes[offset + i]) if self.narrow else max(numbers[offset + i], TINY)

    cdef bint locked(self, Cursor cursor, int actor, int round, uint8_t* out) noexcept nogil:
        """Whether any rank may be locked here. If so, write for each whether it is."""
        cdef const Decision* decision = self.decisions + cursor.decision
        cdef int rank
        if decision.rules < 0:
            return False
        for rank in range(RANKS):  # the first action is open to every hand that is free
            out[rank] = self.rules[decision.rules + self.bucket_of[round, rank]] == 0
        return True


cdef inline void drop_traces(float* rows, int count, int width) noexcept nogil:
    cdef float[ROW] sums
    cdef float weight
    cdef int action, i
    add_rows(rows, count, width, sums)
    for action in range(count):
        for i in range(width):
            weight = rows[action * width + i]
            rows[action * width + i] = weight if weight >= LEAST_PLAYED * sums[i] else 0


cdef inline void normalise(float* rows, int count, int width) noexcept nogil:
    """Scale each bucket's weights to sum to 1."""
    cdef float[ROW] sums
    cdef int action, i
    add_rows(rows, count, width, sums)
    for action in range(count):
        for i in range(width):
            rows[action * width + i] /= sums[i]


cdef inline void add_rows(const float* rows, int count, int width, float* sums) noexcept nogil:
    cdef int action, i
    for i in range(width):
        sums[i] = 1e-30  # a locked bucket has no weights
    for action in range(count):
        for i in range(width):
            sums[i] += rows[action * width + i]
