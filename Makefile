PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-all lint bench figures

run: .venv/for-running
	$(BIN)/textcls

test: .venv/for-developing
	$(BIN)/pytest -n 3 --dist worksteal -m "not slow"

test-all: .venv/for-developing
	$(BIN)/pytest -n 3 --dist worksteal

lint: .venv/for-developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.2.4 lint --error-on-warnings textcls/ui/browser

bench: .venv/for-developing
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.waits
	$(BIN)/python -m benchmarks.wide
	$(BIN)/python -m benchmarks.studies
	$(BIN)/python -m benchmarks.encoding $(PEER_PYTHON)
	$(BIN)/python -m benchmarks.responsiveness
	$(BIN)/python -m benchmarks.load

figures: .venv/for-developing
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.few_labels
	$(BIN)/python -m benchmarks.several_labels
	$(BIN)/python -m benchmarks.several_labels --encoder default
	$(BIN)/python -m benchmarks.confidence
	$(BIN)/python -m benchmarks.shares
	$(BIN)/python -m benchmarks.topics
	$(BIN)/python -m benchmarks.labelling

.venv/for-running: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q textcls
	touch $@

.venv/for-developing: .venv/for-running
	$(BIN)/pip install --quiet --editable '.[dev,dask]'
	touch $@
