"""The numbers that the live figures of lessons 10 to 13 show, against SciPy and statsmodels."""

from functools import cache
from itertools import product

import numpy as np
import statsmodels.api as sm
from scipy import stats

from helpers import datasets, plots

TRUTH = (20, 0.11)


def test_a_towns_slope(live):
    area, noise = np.linspace(800, 3000, 30), np.random.default_rng(0).normal(size=(30, 100))

    def expected(town, sigma):
        prices = 20 + 0.11 * area + sigma * noise[:, int(town)]
        return town, 1000 * np.polyfit(area, prices, 1)[0], sigma

    live.exercise(plots.slide_the_towns(area, TRUTH, noise, 30), expected)


def test_every_recipe_is_unbiased_and_least_squares_varies_least(live):
    coins = np.array(list(product([-1, 1], repeat=3))).T

    def expected(middle):
        recipe = np.linalg.solve([[1, 1, 1], [0, 1, 2], [0, 1, 0]], [0, 1, middle])
        return recipe, 0, recipe @ recipe

    live.exercise(plots.drag_the_recipe(coins, middle=1), expected)
    assert [bool(live.set(middle)["remark"]) for middle in (-0.05, 0, 1)] == [False, True, False]


def test_the_area_in_the_tails(live):
    scene = plots.drag_the_tails(houses=4, cut=1.96)
    live.exercise(scene, lambda n, cut: (n, n - 2, cut, 200 * stats.t.sf(cut, n - 2)))
    assert "critical value" in live.set(4, 4.3)["remark"]
    assert live.set(4, 4)["remark"] == ""


def test_the_band_and_what_it_catches(live):
    ames = datasets.ames()
    area, price = ames["area"], ames["price"] / 1000

    @cache
    def expected(power):
        model = sm.WLS(price, sm.add_constant(area), area ** (-2.0 * power)).fit()
        house = model.get_prediction([1, 3000], weights=3000.0 ** (-2 * power)).conf_int(obs=True)
        caught = 100 * price.between(*model.get_prediction().conf_int(obs=True).T)
        return power, house, caught[area <= 1200].mean(), caught[area > 2200].mean()

    live.exercise(plots.flare_the_band(area, price, house=3000, small=1200, large=2200), expected)
    assert [bool(live.set(power)["remark"]) for power in (1.3, 1.5, 1.6)] == [False, True, False]


def test_the_coverage_of_both_kinds_of_interval(live):
    area = np.geomspace(800, 4000, 100)
    X, noise = sm.add_constant(area), np.random.default_rng(12).normal(size=(100, 4000))

    @cache
    def coverage(level):
        power = level / 2 - 1
        Y = area[:, None] ** power * noise
        thetas, losses, *_ = np.linalg.lstsq(X, Y)
        classical = np.sqrt(losses / 98 / np.sum((area - area.mean()) ** 2))
        # HC3 is the length of the list of changes that leaving out each row would make.
        others = [np.insert(np.linalg.pinv(np.delete(X, i, 0))[1], i, 0) for i in range(100)]
        robust = np.linalg.norm(others @ Y - thetas[1], axis=0)
        caught = np.abs(thetas[1]) <= stats.t.ppf(0.975, 98) * np.array([classical, robust])
        return power, 100 * caught.mean(axis=1)

    scene = plots.slide_the_unevenness(area, truth=TRUTH)
    live.exercise(scene, lambda level, kind: coverage(level))
    np.testing.assert_allclose([coverage(level)[1] for level in (0, 1, 2)], 95, atol=1.5)
    classical, robust = coverage(6)[1]
    assert classical < 82 < 92 < robust


def test_one_houses_influence(live):
    x = np.linspace(1000, 2200, 10)
    y = 20 + 0.11 * x + np.random.default_rng(0).normal(0, 20, size=10)

    def expected(area, price):
        model = sm.OLS([*y, price], sm.add_constant([*x, area])).fit()
        influence = model.get_influence()
        slopes = 1000 * model.params[1], 1000 * np.polyfit(x, y, 1)[0]
        last = model.resid, influence.hat_matrix_diag, influence.cooks_distance[0]
        return slopes, [values[-1] for values in last]

    live.exercise(plots.drag_an_outlier(x, y, start=(3400, 200)), expected)
