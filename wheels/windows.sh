#!/usr/bin/env bash
# Cross-compiles a Windows wheel with MinGW, leaves it in dist/, and tests it under Wine.
# Arguments go to pytest, in place of the usual tests.
#
# Needs wine64 and gcc-mingw-w64-x86-64, and micromamba to fetch a Windows Python from conda-forge.
source "$(dirname "$0")/common.sh"

if ! hash micromamba 2>/dev/null; then
    echo "Skipped: it takes micromamba."
    exit
fi

version=$(python3 -c 'import sysconfig; print(sysconfig.get_python_version())')
digits=${version/./}

step "A Windows Python $version"
micromamba create --quiet --yes --prefix "$work/python" --platform win-64 -c conda-forge \
    "python=$version"
rm -rf python/lib # laid out for Linux, and Windows could not tell it from Lib

step "Cross-compiling"
make -C "$root" .venv/tools
SETUPTOOLS_EXT_SUFFIX=.cp$digits-win_amd64.pyd _PYTHON_HOST_PLATFORM=win_amd64 \
    PATH=$root/.venv/bin:$PATH pip wheel --quiet --no-deps --no-build-isolation --wheel-dir made \
    -C cmake.define.CMAKE_SYSTEM_NAME=Windows \
    -C cmake.define.CMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -C cmake.define.Python_INCLUDE_DIR="$work/python/include" \
    -C cmake.define.Python_LIBRARY="$work/python/libs/python$digits.lib" \
    "$root"
wheel=$(echo "$work"/made/*win_amd64.whl)

step "Installing it"
# pip reads markers as this system's, so what only Windows needs is named: colorama and tzdata.
"$root/.venv/bin/pip" install --quiet --no-compile --target python/Lib/site-packages \
    --platform win_amd64 --only-binary :all: \
    "$wheel[files,web,pokerkit]" pytest pytest-xdist hypothesis colorama tzdata

export WINEPREFIX=$work/wine WINEDEBUG=-all
# NumPy needs Microsoft's C library, which comes with this Python, and nothing needs .NET or HTML.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml=" WINEPATH=Z:$work/python/Library/bin
export BADUGI_TEST_DATA=Z:$BADUGI_TEST_DATA
trap 'wineserver --kill || true; rm -rf "$work"' EXIT
wine winecfg -v win10 2>/dev/null

# Under Wine, Python starts only if its standard streams are pipes.
windows_python() { true | wine "$work/python/python.exe" "$@" 2>&1 | cat; }

step "Testing it under Wine"
windows_python -m badugi --version
windows_python -m badugi showdown 3s 5h 6c 6d vs As 2h 4c 9d | grep -F "Hand 2 wins with 9-4-2-A."
cd "$root"
# Wine is slow, so these are the tests of what differs there: the system, and the compiled code.
usual=(
    tests/system tests/files tests/cli/test_{bot,main,match,play,rank,review,verify}.py
    tests/histories/test_archive.py tests/histories/test_read.py tests/web/test_serve.py
    tests/core/test_{dealer,kernels,sampler}.py tests/solver/test_{node,storage}.py
    tests/test_{batch,showdown}.py tests/bots/test_{loading,luck,solved}.py
)
windows_python -m pytest --quiet -p no:cacheprovider -n auto "${@:-${usual[@]}}"

mkdir -p "$root/dist"
cp -v "$wheel" "$root/dist"
