import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

from badugi import BadugiError, solve
from badugi.solver import load
from badugi.solver.solution import BOOK_FILE
from support.limits import capped

SPOT = {"draws": 2, "pot": 4, "cap": 1, "target": 0.02, "locks": {("bet",): {"tri": "call"}}}


@pytest.fixture
def saved(tmp_path):
    solve(draws=0, pot=4).save(tmp_path / "spot.zip")
    return tmp_path / "spot.zip"


def rewrite(path, change, **tables):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | tables
    header = json.loads(members["solution.json"])
    change(header)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"solution.json": json.dumps(header)}).items():
            archive.writestr(name, data)


def assert_alike(one, other, *line):
    for name in ("value", "exploitability", "iterations", "range_names", "pot", "cap"):
        assert getattr(one, name) == getattr(other, name)
    for name in ("strategy", "ev", "ranges"):
        np.testing.assert_array_equal(getattr(one.at(*line), name), getattr(other.at(*line), name))


def test_a_saved_solution_reads_back_the_same(one_draw, tmp_path):
    one_draw.save(tmp_path / "spot")
    assert_alike(load(tmp_path / "spot"), one_draw, "bet", "call", 1, 0)


def test_a_file_of_format_1_opens():
    """The best badugi or the worst against a fair one, which bluffs a third of the worst."""
    solution = load(Path(__file__).with_name("paper-case-1.zip"))
    assert solution.value == pytest.approx((8 / 3, 4 / 3), abs=0.01)
    chances = [choice.chance for choice in solution.at().advice("Ks Qh Jd Tc")]
    assert chances == pytest.approx([2 / 3, 1 / 3], abs=0.01)


def test_a_solution_can_come_back_from_another_process(one_draw):
    assert_alike(pickle.loads(pickle.dumps(one_draw)), one_draw, "bet", "call", 1, 0)


def test_a_solve_goes_on_after_a_crash_as_if_there_had_been_none(tmp_path):
    def crash(done, total):
        if done == 35:
            raise SystemExit

    path, calls = tmp_path / "checkpoint", []
    with pytest.raises(SystemExit):
        solve(**SPOT, checkpoint=path, progress=crash)
    assert load(path).iterations == 30
    resumed = solve(**SPOT, checkpoint=path, progress=lambda done, _: calls.append(done))
    assert calls[0] == 31
    assert_alike(resumed, solve(**SPOT), "bet", "call", 1, 1)
    assert list(tmp_path.iterdir()) == [path]


def test_a_checkpoint_never_replaces_another_file(saved, tmp_path):
    solve(draws=0, pot=5, checkpoint=tmp_path / "other")
    (tmp_path / "notes").write_text("mine")
    for name, message in [
        (saved.name, "only from a checkpoint"),
        ("other", "another spot"),
        ("notes", "not a saved solution"),
    ]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(BadugiError, match=message):
            solve(draws=0, pot=4, checkpoint=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize(("name", "message"), [("no/file", "no such folder"), ("", "is a folder")])
def test_a_checkpoint_that_cannot_be_written_is_refused_before_any_work(tmp_path, name, message):
    with pytest.raises(BadugiError, match=message):
        solve(draws=0, pot=4, checkpoint=tmp_path / name, progress=lambda *_: pytest.fail("work"))


def test_a_file_that_is_cut_off_or_damaged_is_refused(saved):
    whole = saved.read_bytes()
    middle = len(whole) - 5000
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for data in (whole[:10], whole[:middle], whole[:-1], flipped):
        saved.write_bytes(data)
        with pytest.raises(BadugiError, match=r"spot\.zip: it is cut off or damaged"):
            load(saved)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda header: header.update(version=3), "version 3.*Upgrade"),
        (lambda header: header.update(format="other"), "not a saved solution"),
        (lambda header: header["spot"].update(cap=3), "damaged"),
        (lambda header: header["plan"].update(starts=[[0, 5000]]), "damaged"),
        (lambda header: header.pop("progress"), "damaged"),
        # Buckets that fit the table, but that the compiled code must never be given.
        (lambda header: header["plan"].update(starts=[list(range(1, 1092))]), "damaged"),
        (lambda header: header["plan"]["starts"][0].reverse(), "damaged"),
        (lambda header: header["plan"].update(most_cards=[[9] * 5]), "damaged"),
        (lambda header: header["spot"].update(ranges=[[2] * 1092] * 2), "damaged"),
        (lambda header: header["spot"].update(locks=[[[], [[-1, 2]] * 1092]]), "damaged"),
        (lambda header: header["progress"].update(value=[float("nan"), 0]), "damaged"),
        (lambda header: header["spot"].update(earlier_draws=0.0), "damaged"),
        (lambda header: header["spot"].update(last_drawn=[0, 1.0]), "damaged"),
    ],
)
def test_a_newer_or_changed_header_is_refused(saved, change, message):
    rewrite(saved, change)
    with pytest.raises(BadugiError, match=message):
        load(saved)


