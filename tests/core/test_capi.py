"""The evaluator from C, Cython and Numba. Each has the same calls, and takes the same tests."""

import os
import random
import subprocess
import sys
from itertools import combinations, permutations, product
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

import badugi
from support.compiling import compiled

C_SOURCE = r"""
#include <Python.h>
#include "badugi.h"

#define OF_FOUR(name) \
    static PyObject *call_##name(PyObject *self, PyObject *args) { \
        long long a, b, c, d; \
        if (!PyArg_ParseTuple(args, "LLLL", &a, &b, &c, &d)) return NULL; \
        return PyLong_FromLong(name(a, b, c, d)); \
    }
OF_FOUR(rank4)
OF_FOUR(suit_class4)

static PyObject *call_rank_mask(PyObject *self, PyObject *mask) {
    return PyLong_FromLong(rank_mask(PyLong_AsUnsignedLongLongMask(mask)));
}

static PyMethodDef methods[] = {{"rank4", call_rank4, METH_VARARGS},
                                {"suit_class4", call_suit_class4, METH_VARARGS},
                                {"rank_mask", call_rank_mask, METH_O},
                                {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "in_c", NULL, -1, methods};

PyMODINIT_FUNC PyInit_in_c(void) {
    int early[] = {rank4(0, 1, 2, 3), rank_mask(15), suit_class4(0, 1, 2, 3)};
    if (import_badugi() < 0) return NULL;
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddObject(module, "early", Py_BuildValue("iii", early[0], early[1], early[2]));
    return module;
}
"""
# It follows the manual's example, which has the imports.
CYTHON_SOURCE = """
from badugi.capi cimport rank_mask, suit_class4

class Calls:
    def rank4(self, long long a, long long b, long long c, long long d):
        return rank4(a, b, c, d)

    def suit_class4(self, long long a, long long b, long long c, long long d):
        with nogil:
            found = suit_class4(a, b, c, d)
        return found

    def rank_mask(self, unsigned long long mask):
        with nogil:
            found = rank_mask(mask)
        return found
"""


@pytest.fixture(scope="module")
def in_c(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("c"), "in_c.c", C_SOURCE)


@pytest.fixture(scope="module")
def in_cython(tmp_path_factory):
    page = (Path(__file__).parents[2] / "docs/compiled.md").read_text("utf-8")
    example = page.split("```cython\n")[1].split("```")[0]
    return compiled(tmp_path_factory.mktemp("cython"), "outs.pyx", example + CYTHON_SOURCE)


@pytest.fixture(scope="module", params=["c", "cython", "numba"])
def calls(request):
    if request.param == "c":
        return request.getfixturevalue("in_c")
    if request.param == "cython":
        return request.getfixturevalue("in_cython").Calls()
    njit = pytest.importorskip("numba").njit
    from badugi.interop.numba import rank4, rank_mask, suit_class4

    of_four = njit("int64(int64, int64, int64, int64)")
    # The sanitizers cannot see into Numba's code, so it checks its own bounds.
    with patch.dict(os.environ, NUMBA_BOUNDSCHECK="1"):
        return SimpleNamespace(
            rank4=of_four(lambda a, b, c, d: rank4(a, b, c, d)),
            suit_class4=of_four(lambda a, b, c, d: suit_class4(a, b, c, d)),
            rank_mask=njit("int64(uint64)")(lambda mask: rank_mask(mask)),
        )


def test_every_hand_has_its_rank_and_its_class(calls):
    hands = np.random.default_rng(1).permuted(badugi.all_hands(), axis=1)
    columns = hands.T.tolist()
    assert list(map(calls.rank4, *columns)) == badugi.rank_table().tolist()
    assert list(map(calls.suit_class4, *columns)) == badugi.suit_class_many(hands).tolist()


def test_the_order_of_the_cards_does_not_matter(calls):
    assert {calls.rank4(*cards) for cards in permutations(badugi.parse("As 2h 4c 9d"))} == {72}


def test_a_mask_holds_one_to_seven_cards(calls):
    rng = random.Random(1)
    hands = [hand for size in (1, 2, 3) for hand in combinations(range(52), size)]
    hands += [rng.sample(range(52), size) for size in (4, 5, 6, 7) for _ in range(3000)]
    masks = [sum(1 << card for card in hand) for hand in hands]
    assert list(map(calls.rank_mask, masks)) == list(map(badugi.rank, hands))


def test_bad_cards_give_rank_0_and_no_class(calls):
    ids = [0, 7, 30, 51, 52, 63, 64, 255, 256 + 9, 2**32 + 9, 2**63 - 1, -1, -(2**63)]
    for cards in product(ids, repeat=4):
        good = set(cards) == {0, 7, 30, 51}
        assert (calls.rank4(*cards) != 0, calls.suit_class4(*cards) != 65535) == (good, good)


def test_a_bad_mask_gives_rank_0(calls):
    masks = [0, 0xFF, 2**52 - 1, 2**64 - 1, *(7 | 1 << place for place in range(52, 64)), 1 << 52]
    assert set(map(calls.rank_mask, masks)) == {0}


def test_numba_takes_no_float_for_a_card_or_a_mask():
    numba = pytest.importorskip("numba")
    from badugi.interop.numba import rank4, rank_mask

    for call, cards in (rank4, (48, 1, 6, -0.5)), (rank_mask, (15.5,)):
        with pytest.raises(numba.TypingError, match="must be integers, not float64"):
            call(*cards)


def test_numbas_calls_work_with_its_compiler_turned_off():
    pytest.importorskip("numba")
    code = (
        "from badugi.interop.numba import *; print(rank4(48, 1, 6, 11), rank4(-1, 1, 6, 11), "
        "suit_class4(48, 49, 50, 51), rank_mask(2**48 + 0b100001000011), rank_mask(2**64 - 1))"
    )
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    assert subprocess.check_output([sys.executable, "-c", code], env=env) == b"1 0 16431 1 0\n"


def test_the_manuals_cython_example_counts_the_clubs_from_4_to_king(in_cython):
    assert in_cython.badugi_outs(*badugi.parse("As 2h 3d")) == 10


def test_before_the_import_every_card_is_a_bad_one(in_c):
    assert in_c.early == (0, 0, 65535)


def test_a_module_built_for_another_version_fails_at_import(tmp_path):
    header = Path(badugi.get_include(), "badugi.h").read_text()
    (tmp_path / "badugi.h").write_text(header.replace("API_VERSION 1", "API_VERSION 99"))
    with pytest.raises(ImportError, match=r"built for version 99 .* has version 1: build .* again"):
        compiled(tmp_path, "in_c.c", C_SOURCE, include=str(tmp_path))
