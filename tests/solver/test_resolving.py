import numpy as np
import pytest

from badugi.solver import _training, opening_book
from badugi.solver._resolving import first_gadget, resolve
from badugi.solver._tables import new_tables
from badugi.solver._training import Trainer


def slow_resolve(tree, draws, player, opponents_values, iterations):
    """The twin: ordinary sweeps, and the gadget's regret matching+ in NumPy."""
    regrets, average = new_tables(tree, 2)
    trainer = Trainer(tree, regrets, average, 1, draws)
    leaving = opponents_values / tree.unit
    gadget, entering = first_gadget(trainer.ranges[1 - player], leaving)
    chance, enter, leave = gadget["chance_to_enter"], gadget["enter_regret"], gadget["leave_regret"]
    for iteration in range(1, iterations + 1):
        trainer.sweep(player, entering, iteration)
        values = trainer.sweep(1 - player, trainer.ranges[player], iteration)
        gain = values[: len(leaving)] - leaving
        enter = np.maximum(enter + gain - chance * gain, 1e-12)
        leave = np.maximum(leave - chance * gain, 1e-12)
        chance = enter / (enter + leave)
        entering[: len(leaving)] = gadget["always"] + gadget["by_choice"] * chance
    return average


@pytest.mark.parametrize("cut", [0, 4321, 10_646])
@pytest.mark.parametrize("player", [0, 1])
def test_a_re_solve_equals_its_twin_to_the_bit(cut, player, monkeypatch):
    monkeypatch.setattr(_training, "_UNBROKEN_ENTRIES", 1_000_000)  # so that it goes in pieces
    book = opening_book()._profile
    tree = book.rest_tree(cut)
    arguments = tree, book.rest_draws, player, book._values_by_bucket(1 - player, [cut])[0], 25
    border = tree.root.offsets[1]
    own_part = slice(border, None) if player else slice(border)
    assert np.array_equal(resolve(*arguments)[own_part], slow_resolve(*arguments)[own_part])
