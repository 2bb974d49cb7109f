BIN := $(CURDIR)/.venv/bin
UV := $(CURDIR)/.tools/bin/uv
export RASA_TELEMETRY_ENABLED := false
export TF_CPP_MIN_LOG_LEVEL := 3
export SQLALCHEMY_SILENCE_UBER_WARNING := 1

.PHONY: setup demo test lint check-wheel pins

setup: .venv/installed

$(UV):
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv==0.14.1

.venv/installed: requirements.txt pyproject.toml | $(UV)
	$(UV) venv --quiet --allow-existing --python 3.10 .venv
	$(UV) pip install --quiet --python .venv --requirements requirements.txt --editable .
	touch $@

demo: setup
	cd example_bot && PYTHONWARNINGS=ignore $(BIN)/rasa train && PYTHONWARNINGS=ignore $(BIN)/python demo.py
	@printf '\nTo talk to the bot yourself:\n  cd example_bot && ../.venv/bin/rasa shell\n'

test: setup
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check-wheel: setup
	UV=$(UV) bash .ci/check-wheel

pins: | $(UV)
	$(UV) pip compile --quiet --python-version 3.10 --all-extras --no-header --no-annotate pyproject.toml --output-file requirements.txt
