"""One seed gives one answer on every kernel, and on every machine."""

import pytest

from badugi import advise, draw_odds, equity

QUESTIONS = {
    "dealt ahead": lambda **how: equity(["As2h", "8 tri+:0.3, A23", "random"], **how).win[0],
    "reshuffled": lambda **how: equity(["random"] * 8, **how).win[0],
    "in stages": lambda **how: equity(["8 tri+:0.3, A23"] * 6, **how).win[0],
    "by rank": lambda **how: draw_odds("tri", **how).chance("badugi"),
    "all keeps": lambda **how: advise("As2h7dKd", ["random"] * 4, draws=2, **how)[0].equity,
}
ANSWERS = {
    "dealt ahead": 0.3124,
    "reshuffled": 0.1276,
    "in stages": 0.17285195741188256,
    "by rank": 0.5124,
    "all keeps": 0.3027,
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_seed_gives_one_answer(each_kernel, name):
    assert QUESTIONS[name](samples=5000, seed=1) == ANSWERS[name]
