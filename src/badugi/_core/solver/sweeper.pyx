"""The solver's loops, as Python calls them. `badugi.solver._training` sizes every array."""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from badugi._core.dispatch cimport chosen_kernel
from badugi._core.solver.tree cimport NARROW_SHIFT, Decision


cdef extern from "solver/sweep.h" nogil:
    enum:
        LIST_BRANCHES
        WHOLE
        GATHER_BRANCHES
        SPARE_ROWS

    ctypedef struct Matrix:
        int32_t blocks
        const int32_t* starts
        const int32_t* sources
        const float* weights

    ctypedef struct Place:
        int64_t offsets[3]
        float stake, mass, gap
        int32_t decision

    ctypedef struct Branch:
        int32_t cards

    ctypedef struct Sweep:
        const Decision* tree
        const float* rules
        Matrix draws[3][5][2][2]
        void* regrets
        void* average
        int32_t narrow, player, stage
        int32_t iteration
        float rare, keep_regrets
        float* memos
        uint32_t dither
        int64_t row, branch_count
        Branch* branches
        float* branch_ranges
        float* branch_values

    ctypedef struct Walks:
        void (*trunk)(Sweep*, const Place*, const float*, float*, float*) noexcept nogil
        void (*branch)(Sweep*, int64_t, float*) noexcept nogil

    const Walks* sweep_of_kernel(int place)

cdef enum:
    DITHER_STEP = 5063  # the golden section of the 2**13 steps that a narrow number drops

cdef double LEAST_REGRET = 1e-12  # of a gadget

SPARE_ROWS_EACH = SPARE_ROWS


cdef struct Gadget:  # the opponent's choice with one bucket: to enter the subgame, or to leave
    double always, by_choice  # the reach that must enter, and the reach that may
    double leaving_value
    double chance_to_enter, enter_regret, leave_regret


cdef inline double updated_reach(Gadget* gadget, double entering_value) noexcept nogil:
    """Make a step of regret matching+, and give the reach that then enters."""
    cdef double gain = entering_value - gadget.leaving_value
    cdef double mean_gain = gadget.chance_to_enter * gain
    gadget.enter_regret = max(gadget.enter_regret + gain - mean_gain, LEAST_REGRET)
    gadget.leave_regret = max(gadget.leave_regret - mean_gain, LEAST_REGRET)
    gadget.chance_to_enter = gadget.enter_regret / (gadget.enter_regret + gadget.leave_regret)
    return gadget.always + gadget.by_choice * gadget.chance_to_enter


@cython.final
cdef class Sweeper:
    """Sweeps one player's regrets: `begin`, then `branches` over all of them, then `finish`."""

    cdef Sweep sweep
    cdef Place root
    cdef const Walks* walks
    cdef list arrays  # what `sweep` points into
    cdef const float[::1] reach

    def __init__(
        self, tree, regrets, average, float[::1] memos, float[:, :, ::1] branch_rows, float stake,
    ):
        cdef const uint8_t[::1] decisions = tree.decisions.view("u1")
        cdef const float[::1] rules = tree.rules
        cdef uint8_t[::1] regret_bytes = regrets.view("u1"), average_bytes = average.view("u1")
        cdef uint8_t[::1] branches = bytearray(branch_rows.shape[1] * sizeof(Branch))
        self.arrays = [decisions, rules, regrets, average, memos, branch_rows, branches]
        self.sweep.memos = &memos[0]
        self.sweep.tree = <const Decision*>&decisions[0]
        self.sweep.rules = &rules[0]
        self.sweep.regrets = &regret_bytes[0]
        self.sweep.average = &average_bytes[0]
        self.sweep.narrow = regrets.itemsize == 2
        self.sweep.row = branch_rows.shape[2]
        self.sweep.branches = <Branch*>&branches[0]
        self.sweep.branch_ranges = &branch_rows[0, 0, 0]
        self.sweep.branch_values = &branch_rows[1, 0, 0]
        self.root.decision = tree.root.decision
        self.root.offsets[0], self.root.offsets[1] = tree.root.offsets
        self.root.stake = stake
        self.root.mass = self.root.gap = 1
        self.walks = sweep_of_kernel(chosen_kernel().place)

    def set_draw(self, int round, int cards, bint backward, chain):
        """Give the matrices that carry a range through a draw, or values back through it."""
        cdef const int32_t[::1] starts, sources
        cdef const float[::1] weights
        cdef Matrix* matrix = self.sweep.draws[round][cards][backward]
        self.arrays.append(chain)
        for starts, sources, weights in chain:
            matrix[0] = Matrix(starts.shape[0] - 1, &starts[0], &sources[0], &weights[0])
            matrix += 1

    def begin(
        self, int player, const float[::1] reach, int iteration, float rare, float[::1] spare
    ):
        """Walk the trunk against the opponent's range, and return how many branches it has."""
        self.reach = reach
        self.prepare(player, iteration, rare)
        self.trunk(LIST_BRANCHES, &spare[0])
        return self.sweep.branch_count

    def branches(self, int64_t start, int64_t stop, float[::1] spare):
        """Sweep some branches. Threads may do so at once, each with a `spare` of its own."""
        cdef int64_t number
        with nogil:
            for number in range(start, stop):
                self.walks.branch(&self.sweep, number, &spare[0])

    def finish(self, float[::1] spare):
        """Carry the branches' values up the trunk. The first row of `spare` gets the root's."""
        self.trunk(GATHER_BRANCHES, &spare[0])

    def resolve(
        self,
        int player,
        const float[::1] own_range,
        Gadget[::1] gadget,
        float[::1] entering,
        int done,
        int last,
        float[::1] spare,
    ):
        """Go on from `done` iterations to `last` of a safe re-solve: see `_resolving`.

        `entering` is the opponent's reach, which the gadget sets after each iteration.
        """
        cdef void* average = self.sweep.average
        cdef int iteration, bucket
        with nogil:
            for iteration in range(done + 1, last + 1):
                self.sweep.average = NULL  # it would be the opponent's, which is of no use
                self.whole(player, iteration, &entering[0], &spare[0])
                self.sweep.average = average
                self.whole(1 - player, iteration, &own_range[0], &spare[0])
                for bucket in range(gadget.shape[0]):
                    entering[bucket] = <float>updated_reach(&gadget[bucket], spare[bucket])

    cdef void prepare(self, int player, int iteration, float rare) noexcept nogil:
        self.sweep.player = player
        self.sweep.iteration = iteration
        self.sweep.rare = rare
        # Discounted CFR keeps t^1.5 / (t^1.5 + 1) of the regrets of the first t iterations.
        self.sweep.keep_regrets = 1 - 1 / (1 + (iteration - 1) * sqrt(iteration - 1))
        self.sweep.dither = <uint32_t>iteration * DITHER_STEP % (1 << NARROW_SHIFT)

    cdef void whole(
        self, int player, int iteration, const float* reach, float* spare
    ) noexcept nogil:
        """A sweep of every line in one walk, which gives what the three stages do."""
        self.prepare(player, iteration, 0)
        self.sweep.stage = WHOLE
        self.walks.trunk(&self.sweep, &self.root, reach, spare, spare + self.sweep.row)

    cdef void trunk(self, int stage, float* spare) noexcept:
        self.sweep.stage = stage
        self.sweep.branch_count = 0
        with nogil:
            self.walks.trunk(&self.sweep, &self.root, &self.reach[0], spare, spare + self.sweep.row)
        self.sweep.stage = WHOLE
