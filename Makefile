PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: site serve figure diff verify test lint bench docs lock

site: $(READY)
	@$(BIN)/figwright build

serve: $(READY)
	@$(BIN)/figwright serve

figure: $(READY)
	@$(BIN)/figwright run $(ID)

diff: $(READY)
	@$(BIN)/figwright diff $(BASE)

verify: $(READY)
	@$(BIN)/figwright verify $(ID)

test: $(READY)
	$(BIN)/pytest -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m benchmarks $(ONLY)

docs: $(READY)
	$(BIN)/figwright kinds --markdown > docs/kinds.md

# Needs uv. It takes the latest release of each library.
lock:
	uv pip compile pyproject.toml --all-extras --universal --upgrade \
		--no-header --no-annotate --quiet -o requirements.lock

# Bytecode that is checked by hash cannot go stale, whatever the timestamps say.
$(READY): requirements.lock pyproject.toml
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --no-deps -r requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	$(BIN)/python -m compileall -q -f --invalidation-mode checked-hash src
	@touch $@
