PYTHON ?= python3
BIN := .venv/bin
# It makes or mends .venv, and returns at once if that is up to date.
SET_UP := $(PYTHON) foldwar/install/set_up.py
FUZZ_SECONDS ?= 600
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test bench bench-refusals fuzz systems windows test-windows weights film

run:
	@$(SET_UP)
	$(BIN)/python -m foldwar serve --reuse

test:
	@$(SET_UP) dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/deno lint
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2 --dist worksteal

bench:
	@$(SET_UP)
ifdef SHEETS
	$(BIN)/python -m tests.benchmarks.misreads "$(SHEETS)"
else
	$(BIN)/python -m tests.benchmarks.reading
	$(BIN)/python -m tests.benchmarks.outline
endif

bench-refusals:
	@$(SET_UP) dev
	$(BIN)/python -m tests.benchmarks.refusals
	$(BIN)/python -m tests.benchmarks.write_lock

fuzz:
	@$(SET_UP) dev,fuzz
	$(BIN)/python -m tests.fuzz --seconds $(FUZZ_SECONDS) $(TARGETS)

systems:
	@$(SET_UP) release
	$(BIN)/python -m foldwar.install.systems

windows:
	@$(SET_UP) release
	$(BIN)/python -m foldwar.install.windows

test-windows:
	@$(SET_UP) dev,release
	$(BIN)/python -m tests.windows

weights:
	@$(SET_UP) train
	$(BIN)/python -m samples.training.outline
	$(BIN)/python -m samples.training $(addprefix --strokes ,$(STROKES)) --real-ink "$(REAL_INK)" \
		$(if $(MISREADS),--misreads "$(MISREADS)")

film:
	@$(SET_UP) dev
	$(BIN)/python -m tests.browser.film
