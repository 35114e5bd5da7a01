#!/usr/bin/env bash
# Builds the package with Clang and tests it, then cross-compiles it for aarch64.
# Arguments go to pytest.
#
# Needs clang, gcc-aarch64-linux-gnu, and a python3 with headers of its own. Debian's python3
# also needs libpython3-dev:arm64.
#
# If AARCH64_PYTHON is the path of an aarch64 Python of the same version as python3, the
# aarch64 build is tested too, under qemu-aarch64.
source "$(dirname "$0")/common.sh"

step "The hand-written C is standard C11, as MSVC needs"
for file in $(find "$root/src/badugi/_core" -name '*.c'); do
    clang -x c -std=c11 -pedantic-errors -Wall -Wextra -Wvla -Werror -Wno-unused-function \
        -I "$root/src/badugi/_core" -fsyntax-only "$file"
done

step "Building with Clang"
# Not stripped, so that the extensions still say which compiler made them.
CC=clang other_build clang -C install.strip=false
smoke_test clang
readelf --string-dump=.comment clang/lib/*/site-packages/badugi/_core/dispatch.*.so | grep -F clang
test_compiled_code "$work/clang/bin/python" "$@"

step "Cross-compiling for aarch64"
# It is optimised only if it will be run.
CC=aarch64-linux-gnu-gcc PATH=$root/.venv/bin:$PATH pip wheel --quiet --no-deps \
    -C cmake.build-type="$([[ ${AARCH64_PYTHON:-} ]] && echo Release || echo None)" \
    --no-build-isolation --wheel-dir cross "$root"
python3 -m zipfile --extract cross/*.whl aarch64/packages
# The build names the extensions after the Python that drove it, which is not the one they are for.
find aarch64/packages -name '*.so' | while read -r file; do mv "$file" "${file%.*.so}.so"; done
readelf --file-header aarch64/packages/badugi/_core/dispatch.so | grep -F AArch64

if [[ -z ${AARCH64_PYTHON:-} ]]; then
    echo "The aarch64 build was not run: AARCH64_PYTHON is not set."
    exit
fi

step "Testing the aarch64 build under QEMU"
"$root/.venv/bin/pip" install --quiet --target aarch64/packages --only-binary :all: \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    numpy rich pytest pytest-xdist hypothesis pokerkit pandas polars pyarrow
# With -0, Python takes this script for itself, so the processes that tests start are emulated too.
cat >aarch64/python <<SCRIPT
#!/bin/sh
export PYTHONHOME="$(dirname "$AARCH64_PYTHON")/.." PYTHONPATH="$work/aarch64/packages"
exec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "\$0" "$AARCH64_PYTHON" "\$@"
SCRIPT
chmod +x aarch64/python
aarch64/python -m badugi --version
test_compiled_code "$work/aarch64/python" "$@"
