PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: play test lint fairness soak bench test-vm bench-vm pictures

play: $(READY)
	@$(BIN)/slapbox

test: $(READY)
	$(BIN)/pytest -q

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict

fairness: $(READY)
	$(BIN)/python -m bench.fairness

soak: $(READY)
	$(BIN)/python -m bench.soak

bench: $(READY)
	$(BIN)/python -m bench

test-vm: $(READY)
	$(BIN)/python -m tests.vm.host test

bench-vm: $(READY)
	$(BIN)/python -m tests.vm.host bench

pictures: $(READY)
	$(BIN)/python -m hw.draw
	$(BIN)/python -m tests.pictures

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
