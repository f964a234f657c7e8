# Each target builds the virtual environment that it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: verify tables test test-thorough lint coverage docs report pdf bench clean

# Regenerates tables/ only if it is stale, since pixels differ between matplotlib versions.
verify: $(VENV)/.core
	$(BIN)/exactrecall verify
	$(BIN)/exactrecall tables --check || $(BIN)/exactrecall tables

tables: $(VENV)/.core
	$(BIN)/exactrecall tables

test: $(VENV)/.test
	$(BIN)/pytest -n auto --dist loadgroup $(FLAGS)

# Includes the tests marked slow. FLAGS="-m slow" runs only those.
test-thorough: $(VENV)/.test
	$(BIN)/pytest -n auto --dist loadgroup --thorough $(FLAGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

coverage: $(VENV)/.test
	$(BIN)/python -m coverage erase
	$(BIN)/python -m coverage run -m pytest -n auto --dist loadgroup --thorough \
	  -p worker_coverage $(FLAGS)
	$(BIN)/python -m coverage combine --quiet
	$(BIN)/python -m coverage report
	$(BIN)/python -m coverage html

# Needs Node.js, which typesets the formulas.
docs: $(VENV)/.docs build/katex
	$(BIN)/python -m sphinx --fresh-env --fail-on-warning --quiet docs build/docs

build/katex:
	npm install --silent --ignore-scripts --prefix $@ katex@0.19

# Needs Lean on PATH, since the pages say which theorems it checked.
report: $(VENV)/.core
	$(BIN)/exactrecall report danforth1991 --lean --out docs/danforth1991 $(FLAGS)
	$(BIN)/exactrecall report cns187 --out docs/cns187 $(FLAGS)

# Twice, for the table of contents and the widths of long tables.
pdf:
	mkdir -p build
	cd docs/danforth1991 && for pass in 1 2; do \
	  pdflatex -interaction=batchmode -halt-on-error -output-directory=../../build danforth1991.tex \
	  || exit; done

bench: $(VENV)/.bench
	$(BIN)/python tests/benchmarks/run.py --published

clean:
	rm -rf $(VENV) build docs/generated

EXTRAS.test := [all,test]
EXTRAS.lint := [all,test,lint]
EXTRAS.docs := [docs]
EXTRAS.bench := [all,bench]

$(VENV)/.core $(VENV)/.test $(VENV)/.lint $(VENV)/.docs $(VENV)/.bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".$(EXTRAS$(@F))"
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
