ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
EXE := .exe
else
PYTHON ?= python3
BIN := .venv/bin
endif
UV := $(BIN)/python .ci/uv.py
export UV_COMPILE_BYTECODE ?= 1
BENCHMARKS := peers scaling aligning commands comparing agreeing adjudicating across_documents opening novel stepping class_page learn_tab label_tab review_tab entities_tab suggestions real_sets ablation heads review review_schemes review_intervals editing label_start label_accuracy

.PHONY: demo test test-slow test-wheel test-git lint types kernel check-kernel bench screenshots site

demo: .venv/.app
	$(BIN)/corefviz

site: .venv/.app
	mkdir -p site
	$(BIN)/corefviz export --view class -o site/index.html

# In their own order: sorted by their number of tests, the long browser files would come last.
test: .venv/.test
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

test-slow: .venv/.test
	$(BIN)/pytest --numprocesses 3 --dist loadfile -m slow

test-wheel test-git: test-%: .venv/.test
	$(BIN)/pytest tests/browser/test_installed.py -m installed -k $*

lint: .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

types: .venv/.test
	$(BIN)/python -m tests.web.message_types

kernel:
	$(PYTHON) kernel/build.py

check-kernel:
	$(PYTHON) kernel/build.py --check

bench: .venv/.bench
	set -e; for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name; done

screenshots: .venv/.test
	$(BIN)/python -m docs.screenshots

$(BIN)/uv$(EXE):
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.app: pyproject.toml | $(BIN)/uv$(EXE)
	$(UV) pip install --editable .
	touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/uv$(EXE)
	$(UV) pip install --editable '.[$*]'
	touch $@ .venv/.app

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
