PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
INSTALLED := .venv/.installed
PYTEST := pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup
CLAIMS := harness/claims/pipeline
REFERENCE := harness/maintenance/reference_runs/pipeline
PARTS ?= classic mujoco mpe offline atari claims

export PATH := $(BIN):$(PATH)
export DVC_NO_ANALYTICS := 1

.PHONY: install bench claims reference speed lint test test-full

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

bench: install
	$(BIN)/dvc repro
	@cat results/pipeline/report.txt

# These stages always run, so their lock files say nothing.
claims: install
	$(BIN)/dvc repro $(CLAIMS)/dvc.yaml
	rm $(CLAIMS)/dvc.lock
	$(BIN)/python -m harness.maintenance.algorithm_tables

# Training comes first: the later stages change tracked files, which a run's provenance would record.
reference: install
	for part in $(filter-out claims,$(PARTS)); do $(BIN)/dvc repro $(REFERENCE)/dvc.yaml:train@$$part || exit; done
	$(BIN)/dvc repro $(REFERENCE)/dvc.yaml:publish
	rm $(REFERENCE)/dvc.lock
	$(if $(filter claims,$(PARTS)),$(MAKE) claims)

speed: install
	$(BIN)/python -m harness.speed.training $(SPEED_FLAGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(BIN)/$(PYTEST) -m 'not slow'

test-full: lint
	$(BIN)/$(PYTEST)
