PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test test-slow fuzz lint lint-page bench score

run: .venv/.run
	$(BIN)/perfectplay solve permutation 1 1 1 1 1
	$(BIN)/perfectplay solve palindrome abcbc
	$(BIN)/perfectplay solve reduction 1 4 5 2 a=2 b=3

test: .venv/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 -m "not slow"

test-slow: .venv/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 -m slow

fuzz: .venv/.dev
	PERFECTPLAY_FUZZ=100000 $(BIN)/pytest tests/formats/test_fuzz.py
	PERFECTPLAY_FUZZ_SEEDS=50 $(BIN)/pytest -n auto --maxprocesses 4 tests/compiler/test_generated_programs.py tests/exporting/test_passes.py tests/proving/test_symbolic.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/mypy --platform darwin
	$(BIN)/lint-imports

lint-page: node_modules
	npx biome ci .
	npx tsc

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	touch $@

bench: .venv/.bench
	$(BIN)/python -m bench $(ONLY)

score: .venv/.dev
	$(BIN)/python -m bench.score $(or $(TAG),ci) $(FLAGS)

.venv/.run: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) -e .
	touch $@

.venv/.dev: .venv/.run
	$(PIP) -e '.[dev]'
	touch $@

.venv/.bench: .venv/.dev
	$(PIP) easyAI
	$(PIP) --no-deps open-spiel  # Its solver needs no SciPy.
	touch $@
