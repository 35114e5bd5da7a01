import shlex

import pytest

from badugi import BadugiError
from badugi.cli.words import split_hands


@pytest.mark.parametrize(
    ("line", "hands"),
    [
        ("", []),
        ("As 2h 4c 9d", ["As 2h 4c 9d"]),
        ("A ♠ 2 ♥", ["A ♠ 2 ♥"]),
        ("ace of spades, two of hearts", ["ace of spades, two of hearts"]),
        ("As 2h vs 3s 5h VS. Kd versus Qd", ["As 2h", "3s 5h", "Kd", "Qd"]),
        ("'As 2h v 3s 5h'", ["As 2h", "3s 5h"]),
        ("As2h4c9d '3s 5h 6c 6d'", ["As2h4c9d", "3s 5h 6c 6d"]),
        ("As2h4c9x 3s5h6c6x", ["As2h4c9x", "3s5h6c6x"]),
        ("As2h4c9d Kd", ["As2h4c9d", "Kd"]),
        ("As2h4c9d 3s 5h 6c 6d", ["As2h4c9d", "3s 5h 6c 6d"]),
    ],
)
def test_hands_are_found_quoted_or_not(line, hands):
    assert split_hands(shlex.split(line)) == hands


@pytest.mark.parametrize(
    "line", ["vs As", "As vs", "As vs vs 2h", "As2h4c9d 3s 5h", "As 2h 4c9d", "As 2h 4c 9d 3s5h"]
)
def test_where_hands_end_is_never_guessed(line):
    with pytest.raises(BadugiError, match='"vs"'):
        split_hands(shlex.split(line))
