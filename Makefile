PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
TOOLS := $(abspath $(VENV))/tools
OLDEST := $(VENV)/oldest

.PHONY: demo test minimums integrations format schemas model fixtures

demo: $(VENV)/.installed
	$(BIN)/remit check examples/returns-desk/runs --contract examples/returns-desk/remit.yaml || test $$? -eq 1
	$(BIN)/remit check --runs examples/action-logs/runs --labels examples/action-logs/labels.json

test: $(VENV)/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -q -n auto

# Tries the oldest versions that pyproject.toml allows. EXTRAS=all adds those of the extras. It needs Python 3.11.
minimums:
	$(PYTHON) -m venv --clear $(OLDEST)
	$(OLDEST)/bin/python scripts/minimums.py $(EXTRAS) > $(OLDEST)/requirements.txt
	$(OLDEST)/bin/python -m pip install --disable-pip-version-check --quiet --no-compile --only-binary :all: \
		--requirement $(OLDEST)/requirements.txt --editable . pytest
	$(OLDEST)/bin/pytest -q --noconftest -W default tests/minimums/with_oldest_versions.py

# Tries Remit with the real tools that it plugs into, and installs it as a user would.
# It needs Node.js 22.22 or later, actionlint and ShellCheck.
integrations: $(TOOLS)/.installed
	PATH="$(TOOLS)/bin:$(TOOLS)/node_modules/.bin:$$PATH" \
		pytest -q -W default -o 'python_files=with_*.py' tests/integrations

format: $(VENV)/.dev-installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

schemas: $(VENV)/.installed
	$(BIN)/python scripts/schemas

# Trains the model that reads prose. docs/checks.md says which logs to give it.
model: $(VENV)/.dev-installed
	$(BIN)/python training $(LOGS)

# Has the real SDKs and coding agents write tests/logs/sdk and tests/logs/harnesses again.
# It needs Node.js, Python 3.12 and ripgrep too.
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

$(TOOLS)/.installed: pyproject.toml
	$(PYTHON) -m venv $(TOOLS)
	$(TOOLS)/bin/python -m pip install --quiet "pip>=25.1"
	$(TOOLS)/bin/python -m pip install --quiet --editable . --group recipes
	npm install --prefix $(TOOLS) --no-package-lock --no-audit --no-fund --no-update-notifier --ignore-scripts \
		@anthropic-ai/claude-agent-sdk@0.3.358 @google/gemini-cli@0.72.0 @openai/codex@0.177.4 \
		promptfoo@0.126.0 typescript@7.1.2 @types/node@20
	touch $@
