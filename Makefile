# Each target sets up what it needs in .venv. Options go in ARGS: make run ARGS="semdis.db --port 8600"
PYTHON ?= python3
BIN := .venv/bin
# The versions that were tested. Other ways of installing accept later ones.
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run test bench models

run: .venv/.run
	$(BIN)/lexgold serve $(ARGS)

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

# For the baseline that reads the sentence. It is large, and nothing else needs it.
models: | $(BIN)/pip
	$(INSTALL) ".[models]"

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "lexgold needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	$(BIN)/python -m compileall -q annot db exports
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[dev]"
	$(BIN)/python -m compileall -q annot db exports
	@touch $@ .venv/.run
