"""Stop the notebook checks from being weakened without anyone noticing."""

import os

import pytest

# With a backend such as Agg in the environment, plt.show() would display nothing.
os.environ.pop("MPLBACKEND", None)


def pytest_configure(config):
    if config.getoption("nbval_lax"):
        raise pytest.UsageError("--nbval-lax would override --nbval and compare no outputs.")
