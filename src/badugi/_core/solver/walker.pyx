"""A solution as a bot: from heads-up observations, down the tree, to actions.

`badugi.bots._solved_walk` sizes every array. What an observation holds is never trusted.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from badugi._core.game.rules cimport CALL, RAISE, STAND_PAT
from badugi._core.ranking.bits cimport count_bits, lowest_bit
from badugi._core.ranking.table cimport DECK, FULL_DECK, MOST_DRAWS, TABLE, index_of_four
from badugi._core.solver.tree cimport (
    CUT, CUTS, LEAST_PLAYED, MOST_ACTIONS, PREFETCH_ENTRY, TINY, Decision, widen,
)


cdef enum:
    # Where the features lie that follow the actor's own cards.
    SEAT = (1 + 2 * MOST_DRAWS) * DECK
    ROUND = SEAT + 2
    DRAWING = ROUND + MOST_DRAWS + 1
    STILL_IN = DRAWING + 1

    # Turns go through each stage in groups of this size. Their reads of memory then overlap, and
    # no branch depends on the length of a line.
    GROUP = 64

cpdef enum Outcome:
    FOUND, AT_A_CUT, BAD_HAND, BAD_LINE

cdef uint64_t EACH_BYTE = 0x0101010101010101
cdef uint64_t EVEN_BYTES = 0x00FF00FF00FF00FF


cdef struct Mark:  # how an observation shows the move made at a decision
    int32_t first_feature, choices  # one feature for each choice
    int32_t first_action  # of `Tables`


cdef struct Turn:  # what is known of one row
    float weights[MOST_ACTIONS]  # of the choices, in proportion to their chances
    int32_t hand  # its index
    int32_t cut
    int16_t moves  # in its line, as far as it has been walked
    uint8_t first_action, outcome


cdef struct Walk:
    const uint8_t* seen
    int64_t offset  # of the actor's next rows in the table
    uint64_t shown  # the features of the decision's choices
    int32_t decision, cut, moves
    int32_t seat, bucket
    int32_t ones  # among the features from the seat on


@cython.final
cdef class Walker:
    """Reads one table of weights. Many threads may use it at once."""

    cdef const uint8_t[::1] decision_bytes, table
    cdef const Decision* decisions
    cdef const Mark[::1] marks
    cdef const float[::1] rules
    cdef const int16_t[:, ::1] bucket_of
    cdef int64_t entries
    cdef int64_t root_offsets[2]
    cdef int root, first_round
    cdef bint narrow
    cdef readonly Py_ssize_t nbytes

    def __init__(self, tree, weights, int64_t first, marks):
        if tree.decisions.itemsize != sizeof(Decision) or len(marks) != len(tree.decisions):
            raise ValueError("the marks do not fit the tree")
        self.decision_bytes = tree.decisions.view("u1")
        self.decisions = <const Decision*>&self.decision_bytes[0]
        self.marks = marks
        self.rules = tree.rules
        self.bucket_of = tree.bucket_of
        self.table = weights.view("u1")
        self.entries = len(weights)
        self.narrow = weights.itemsize == 2
        self.root = tree.root.decision
        self.root_offsets = [offset - first for offset in tree.root.offsets]
        self.first_round = tree.spot.earlier_draws
        held = tree.decisions, marks, tree.rules, tree.bucket_of, weights
        self.nbytes = sum([array.nbytes for array in held])

    def walk(self, const uint8_t[:, ::1] observations, const Py_ssize_t[::1] rows, Turn[::1] turns):
        """Follow the lines of some rows from this tree's root, and update their `turns`."""
        cdef Py_ssize_t start = 0
        with nogil:
            while start < rows.shape[0]:
                self.walk_group(
                    &observations[0, 0],
                    observations.shape[1],
                    &rows[start],
                    min(<Py_ssize_t>GROUP, rows.shape[0] - start),
                    &turns[0],
                )
                start += GROUP

    cdef void walk_group(
        self,
        const uint8_t* observations,
        Py_ssize_t features,
        const Py_ssize_t* rows,
        int count,
        Turn* turns,
    ) noexcept nogil:
        cdef Walk walks[GROUP]
        cdef Walk* walk
        cdef Turn* turn
        cdef int number
        for number in range(count):
            walk, turn = &walks[number], &turns[rows[number]]
            walk.seen = observations + rows[number] * features
            walk.seat = walk.seen[SEAT + 1] != 0
            walk.offset, walk.decision = self.root_offsets[walk.seat], self.root
            walk.cut, walk.moves = 0, turn.moves
            walk.ones = ones_in_line(walk.seen, features)
            turn.hand = hand_index(walk.seen)
            PREFETCH_ENTRY(&TABLE[0][max(turn.hand, 0)])
        self.follow(walks, count)
        for number in range(count):
            walk, turn = &walks[number], &turns[rows[number]]
            turn.cut, turn.moves = walk.cut, walk.moves
            turn.outcome = BAD_HAND if turn.hand < 0 else self.outcome(walk)
            if turn.outcome == FOUND:
                walk.bucket = self.prefetched_bucket(walk, TABLE[0][turn.hand])
        for number in range(count):
            walk, turn = &walks[number], &turns[rows[number]]
            if turn.outcome == FOUND:
                turn.first_action = self.marks[walk.decision].first_action
                self.read_weights(walk, turn.weights)

    cdef inline void follow(self, Walk* walks, int count) noexcept nogil:
        """Take all walks a move at a time, until their lines show no more or the tree ends."""
        cdef const Decision* decisions = self.decisions
        cdef const Mark* marks = &self.marks[0]
        cdef Walk* going[GROUP]
        cdef Walk* walk
        cdef int place, kept
        for place in range(count):
            going[place] = &walks[place]
        while count:
            kept = 0
            for place in range(count):
                walk = going[place]
                if walk.decision >= 0:
                    walk.shown = choices_shown(walk.seen, &marks[walk.decision])
                    going[kept] = walk
                    kept += walk.shown != 0
            count = kept
            for place in range(count):
                take_move(going[place], &decisions[going[place].decision])

    cdef inline Outcome outcome(self, const Walk* end) noexcept nogil:
        """Whether the observation shows the turn at which its line ends, and nothing more.

        It must have a 1 for each move that was walked, and four more: for the actor's seat, the
        round, and each player's being still in. A turn to draw has a fifth.
        """
        if end.decision < 0:
            return AT_A_CUT if end.decision == CUT else BAD_LINE
        cdef const Decision* decision = self.decisions + end.decision
        cdef const uint8_t* seen = end.seen
        cdef int round = self.first_round + decision.round + decision.drawing
        cdef bint shows_this_turn = (
            seen[SEAT + decision.actor] & seen[ROUND + round] & seen[STILL_IN] & seen[STILL_IN + 1]
        )
        if not shows_this_turn or seen[DRAWING] != decision.drawing:
            return BAD_LINE
        if end.ones != end.moves + 4 + decision.drawing:
            return BAD_LINE
        # A subgame's table has one player's rows alone.
        if not 0 <= end.offset <= self.entries - decision.count * decision.width[decision.actor]:
            return BAD_LINE
        return FOUND

    cdef inline int prefetched_bucket(self, const Walk* end, int rank) noexcept nogil:
        """A rank's bucket, whose weights start on their way from memory."""
        cdef const Decision* decision = self.decisions + end.decision
        cdef int action, bucket = self.bucket_of[decision.round, rank - 1]
        cdef int64_t entry
        for action in range(MOST_ACTIONS):
            entry = end.offset + entry_of(decision, action, bucket)
            PREFETCH_ENTRY(&self.table[entry * (2 if self.narrow else 4)])
        return bucket

    cdef inline void read_weights(self, const Walk* end, float* out) noexcept nogil:
        """`Strategy.chances` for one bucket, but for scaling them to sum to 1."""
        cdef const Decision* decision = self.decisions + end.decision
        cdef const uint16_t* codes = <const uint16_t*>&self.table[0] + end.offset
        cdef const float* numbers = <const float*>&self.table[0]
        cdef const float* is_free
        cdef const float* locked
        cdef float weight, total = 0
        cdef int action, entry, bucket = end.bucket
        for action in range(MOST_ACTIONS):
            entry = entry_of(decision, action, bucket)
            weight = widen(codes[entry]) if self.narrow else max(numbers[end.offset + entry], TINY)
            out[action] = weight * (action < decision.count)
        if decision.rules >= 0:
            is_free = &self.rules[decision.rules]
            locked = is_free + decision.count * decision.width[decision.actor]
            for action in range(MOST_ACTIONS):
                out[action] *= is_free[entry_of(decision, action, bucket)]
        for action in range(MOST_ACTIONS):
            total += out[action]
        for action in range(MOST_ACTIONS):
            out[action] *= out[action] >= LEAST_PLAYED * total
        if total == 0 and decision.rules >= 0:  # a locked bucket is free to take no action
            for action in range(decision.count):
                out[action] = locked[entry_of(decision, action, bucket)]


