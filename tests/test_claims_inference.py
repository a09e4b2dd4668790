"""What lessons 10 to 13 say in words, checked by algebra, by simulation or against statsmodels."""

from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.formula.api import ols

from helpers import datasets

THREE = np.array([[1.0, 0], [1, 1], [1, 2]])
AMES = datasets.ames()
SEEDS = given(st.integers(0, 10**6))
QUICK = settings(derandomize=True, max_examples=10, deadline=None, database=None)


def every_toss(n):
    return np.array(list(product([-1.0, 1], repeat=n))).T


def any_design(seed):
    rng = np.random.default_rng(seed)
    return rng, sm.add_constant(rng.normal(size=(8, rng.integers(1, 5))))


def slopes_and_losses(X, Y):
    thetas, losses, *_ = np.linalg.lstsq(X, Y)
    return thetas[1], losses


# 10 · Noise and chance


@QUICK
@SEEDS
def test_over_all_coin_towns_the_covariance_and_the_loss_are_as_derived(seed):
    rng, X = any_design(seed)
    (n, p), truth = X.shape, rng.normal(size=X.shape[1])
    thetas, losses, *_ = np.linalg.lstsq(X, (X @ truth)[:, None] + 3 * every_toss(n))
    np.testing.assert_allclose(thetas.mean(axis=1), truth, atol=1e-10)
    np.testing.assert_allclose(np.cov(thetas, ddof=0), 9 * np.linalg.inv(X.T @ X), atol=1e-10)
    assert losses.mean() == pytest.approx(9 * (n - p))


def test_the_slopes_recipe_and_its_squared_length():
    x = sympy.Matrix(sympy.symbols("x:3"))
    X, centred = sympy.ones(3, 1).row_join(x), x - sympy.ones(3, 1) * sum(x) / 3
    g = ((X.T * X).inv() * X.T)[1, :]
    assert sympy.simplify(g - centred.T / centred.dot(centred)).is_zero_matrix
    assert sympy.simplify(g.dot(g) * centred.dot(centred)) == 1


@QUICK
@SEEDS
def test_an_unbiased_rival_is_our_recipe_plus_something_at_right_angles(seed):
    rng, X = any_design(seed)
    other = rng.normal(size=X.shape)
    rival, ours = np.linalg.solve(other.T @ X, other.T), np.linalg.pinv(X)
    np.testing.assert_allclose(rival @ X, np.eye(X.shape[1]), atol=1e-8)
    np.testing.assert_allclose((rival - ours) @ ours.T, 0, atol=1e-8)


def test_the_log_likelihood_differs_between_lines_only_through_the_loss():
    misses = [[1, 3, 2] - THREE @ theta for theta in ([1.5, 0.5], [0, 2])]
    good, bad = (stats.norm.logpdf(r, scale=1).sum() for r in misses)
    assert good - bad == pytest.approx((6 - 1.5) / 2)


def test_no_four_loads_beat_two_at_each_end():
    designs = np.array(list(product(range(11), repeat=4)))
    assert 4 * designs.var(axis=1).max() == 100


def test_the_median_beats_the_mean_only_for_the_heavier_tails():
    rng = np.random.default_rng(0)
    for draw, wins in ((rng.normal, False), (rng.laplace, True)):
        Y = draw(size=(25, 4000))
        assert (np.median(Y, axis=0).std() < Y.mean(axis=0).std()) == wins


# 11 · How far to trust a fit


def test_a_line_hides_a_shift_and_a_tilt_and_keeps_a_bend():
    patterns = np.array([[1, 1, 1], [-1, 0, 1], [1, -2, 1]]).T
    np.testing.assert_array_equal(patterns.T @ patterns, np.diag([3, 2, 6]))
    np.testing.assert_array_equal(patterns @ [1, 0, 1], [2, -1, 2])
    left = patterns - THREE @ np.linalg.lstsq(THREE, patterns)[0]
    np.testing.assert_allclose(left, patterns * [0, 0, 1], atol=1e-12)


def test_the_worked_examples_have_the_standard_errors_that_statsmodels_finds():
    assert sm.OLS([1, 3, 2], THREE).fit().bse[1] == pytest.approx(np.sqrt(3 / 4))
    four = sm.OLS([0, 2, 2, 4], sm.add_constant(np.arange(4))).fit()
    assert (four.params[1], four.ssr, four.tvalues[1]) == pytest.approx((6 / 5, 4 / 5, 18**0.5))
    assert 0.05 < four.pvalues[1] < 0.055


