#!/usr/bin/env bash
# Builds the sdist and, from it, a manylinux wheel for this machine. Runs the wheel in a bare
# environment, and leaves both in dist/.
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

step "The sdist holds every file that the tests need"
diff <(git -C "$root" ls-files tests docs | sort) <(cd "$source_folder" && find tests docs -type f | sort)

mkdir -p "$root/dist"
cp -v made/*.tar.gz "$wheel" "$root/dist"
