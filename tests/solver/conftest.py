import pytest

import badugi


@pytest.fixture(scope="session")
def one_draw():
    return badugi.solve(("7 tri+", "Q badugi+, 9 tri"), draws=1, pot=9, cap=2)


@pytest.fixture(scope="session")
def small_hand():
    """A whole hand with one bet a round."""
    return badugi.solve(draws=3, cap=1, target=0.03)
