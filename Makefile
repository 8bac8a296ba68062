VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin

.PHONY: demo test lint docs install notice

demo: notice install
	@$(BIN)/python examples/demo.py

test: install
	@$(BIN)/python -m compileall -q engine
	$(BIN)/pytest -q --numprocesses 3

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: install
	$(BIN)/python docs/generate.py
	for kind in scenario ruleset cases; do $(BIN)/vouchsum scenario schema $$kind > schemas/$$kind.schema.json; done

install: .venv/installed

notice:
	@echo "The first run installs Python packages into .venv (about 1 GB) and downloads a model"
	@echo "from huggingface.co (574 MB) into your cache directory. No conversation leaves this machine."

.venv/installed: pyproject.toml
	@$(PYTHON) -c '' || { echo "vouchsum needs Python $(VERSION). Install it, or name it: make PYTHON=/path/to/python"; exit 1; }
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing into .venv ..."
	@$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
