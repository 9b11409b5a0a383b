PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet

.PHONY: demo test format fixtures

demo: $(VENV)/.installed
	$(BIN)/remit check examples/returns-desk/runs --contract examples/returns-desk/remit.yaml || test $$? -eq 1
	$(BIN)/remit check --runs examples/action-logs/runs --labels examples/action-logs/labels.json

test: $(VENV)/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -q -n auto

format: $(VENV)/.dev-installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# Has the real SDKs write tests/logs/sdk again. It needs Node.js too.
fixtures:
	$(PYTHON) -m venv $(VENV)/fixtures
	$(VENV)/fixtures/bin/python -m pip install --quiet "pip>=25.1"
	$(VENV)/fixtures/bin/python -m pip install --quiet --group fixtures
	$(VENV)/fixtures/bin/python scripts/fixtures

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP) install --editable .
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/.dev-installed: $(VENV)/.installed
	$(PIP) install "pip>=25.1"
	$(PIP) install --editable ".[all]" --group dev
	touch $@
