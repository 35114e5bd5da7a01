import json
from itertools import pairwise
from math import hypot

from support.commands import badugi


def test_options_within_two_standard_errors_are_called_close():
    words = ["advise", "As 2h 7d Kd", "--draws", 1, "--samples", 300, "--json", "--seed"]
    answers = [json.loads(badugi(*words, seed).out) for seed in range(30)]
    pairs = [pair for answer in answers for pair in pairwise(answer["options"])]
    gaps = [(a["equity"] - b["equity"]) / hypot(a["std_error"], b["std_error"]) for a, b in pairs]
    assert [b["close_to_previous"] for _, b in pairs] == [gap <= 2 for gap in gaps]
    assert {1, 2} <= {int(gap) for gap in gaps}, "the samples need a gap on each side of two"