def test_a_fault_in_a_books_last_draw_is_refused_before_a_hand_reaches_it(tmp_path):
    path = tmp_path / "book.zip"
    path.write_bytes(BOOK_FILE.read_bytes())

    def as_floats(header):
        header["plan"]["most_cards"][2] = [2.0, 2.0, 2.0, 3.0, 3.0]

    rewrite(path, as_floats)
    with pytest.raises(BadugiError, match="damaged"):
        load(path)


@pytest.mark.parametrize("weight", [np.nan, np.inf, 3e38])
def test_a_weight_that_gives_no_chances_is_refused(saved, weight):
    with zipfile.ZipFile(saved) as archive:
        average = np.frombuffer(archive.read("average"), "<f4").copy()
    average[7] = weight
    rewrite(saved, lambda header: None, average=average.tobytes())
    with pytest.raises(BadugiError, match="damaged"):
        load(saved)


@pytest.mark.parametrize(
    "measured",
    [[], [[0, 1], [400, 1]], [[-1, 1], [400, 1]], [[400, 1], [30, 1]], [[30, 1], [30, 1]]]
    + [[[30, figure]] for figure in (-1, 1e308, float("inf"), float("nan"))],
)
def test_a_checkpoint_with_a_history_that_no_solve_could_have_is_refused(tmp_path, measured):
    path = tmp_path / "checkpoint"
    solve(draws=0, pot=4, checkpoint=path)
    rewrite(path, lambda header: header["progress"].update(measured=measured))
    with pytest.raises(BadugiError, match="damaged"):
        solve(draws=0, pot=4, checkpoint=path, target=1e-9)


def inflate(source, path, name, megabytes, claims=None):
    """A copy in which a member is a vast list. Its entry in the directory may claim less."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        for other in set(old.namelist()) - {name}:
            new.writestr(other, old.read(other), zipfile.ZIP_DEFLATED, 1)
        new.writestr(name, b"[" + b"[]," * (megabytes * 333_333) + b"[]]", zipfile.ZIP_DEFLATED)
        new.getinfo(name).file_size = claims or new.getinfo(name).file_size


@pytest.mark.parametrize(
    ("name", "megabytes", "claims"),
    [
        ("solution.json", 40, None),
        ("solution.json", 4, None),
        ("solution.json", 40, 100_000),
        ("values", 90, None),
    ],
)
def test_a_small_file_cannot_take_much_memory(saved, tmp_path, name, megabytes, claims):
    source = BOOK_FILE if name == "values" else saved
    inflate(source, tmp_path / "vast", name, megabytes, claims)
    done = capped("solve", "--load", tmp_path / "vast", megabytes=400, seconds=10)
    assert done.status != 0
    assert "damaged" in done.err


def test_bzip2_is_refused_since_no_piece_of_it_is_small(saved, tmp_path):
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(tmp_path / "new", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name), zipfile.ZIP_BZIP2)
    with pytest.raises(BadugiError, match="damaged"):
        load(tmp_path / "new")


def test_a_pickle_names_only_public_classes_and_a_newer_one_is_refused(one_draw):
    node = one_draw.at("bet")
    for thing in one_draw, node, node.advice("As 2h 3d 4c")[0]:
        assert b"badugi.solver._" not in pickle.dumps(thing)
        with pytest.raises(BadugiError, match=r"version 2.*Upgrade"):
            object.__new__(type(thing)).__setstate__(thing.__getstate__() | {"version": 2})


def test_a_foreign_or_missing_file_is_refused(tmp_path):
    np.savez(tmp_path / "arrays.npz", [1])
    (tmp_path / "empty").touch()
    for name, message in [("arrays.npz", "not a saved"), ("empty", "empty"), ("no", "cannot be")]:
        with pytest.raises(BadugiError, match=f"{name}.* {message}"):
            load(tmp_path / name)
