#!/usr/bin/env bash
# Builds the package for free-threaded Python, and runs the tests of threads with the GIL off.
# FREE_THREADED_PYTHON names that Python. Without it, micromamba fetches one from conda-forge.
source "$(dirname "$0")/common.sh"

if [[ -z ${FREE_THREADED_PYTHON:-} ]]; then
    if ! hash micromamba 2>/dev/null; then
        echo "Skipped: it takes FREE_THREADED_PYTHON or micromamba."
        exit
    fi
    micromamba create --quiet --yes --prefix "$work/python" -c conda-forge python-freethreading=3.14
    FREE_THREADED_PYTHON=$work/python/bin/python
fi

"$FREE_THREADED_PYTHON" -m venv free
# Less optimisation halves the time to build, and hides no race.
free/bin/pip install --quiet -C cmake.define.CMAKE_C_FLAGS_RELEASE=-O1 "$root" pytest hypothesis
smoke_test free
free/bin/python -c 'import sys, badugi; assert not sys._is_gil_enabled()'
(cd "$root" && "$work/free/bin/python" -m pytest --quiet -p no:cacheprovider "$@" \
    tests/test_threads.py tests/test_batch.py)
