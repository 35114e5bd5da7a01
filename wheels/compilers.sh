#!/usr/bin/env bash
# Builds the package with Clang and tests it, then cross-compiles it for aarch64.
# Arguments go to pytest, which otherwise runs the core's tests.
#
# Needs clang, gcc-aarch64-linux-gnu, and a python3 with headers of its own. Debian's python3
# also needs libpython3-dev:arm64.
#
# If AARCH64_PYTHON is the path of an aarch64 Python of the same version as python3, the
# aarch64 build is tested too, under qemu-aarch64.
source "$(dirname "$0")/common.sh"

if (($# == 0)); then set -- "$root"/tests/{core,files,interop,test_*.py}; fi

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
CC=aarch64-linux-gnu-gcc clang/bin/pip wheel --quiet --no-deps --wheel-dir cross "$root"
python3 -m zipfile --extract cross/*.whl aarch64/packages
# The build names the extension after the Python that drove it, which is not the one it is for.
mv aarch64/packages/badugi/_core.*.so aarch64/packages/badugi/_core.so
readelf --file-header aarch64/packages/badugi/_core.so | grep -F AArch64

if [[ -z ${AARCH64_PYTHON:-} ]]; then
    echo "The aarch64 build was not run: AARCH64_PYTHON is not set."
    exit
fi

step "Testing the aarch64 build under QEMU"
clang/bin/pip install --quiet --target aarch64/packages --only-binary :all: \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    numpy rich pytest hypothesis pokerkit pandas polars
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