def test_four_houses_give_intervals_that_cover_and_miss_when_short():
    X = sm.add_constant(np.linspace(800, 3000, 4))
    errors, losses = slopes_and_losses(X, np.random.default_rng(1).normal(size=(4, 40_000)))
    margins = stats.t.ppf(0.975, 2) * np.sqrt(losses / 2 * np.linalg.inv(X.T @ X)[1, 1])
    missed = np.abs(errors) > margins
    assert missed.mean() == pytest.approx(0.05, abs=0.004)
    assert np.mean(margins[missed] < np.median(margins)) > 0.9


def test_the_three_points_by_shares_and_their_intervals():
    line = sm.OLS([1, 3, 2], THREE).fit()
    assert (line.centered_tss, line.ess, line.ssr) == pytest.approx((2, 1 / 2, 3 / 2))
    assert line.fvalue == pytest.approx(line.tvalues[1] ** 2) == 1 / 3
    assert line.conf_int()[1] == pytest.approx([0.5 - 11, 0.5 + 11], abs=0.01)
    assert line.get_prediction([1, 1]).conf_int(obs=True)[0] == pytest.approx([-16, 20], abs=0.05)


@QUICK
@SEEDS
def test_the_fitted_price_of_the_average_house_has_the_variance_of_a_mean(seed):
    _, X = any_design(seed)
    np.testing.assert_allclose(X.mean(axis=0) @ np.linalg.pinv(X), 1 / len(X))


def test_four_copies_halve_the_standard_errors():
    once, copies = (ols("price ~ area", rows).fit() for rows in (AMES, AMES.loc[[*AMES.index] * 4]))
    np.testing.assert_allclose(copies.params, once.params)
    np.testing.assert_allclose(copies.bse, once.bse / 2, rtol=1e-3)


# 12 · Uneven noise


@QUICK
@SEEDS
def test_uneven_noise_and_wrong_weights_leave_no_bias_and_right_weights_vary_least(seed):
    rng, X = any_design(seed)
    sigmas, guess = rng.uniform(1, 5, size=(2, 8, 1))
    Y = X.sum(axis=1, keepdims=True) + sigmas * every_toss(8)
    plain, wrong, right = (np.linalg.lstsq(X / by, Y / by)[0] for by in (1, guess, sigmas))
    np.testing.assert_allclose(np.mean([plain, wrong, right], axis=2), 1)
    np.testing.assert_allclose(plain.var(axis=1), np.linalg.pinv(X) ** 2 @ sigmas[:, 0] ** 2)
    assert np.all(right.var(axis=1) < np.minimum(plain.var(axis=1), wrong.var(axis=1)))


def test_the_lessons_robust_errors_are_hc3_and_rest_on_three_huge_cheap_houses():
    theirs = ols("price ~ area", AMES).fit()
    e = theirs.get_influence().resid_press
    ours = np.sqrt(np.linalg.pinv(theirs.model.exog) ** 2 @ e**2)
    np.testing.assert_allclose(ours, theirs.HC3_se)
    assert 2 < ours[1] / theirs.bse["area"] < 3
    terms = (np.linalg.pinv(theirs.model.exog)[1] * e) ** 2
    three = np.argsort(terms)[-3:]
    assert terms[three].sum() > terms.sum() / 2
    assert (AMES["area"][three] > 4500).all() and (e[three] < 0).all()


def test_the_robust_error_of_the_three_points():
    assert sm.OLS([1, 3, 2], THREE).fit().HC3_se[1] ** 2 == pytest.approx(9 / 4 + 9 / 4)


def test_with_even_noise_robust_errors_cost_little():
    rng, X = np.random.default_rng(2), sm.add_constant(np.arange(40.0))
    towns = [sm.OLS(rng.normal(size=40), X).fit() for _ in range(200)]
    assert np.mean([town.HC3_se[1] / town.bse[1] for town in towns]) == pytest.approx(1, abs=0.06)


def test_weights_are_fair_to_small_and_large_houses():
    w = 1 / AMES["area"] ** 3
    theirs = sm.WLS(AMES["price"], sm.add_constant(AMES["area"]), w).fit()
    caught = AMES["price"].between(*theirs.get_prediction().conf_int(obs=True).T)
    bands = np.digitize(AMES["area"], [1200, 1700, 2200], right=True)
    assert (100 * caught.groupby(bands).mean()).round().tolist() == [94, 96, 92, 95]


