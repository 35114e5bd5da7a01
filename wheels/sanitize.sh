#!/usr/bin/env bash
# The compiled code's tests under AddressSanitizer and UndefinedBehaviorSanitizer. Linux and GCC only.
source "$(dirname "$0")/common.sh"

CC=gcc other_build sanitized -C cmake.define.BADUGI_SANITIZE=ON -C install.strip=false
nm -D sanitized/lib/*/site-packages/badugi/_core/dispatch.*.so | grep __asan_report >/dev/null

# Python itself is not built with them, so their libraries are loaded first, and leaks are ignored.
export LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so.6)"
# Recording a stack for each of Python's allocations would take much of the time.
export ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0 PYTHONMALLOC=malloc
smoke_test sanitized
test_compiled_code "$work/sanitized/bin/python" --capture=sys "$@"
