# Each target sets up what it needs in .venv. It takes Python 3.11 or later and a C compiler.
PYTHON ?= python3
BIN := .venv/bin
BUILD_INPUTS := pyproject.toml CMakeLists.txt $(wildcard src/badugi/_core/*)
export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: run test lint bench sanitize clean

run: .venv/built
	$(BIN)/badugi showdown As 2h 4c 9d vs 3s 5h 6c 6d
	@echo
	$(BIN)/python bench/rate.py

test: .venv/with-test
	$(BIN)/python -m pytest -q $(ARGS)

lint: .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest badugi._core

bench: .venv/with-bench
	$(BIN)/python bench/run.py $(ARGS)

# The core's tests under AddressSanitizer and UndefinedBehaviorSanitizer. Linux and GCC only.
# Python itself is not built with them, so their libraries are loaded first, and leaks are ignored.
sanitize:
	$(PYTHON) -m venv build/sanitize
	CC=gcc build/sanitize/bin/pip install -q . pytest hypothesis pokerkit \
		-C cmake.define.BADUGI_SANITIZE=ON -C install.strip=false
	nm -D build/sanitize/lib/*/site-packages/badugi/_core.*.so | grep -q __asan_report
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so.6)" \
		ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc \
		build/sanitize/bin/python -m pytest -q --capture=sys $(ARGS) \
		tests/core tests/draws tests/interop tests/files tests/test_batch.py \
		tests/test_cards.py tests/test_hands.py

clean:
	rm -rf .venv build dist

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/built: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

.venv/with-%: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install -q -e ".[$*]"
	@touch $@ .venv/built
