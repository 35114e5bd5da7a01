"""Hands that are each played once, to the end, with a bot in every seat."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

from badugi._core.game.deck cimport look_at
from badugi._core.game.rules cimport (
    FOLD, RAISE, STAND_PAT, Layout, Table, layout_for, move, observe, pay_out, seats_of,
    write_legal,
)
from badugi._core.ranking.table cimport DECK, MOST_DRAWS, TABLE, cards_that_play, index_of_four

import numpy as np

cdef enum:
    FOLDS, RAISES, STANDS_PAT, SNOWS, HABITS
    TAKEN = 0
    CHANCES = 1


def shuffle(uint64_t[:, ::1] tables):
    """Finish shuffling the decks of tables that were just dealt, and give each deck's order."""
    decks = np.empty((tables.shape[0], DECK), np.uint8)
    cdef uint8_t[:, ::1] order = decks
    cdef Py_ssize_t row
    cdef int place
    with nogil:
        for row in range(tables.shape[0]):
            for place in range(DECK):
                order[row, place] = look_at(&(<Table*>&tables[row, 0]).deck, place)
    return decks


cdef inline bint is_badugi(uint64_t hand) noexcept nogil:
    return cards_that_play(TABLE[0][index_of_four(hand)]) == 4


@cython.final
cdef class Hands:
    """Plays `tables`, which `rules` has dealt. `seating` has the bot at each table and seat.

    The caller gives each method the rows of tables at which one bot is to act.
    """

    cdef Layout layout
    cdef uint64_t[:, ::1] tables
    cdef const int8_t[:, ::1] seating
    cdef readonly int8_t[::1] to_act  # by table, a bot, or -1 once the hand is over
    cdef readonly float[:, ::1] rewards  # by table and seat
    cdef readonly int8_t[:, :, ::1] discards  # by table, draw and seat: the action's bits, or -1
    cdef readonly float[:, ::1] pots  # by table and draw, in big blinds
    cdef readonly int64_t[:, :, ::1] habits  # by bot and habit, the times taken and the chances

    def __init__(self, rules, uint64_t[:, ::1] tables, const int8_t[:, ::1] seating):
        cdef Py_ssize_t row, count = tables.shape[0]
        self.layout = layout_for(rules.players, rules.cap)
        self.tables, self.seating = tables, seating
        self.to_act = np.empty(count, np.int8)
        self.rewards = np.zeros((count, rules.players), np.float32)
        self.discards = np.full((count, MOST_DRAWS, rules.players), -1, np.int8)
        self.pots = np.zeros((count, MOST_DRAWS), np.float32)
        self.habits = np.zeros((rules.players, HABITS, 2), np.int64)
        for row in range(count):
            self.to_act[row] = seating[row, self.table(row).turn.actor]

    def observe(self, const Py_ssize_t[::1] rows, uint8_t[:, ::1] features, uint8_t[:, ::1] legal):
        cdef Py_ssize_t at
        cdef Table* table
        with nogil:
            for at in range(rows.shape[0]):
                table = self.table(rows[at])
                observe(table, &self.layout, table.turn.actor, &features[at, 0])
                write_legal(&table.turn, &legal[at, 0])

    def step(self, const Py_ssize_t[::1] rows, const int64_t[::1] actions):
        """Take actions that are known to be legal."""
        cdef Py_ssize_t at, row
        cdef Table* table
        with nogil:
            for at in range(rows.shape[0]):
                row = rows[at]
                table = self.table(row)
                if actions[at] >= STAND_PAT:
                    self.note_draw(row, <int>actions[at] - STAND_PAT)
                else:
                    self.note_bet(row, <int>actions[at])
                move(table, &self.layout, <int>actions[at])
                if table.turn.legal:
                    self.to_act[row] = self.seating[row, table.turn.actor]
                else:
                    self.to_act[row] = -1
                    pay_out(table, &self.layout, &self.rewards[row, 0])

    cdef inline Table* table(self, Py_ssize_t row) noexcept nogil:
        return <Table*>&self.tables[row, 0]

    cdef inline void note_bet(self, Py_ssize_t row, int action) noexcept nogil:
        cdef int legal = self.table(row).turn.legal
        self.count(row, FOLDS, action == FOLD, legal >> FOLD & 1)
        self.count(row, RAISES, action == RAISE, legal >> RAISE & 1)

    cdef inline void note_draw(self, Py_ssize_t row, int places) noexcept nogil:
        cdef Table* table = self.table(row)
        cdef int seat, number = table.turn.round - 1, half_blinds = 0
        cdef uint64_t hand = seats_of(table)[table.turn.actor].hand
        self.count(row, STANDS_PAT, places == 0, 1)
        self.count(row, SNOWS, places == 0 and not is_badugi(hand), 1)
        self.discards[row, number, table.turn.actor] = places
        for seat in range(self.layout.players):
            half_blinds += seats_of(table)[seat].paid
        self.pots[row, number] = half_blinds / 2.0

    cdef inline void count(self, Py_ssize_t row, int habit, int taken, int chances) noexcept nogil:
        self.habits[self.to_act[row], habit, TAKEN] += taken
        self.habits[self.to_act[row], habit, CHANCES] += chances