def test_engels_three_intervals_and_his_richest_household():
    homes = datasets.engel()
    X, food = sm.add_constant(homes["income"]), homes["food"]
    plain, weighted = sm.OLS(food, X), sm.WLS(food, X, 1 / homes["income"] ** 2)
    fits = plain.fit(), *(model.fit(cov_type="HC3", use_t=True) for model in (plain, weighted))
    ends = [np.round(100 * each.conf_int().loc["income"]).tolist() for each in fits]
    assert ends == [[46, 51], [35, 62], [54, 61]]
    cook, richest = fits[0].get_influence().cooks_distance[0], homes["income"].idxmax()
    assert cook[richest] > 9 > 1 > np.delete(cook, richest).max()
    without = sm.OLS(food.drop(richest), X.drop(richest)).fit()
    assert 0.54 < without.params["income"] < 0.61


# 13 · Outliers and confounders


@QUICK
@SEEDS
def test_leaving_a_row_out_moves_the_fitted_values_by_h_times_e_squared(seed):
    rng, X = any_design(seed)
    y = rng.normal(size=8)
    full, without = sm.OLS(y, X).fit(), sm.OLS(y[1:], X[1:]).fit()
    d, e = full.predict(X) - without.predict(X), y[0] - without.predict(X)[0]
    influence = full.get_influence()
    assert d @ d == pytest.approx(e * d[0]) == influence.hat_matrix_diag[0] * e**2
    assert d @ d / (X.shape[1] * full.scale) == pytest.approx(influence.cooks_distance[0][0])


def test_the_ringed_house_starts_by_wrecking_the_slope_without_the_largest_residual():
    rng, x = np.random.default_rng(13), np.linspace(1000, 2200, 10)
    rng.normal(size=2930)  # the lesson draws its Q-Q sample first
    y = 20 + 0.11 * x + rng.normal(0, 20, size=10)
    model = sm.OLS([*y, 200], sm.add_constant([*x, 3400])).fit()
    assert model.params[1] < np.polyfit(x, y, 1)[0] / 2
    assert np.argmax(np.abs(model.resid)) != 10


def test_cooks_distances_of_the_three_points():
    cook = sm.OLS([1, 3, 2], THREE).fit().get_influence().cooks_distance[0]
    np.testing.assert_allclose(cook, [5 / 2, 1 / 4, 5 / 2])


def test_the_lone_point_of_set_d_has_no_residual_whatever_its_height():
    points = datasets.anscombe().query("set == 'D'")
    lone = points["x"].idxmax()
    points.loc[lone, "y"] = -100
    assert ols("y ~ x", points).fit().resid[lone] == pytest.approx(0, abs=1e-9)


def test_ames_has_misses_beyond_eight_standard_deviations_and_a_bell_none_beyond_four():
    r = ols("price ~ area", AMES).fit().resid
    assert np.max(np.abs(r)) / r.std() > 8
    assert stats.norm.isf(0.5 / len(r)) < 4


def test_dropping_the_worst_tenth_makes_intervals_too_narrow_and_slopes_stray_more():
    rng, X = np.random.default_rng(3), sm.add_constant(np.linspace(0, 1, 50))
    towns = []
    for y in rng.normal(size=(400, 50)):
        whole = sm.OLS(y, X).fit()
        kept = np.argsort(np.abs(whole.resid))[:45]
        tidied = sm.OLS(y[kept], X[kept]).fit()
        towns.append([whole.params[1], tidied.params[1], tidied.pvalues[1] > 0.05])
    whole, tidied, caught = np.transpose(towns)
    assert 1.05 < tidied.std() / whole.std() < 1.2
    assert caught.mean() < 0.87


@QUICK
@SEEDS
def test_the_short_slope_is_the_long_one_plus_the_missing_columns_share(seed):
    x, z, y = np.random.default_rng(seed).normal(size=(3, 10))
    _, theta_x, theta_z = sm.OLS(y, sm.add_constant(np.column_stack([x, z]))).fit().params
    assert np.polyfit(x, y, 1)[0] == pytest.approx(theta_x + theta_z * np.polyfit(x, z, 1)[0])


def test_air_conditioning_has_three_separate_intervals_and_goes_with_size_and_age():
    formulas = [f"price ~ central_air{rest}" for rest in ("", "+ area", "+ area + year_built")]
    ends = np.array([ols(f, AMES).fit(cov_type="HC3").conf_int().iloc[1] for f in formulas])
    assert np.round(ends.mean(axis=1) / 1000).tolist() == [85, 58, 14]
    assert np.all(ends[:-1, 0] > ends[1:, 1])
    gap = AMES.groupby("central_air")[["area", "year_built"]].mean().diff().loc["yes"]
    assert gap["area"] > 200
    assert gap["year_built"] > 40
