import inspect
import os
import pickle
import subprocess
import sys
from importlib.resources import files

import pytest

import badugi
from badugi._core.dispatch import all_kernels, kernels


def python(code, kernel=""):
    environment = {**os.environ, "BADUGI_KERNEL": kernel}
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )


def test_the_library_loads_no_heavy_library():
    done = python(
        "import sys, badugi; badugi.equity(['A23', 'A24'], samples=9); badugi.interop\n"
        "print(*{'rich', 'pokerkit', 'matplotlib', 'pandas', 'dask'} & set(sys.modules))"
    )
    assert (done.returncode, done.stdout.strip()) == (0, "")


def test_the_fastest_kernel_is_the_default_and_the_environment_can_pick():
    show = "import badugi; print(badugi.kernel())"
    assert python(show).stdout.strip() == kernels()[0]
    for name in kernels():
        assert python(show, name).stdout.strip() == name


@pytest.mark.parametrize("name", ["sse9", *sorted({*all_kernels()} - {*kernels()})])
def test_a_bad_kernel_raises_at_the_first_use_and_not_at_import(name):
    done = python("import badugi; print(badugi.rank('As')); badugi.rank_many([[1]])", name)
    lacking = "" if name == "sse9" else ", which this processor lacks"
    assert done.stdout.strip() == "1080"
    assert f'BadugiError: BADUGI_KERNEL is "{name}"{lacking}: set it to ' in done.stderr


def test_a_bad_kernel_is_bad_input_to_the_command(cli):
    done = cli("rank", "As", env={"BADUGI_KERNEL": "sse9"})
    assert done.returncode == 2
    assert done.stderr.startswith("badugi: BADUGI_KERNEL")


@pytest.mark.parametrize("function", [badugi.rank, badugi.rank_mask])
def test_the_compiled_functions_have_signatures_and_go_to_other_processes(function):
    assert str(inspect.signature(function)).endswith(", *, ace_high=False)")
    assert pickle.loads(pickle.dumps(function)) is function


def test_every_public_name_is_there_and_typed():
    assert set(badugi.__all__) <= set(dir(badugi))
    assert all(getattr(badugi, name).__doc__ for name in badugi.__all__)
    assert files("badugi").joinpath("py.typed").is_file()
    assert files("badugi").joinpath("_core", "one_hand.pyi").is_file()
    assert issubclass(badugi.BadugiError, ValueError)
