PYTHON ?= python3
BIN := .venv/bin
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test bench weights

run: .venv/run-ready
	$(BIN)/foldwar serve

test: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/deno lint
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2 --dist worksteal

bench: .venv/run-ready
	$(BIN)/python -m tests.benchmarks.reading

weights: .venv/train-ready
	$(BIN)/python -m samples.training --handwriting "$(HANDWRITING)" --real-ink "$(REAL_INK)"

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/test-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

.venv/train-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[train]"
	touch $@