def choose(
    const Turn[::1] turns,
    const double[::1] randoms,
    const uint8_t[:, ::1] discards,
    const uint8_t[:, ::1] legal,
    int64_t[::1] actions,
):
    """Take an action for each turn, all of them FOUND. Give a row where it is not legal, or -1.

    `discards` has, by hand index and cards to draw, the places of the cards to throw.
    """
    cdef Py_ssize_t row, refused = -1
    cdef const Turn* turn
    cdef int choice, action, draw
    with nogil:
        for row in range(turns.shape[0]):
            turn = &turns[row]
            choice = pick(turn.weights, randoms[row])
            draw = discards[turn.hand, choice]
            action = turn.first_action + (draw if turn.first_action == STAND_PAT else choice)
            if not legal[row, action]:
                if action != RAISE or not legal[row, CALL]:
                    refused = row
                    break
                action = CALL  # at a real table, stacks run out
            actions[row] = action
    return refused


cdef inline void take_move(Walk* walk, const Decision* decision) noexcept nogil:
    """A draw of more cards than the tree has leads where the largest that it has does."""
    cdef int choice = min(lowest_bit(walk.shown) >> 3, decision.count - 1)
    walk.offset += decision.skip[choice][walk.seat]
    walk.cut += decision.skip[choice][CUTS]
    walk.decision = decision.child[choice]
    walk.moves += 1


