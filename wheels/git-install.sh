#!/usr/bin/env bash
# Installs the last commit from a local git URL, as a user would, and runs the command.
source "$(dirname "$0")/common.sh"

url=$(python3 -c 'import pathlib, sys; print(pathlib.Path(sys.argv[1]).as_uri())' "$root")
commit=$(git -C "$root" rev-parse HEAD)

step "pip install git+$url"
# Not optimised, since only the install is in question.
SKBUILD_CMAKE_BUILD_TYPE=None new_environment user "git+$url@$commit"
smoke_test user
