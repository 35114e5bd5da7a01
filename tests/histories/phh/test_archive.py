import tomllib

import pytest

from badugi import BadugiError, histories
from badugi.game._record import record_of
from badugi.histories._phh.archive import Archive
from support.games import random_game
from support.histories import STARS, STORED


def add_hand(file):
    return file.add(record_of(random_game(0, deck=range(52))), [])


@pytest.mark.parametrize(
    "old",
    [STORED, STORED.rstrip(), "\ufeff" + STORED.replace("\n", "\r\n")],
    ids=["plain", "open last line", "windows"],
)
def test_hands_are_added_after_those_in_the_file(tmp_path, old):
    path = tmp_path / "hands.phhs"
    path.write_bytes(old.encode())
    assert add_hand(Archive(str(path))) == 3
    assert path.read_bytes().startswith(old.encode())
    assert [(r.hand, r.ok) for r in histories.verify(path)] == [(1, True), (2, True), (3, True)]


def test_a_hand_that_a_crash_cut_off_does_not_spoil_the_next(tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text(STORED[:-50])
    add_hand(Archive(str(path)))
    assert [report.ok for report in histories.verify(path)] == [True, False, True]


def test_two_tables_can_share_a_file(tmp_path):
    path = tmp_path / "hands.phhs"
    tables = [Archive(str(path)), Archive(str(path))]
    assert not path.exists()
    assert [add_hand(table) for table in tables * 2] == [1, 2, 3, 4]
    assert list(tomllib.loads(path.read_text())) == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    "content",
    [
        STARS.encode(),
        STORED[4:].encode(),
        STORED.encode("utf-16"),
        b"[tool.x]\ny = 1",
        b"[user]\nx = 1",
    ],
    ids=["pokerstars", "one hand", "utf-16", "other toml", "ini"],
)
def test_a_file_of_another_kind_is_refused_and_left_alone(tmp_path, content):
    path = tmp_path / "hands.phhs"
    path.write_bytes(content)
    with pytest.raises(BadugiError, match="cannot be saved there"):
        Archive(str(path))
    assert path.read_bytes() == content
