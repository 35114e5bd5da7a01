# What the scripts in this folder share. They work in a temporary folder, outside the checkout.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

unset PYTHONPATH
export PIP_DISABLE_PIP_VERSION_CHECK=1
export BADUGI_TEST_DATA=${BADUGI_TEST_DATA:-$root/../shared/data}

step() { printf '\n== %s\n' "$*"; }

# new_environment NAME [PACKAGE...]
new_environment() {
    python3 -m venv "$work/$1"
    if (($# > 1)); then "$work/$1/bin/pip" install --quiet "${@:2}"; fi
}

# smoke_test NAME: the command of that environment runs its own copy, and names the right winner.
smoke_test() {
    "$work/$1/bin/python" -c '
import pathlib, sys, badugi._core.ranking.table as core
assert pathlib.Path(core.__file__).is_relative_to(sys.prefix), core.__file__'
    "$work/$1/bin/badugi" --version
    "$work/$1/bin/badugi" showdown 3s 5h 6c 6d vs As 2h 4c 9d | grep -F "Hand 2 wins with 9-4-2-A."
}

# other_build NAME [PIP ARGUMENT...]: an environment with a build of its own, which borrows all
# other packages from the checkout's .venv.
other_build() {
    if [[ ! -e $root/.venv/with-test ]]; then make -C "$root" .venv/with-test; fi
    python3 -m venv --without-pip "$work/$1"
    echo "$root"/.venv/lib/*/site-packages >"$(echo "$work/$1"/lib/*/site-packages)/borrowed.pth"
    PATH=$root/.venv/bin:$PATH "$work/$1/bin/python" -m pip install --quiet --no-deps \
        --ignore-installed --no-build-isolation "${@:2}" "$root"
}

# test_compiled_code PYTHON [PYTEST ARGUMENT...]: without the tests whose time goes to plain Python
# or to another compiler, where a quicker test reaches the same code.
test_compiled_code() {
    (cd "$root" && "$1" -m pytest --quiet -p no:cacheprovider -n auto "${@:2}" \
        tests/core tests/arrays tests/files/test_reader.py tests/interop/test_pokerkit.py \
        tests/draws/test_{advice,against_the_twin,odds,sampling,weights}.py \
        tests/solver/test_{best_response,blockers,node,solving}.py tests/game/test_tables_arrays.py \
        tests/solver/test_{seen_deck,coarse_hand}.py tests/bots/test_{luck,solved}.py \
        tests/conformance/test_tables.py tests/test_{batch,cards,hands,lowball}.py \
        --ignore tests/core/test_neon.py \
        -k "not (the_reference_on_every_hand or twins_samples or numba or jax or plays_itself or the_error_holds)")
}
