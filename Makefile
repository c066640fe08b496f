PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-cluster

run: .venv/installed
	$(BIN)/snakemake --cores all

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint
	$(BIN)/pytest

# Starts a real SLURM on this machine, so it needs root and writes /etc/slurm/slurm.conf.
test-cluster: .venv/installed-dev
	$(BIN)/pytest tests/cluster/test_slurm.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/installed
