#!/usr/bin/env bash
# Builds the package with Clang and tests it, then cross-compiles it for aarch64.
# Arguments go to pytest, which otherwise runs the core's tests.
#
# Needs clang, gcc-aarch64-linux-gnu, and a python3 with headers of its own. Debian's python3
# also needs libpython3-dev:arm64.
#
# If AARCH64_PYTHON is the path of an aarch64 Python of the same version as python3, the
# aarch64 wheel is tested too, under qemu-aarch64.
source "$(dirname "$0")/common.sh"

if (($# == 0)); then set -- "$root"/tests/{core,cli/handfiles,interop,test_*.py}; fi

step "The hand-written C is standard C11, as MSVC needs"
for file in "$root"/src/badugi/_core/*.[ch]; do
    clang -x c -std=c11 -pedantic-errors -Wall -Wextra -Wvla -Werror -Wno-unused-function \
        -fsyntax-only "$file"
done

step "Building with Clang"
new_environment clang
# Not stripped, so that the extension still says which compiler made it.
CC=clang clang/bin/pip wheel --quiet --no-deps --config-settings install.strip=false \
    --wheel-dir native "$root"
clang/bin/pip install --quiet "$(echo native/*.whl)[test]"
smoke_test clang
core=$(clang/bin/python -c 'import badugi._core as core; print(core.__file__)')
readelf --string-dump=.comment "$core" | grep -F clang
run_tests "$work/clang/bin/python" "$root" "$@"

step "Cross-compiling for aarch64"
version=$(python3 -c 'import sys; print("%d%d" % sys.version_info[:2])')
# The build tools come first, because under the settings below pip would fetch them for aarch64.
clang/bin/pip install --quiet scikit-build-core cython cmake ninja
CC=aarch64-linux-gnu-gcc _PYTHON_HOST_PLATFORM=linux-aarch64 PATH=$work/clang/bin:$PATH \
    SETUPTOOLS_EXT_SUFFIX=".cpython-$version-aarch64-linux-gnu.so" \
    pip wheel --quiet --no-deps --no-build-isolation --wheel-dir cross "$root"
python3 -m zipfile --extract cross/*_aarch64.whl unpacked
readelf --file-header unpacked/badugi/_core.*.so | grep -F AArch64

if [[ -z ${AARCH64_PYTHON:-} ]]; then
    echo "The aarch64 wheel was built, but not run: AARCH64_PYTHON is not set."
    exit
fi

step "Testing the aarch64 wheel under QEMU"
clang/bin/pip install --quiet --target aarch64/packages --only-binary :all: \
    --platform linux_aarch64 --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    cross/*.whl pytest hypothesis pokerkit pandas polars
# With -0, Python takes this script for itself, so the processes that tests start are emulated too.
cat >aarch64/python <<SCRIPT
#!/bin/sh
export PYTHONHOME="$(dirname "$AARCH64_PYTHON")/.." PYTHONPATH="$work/aarch64/packages"
exec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "\$0" "$AARCH64_PYTHON" "\$@"
SCRIPT
chmod +x aarch64/python
aarch64/python -m badugi --version
# The manual's examples need libraries that are not installed here.
run_tests "$work/aarch64/python" "$root" -k "not test_manual" "$@"
