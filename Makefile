PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint installs

demo: .venv/.run
	$(BIN)/modbot demo

test: .venv/.test
	$(BIN)/pytest -q -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The wheel, and the last commit by its git URL, each play the demo outside the checkout.
installs:
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; cd "$$scratch"; \
	$(PYTHON) -m venv env; env/bin/pip wheel -q --no-deps "$(CURDIR)"; \
	for source in ./modbot-*.whl "git+file://$(CURDIR)"; do \
	  env/bin/pip install -q "$$source"; env/bin/modbot demo --json; env/bin/pip uninstall -qy modbot; \
	done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@
