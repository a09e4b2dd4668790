import pytest

from helpers import datasets, fit


@pytest.fixture
def houses():
    return datasets.five_houses()


@pytest.fixture
def features(houses):
    return houses[["area", "bedrooms"]]


@pytest.fixture
def model(features, houses):
    return fit(features, houses["price"])


@pytest.fixture(scope="module")
def ames():
    return datasets.ames()
