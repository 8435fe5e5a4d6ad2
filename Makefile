PYTHON ?= python3
FOLDER ?= my-lessons
SEED ?= 1
BIN := .venv/bin

.PHONY: diffs lab lecture test lint test-browser test-install notebooks site worksheet bench

lab: .venv/ready
	$(BIN)/beat-the-baseline "$(FOLDER)"

lecture: .venv/ready
	$(BIN)/beat-the-baseline --lecture "$(FOLDER)"

worksheet: .venv/ready
	$(BIN)/beat-the-baseline-worksheet $(SEED)

site: .venv/ready
	$(BIN)/beat-the-baseline-site site

test: .venv/ready
	$(BIN)/python -m pytest --nbval --nbval-current-env notebooks tests

test-browser: .venv/dev
	$(BIN)/python -m pytest -m browser

test-install: .venv/dev
	$(BIN)/python -m pytest -m install

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/ready
	$(BIN)/python -m lib.commands.refresh notebooks/*.ipynb

diffs:
	git config diff.notebook.textconv "$(PYTHON) -I lib/commands/as_text.py"

bench: .venv/dev
	$(BIN)/python -m tests.bench

# The lecture template is copied at install time, so a change to it needs a new install.
.venv/ready: pyproject.toml $(wildcard lib/commands/lecture-template/*)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -e ".[test,site]"
	touch $@

.venv/dev: .venv/ready
	$(BIN)/python -m pip install -e ".[dev]"
	touch $@
