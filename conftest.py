"""Stop the notebook checks from being weakened without anyone noticing."""

import os

import pytest

# With a backend such as Agg in the environment, plt.show() would display nothing.
os.environ.pop("MPLBACKEND", None)


def pytest_configure(config):
    if config.getoption("nbval_lax"):
        raise pytest.UsageError("--nbval-lax would override --nbval and compare no outputs.")


# Each module goes whole to one worker. With the slow ones first, the workers finish together.
SLOWEST_FIRST = ("test_site_in_browser", "tests/publishing/", "tests/live/", "_command", ".ipynb")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def rank(item):
        file = item.nodeid.partition("::")[0]
        return [part not in file for part in SLOWEST_FIRST]

    items.sort(key=rank)
