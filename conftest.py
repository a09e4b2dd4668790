"""Stop the notebook checks from being weakened without anyone noticing."""

import os
import pkgutil
from contextlib import suppress
from functools import cache
from importlib import import_module

import pytest

import helpers

# With a backend such as Agg in the environment, plt.show() would display nothing.
os.environ.pop("MPLBACKEND", None)
# OpenBLAS's idle threads would spin, on the cores that the other workers need.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")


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


@cache
def load_every_helper():
    scripts = {"helpers.course.startup", "helpers.course.site.conf"}  # run, and never imported
    for module in pkgutil.walk_packages(helpers.__path__, "helpers."):
        if module.name not in scripts:
            with suppress(ModuleNotFoundError):  # it needs an extra
                import_module(module.name)


def pytest_runtest_setup(item):
    # Hypothesis draws constants from whichever of our modules are loaded, and has no setting to
    # stop that. With all of them loaded, a seeded test has the same examples alone as in the suite.
    if item.get_closest_marker("hypothesis"):
        load_every_helper()
