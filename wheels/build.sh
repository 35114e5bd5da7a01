#!/usr/bin/env bash
# Builds the sdist and, from it, a manylinux wheel for this machine. Tests the wheel in a bare
# environment, and leaves both in dist/. Arguments go to pytest, which otherwise runs every test.
source "$(dirname "$0")/common.sh"

step "The sdist, and a wheel from the sdist"
new_environment tools build auditwheel patchelf cibuildwheel
tools/bin/python -m build --sdist --outdir made "$root"
tar -xzf made/badugi-*.tar.gz
source_folder=$(echo "$work"/badugi-*/)
tools/bin/python -m build --wheel --outdir made "$source_folder"

step "Repairing it with auditwheel"
PATH=$work/tools/bin:$PATH auditwheel repair --wheel-dir repaired made/*.whl
wheel=$(echo "$work"/repaired/*manylinux*.whl)

step "The wheels that cibuildwheel is set to build"
for platform in linux macos windows; do
    (cd "$source_folder" && "$work/tools/bin/cibuildwheel" --platform "$platform" \
        --config-file wheels/cibuildwheel.toml --print-build-identifiers | xargs)
done

step "Installing it in a bare environment, where nothing may be compiled"
new_environment bare --only-binary :all: "$wheel"
smoke_test bare

step "The sdist's tests, on the wheel"
bare/bin/pip install --quiet "$wheel[test]"
run_tests "$work/bare/bin/python" "$source_folder" "$@"

mkdir -p "$root/dist"
cp -v made/*.tar.gz "$wheel" "$root/dist"