cdef inline int pick(const float* weights, double random) noexcept nogil:
    """The choice in whose share of the weights a number from 0 up to 1 falls."""
    cdef double[MOST_ACTIONS] through
    cdef double total = 0
    cdef int action, choice = 0
    for action in range(MOST_ACTIONS):
        total += weights[action]
        through[action] = total
    for action in range(MOST_ACTIONS - 1):
        choice += through[action] <= random * total
    return choice


cdef inline int entry_of(const Decision* decision, int action, int bucket) noexcept nogil:
    """A place among a decision's rows. An action that it lacks reads as its last."""
    return min(action, decision.count - 1) * decision.width[decision.actor] + bucket


cdef inline uint64_t word_at(const uint8_t* at) noexcept nogil:
    """Eight features, the first in the lowest byte. Compilers make one load of this."""
    return (
        <uint64_t>at[0] | <uint64_t>at[1] << 8 | <uint64_t>at[2] << 16 | <uint64_t>at[3] << 24
        | <uint64_t>at[4] << 32 | <uint64_t>at[5] << 40 | <uint64_t>at[6] << 48
        | <uint64_t>at[7] << 56
    )


cdef inline uint64_t features_before(const uint8_t* end, int count) noexcept nogil:
    """One to eight features as a word, with no read past their end."""
    return word_at(end - 8) >> 8 * (8 - count)


cdef inline uint64_t choices_shown(const uint8_t* seen, const Mark* mark) noexcept nogil:
    return features_before(seen + mark.first_feature + mark.choices, mark.choices)


cdef inline int ones_in_line(const uint8_t* seen, Py_ssize_t features) noexcept nogil:
    """How many features are 1 from the seat on, or -1 if any is neither 0 nor 1."""
    cdef Py_ssize_t number, words = (features - SEAT - 1) >> 3
    cdef uint64_t word = features_before(seen + features, features - SEAT - 8 * words)
    cdef uint64_t sums = word, bits = word  # a sum in each byte
    for number in range(words):
        memcpy(&word, seen + SEAT + 8 * number, 8)
        sums += word
        bits |= word
    sums = (sums & EVEN_BYTES) + (sums >> 8 & EVEN_BYTES)
    return -1 if bits & ~EACH_BYTE else <int>(sums * <uint64_t>0x0001000100010001 >> 48)


cdef inline int hand_index(const uint8_t* seen) noexcept nogil:
    """The index of the actor's hand, or -1 if it is not four cards."""
    cdef uint64_t word, bits = 0, mask = 0
    cdef int first
    for first in range(0, DECK, 8):
        word = word_at(seen + first)
        bits |= word
        # The product gathers the lowest bit of each byte in its highest byte.
        mask |= (word * <uint64_t>0x0102040810204080 >> 56) << first
    mask &= FULL_DECK
    return -1 if bits & ~EACH_BYTE or count_bits(mask) != 4 else <int>index_of_four(mask)
