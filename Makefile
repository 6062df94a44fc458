PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-wheel test-git lint bench screenshots

demo: .venv/.app
	$(BIN)/corefviz

test: .venv/.test
	$(BIN)/pytest --numprocesses 3 --dist loadfile

test-wheel test-git: test-%: .venv/.test
	$(BIN)/pytest -m installed -k $*

lint: .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/.bench
	$(BIN)/python -m benchmarks.peers
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.stepping
	$(BIN)/python -m benchmarks.learn_tab
	$(BIN)/python -m benchmarks.accuracy

screenshots: .venv/.test
	$(BIN)/python -m docs.screenshots

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[$*]'
	touch $@ .venv/.app

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
