# Uses the figwright on PATH. Where there is none, it installs requirements.txt into .venv.
PYTHON ?= python3
FIGWRIGHT ?= $(if $(shell command -v figwright),figwright,.venv/bin/figwright)
READY := $(filter .venv/bin/figwright,$(FIGWRIGHT))

.PHONY: site serve figure diff verify

site: $(READY)
	@$(FIGWRIGHT) build

serve: $(READY)
	@$(FIGWRIGHT) serve

figure: $(READY)
	@$(FIGWRIGHT) run $(ID)

diff: $(READY)
	@$(FIGWRIGHT) diff $(BASE)

verify: $(READY)
	@$(FIGWRIGHT) verify

.venv/bin/figwright: requirements.txt
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet -r requirements.txt
	@test -x $@ && touch $@
