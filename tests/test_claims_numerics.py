"""What lessons 14 to 18 say in words, or show only in outputs that vary with the processor."""

import ast
from functools import cache, partial, reduce
from types import SimpleNamespace

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import lu, solve_triangular
from scipy.sparse.linalg import lsqr
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.outliers_influence import variance_inflation_factor

from helpers import datasets, solvers
from helpers.course import notebooks

POINTS, HEIGHTS = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 2])
YEARS = np.vander(np.arange(2015.0, 2025), 3, increasing=True)
PARABOLA = np.array([4080500.0, -4040, 1])
any_seed = given(st.integers(0, 10**6))
briefly = settings(derandomize=True, max_examples=15, deadline=None, database=None)


@cache
def lesson(number):
    """The lesson's own functions and data, from above its exercises. Nothing is drawn or shown."""
    (path,) = (p for p in notebooks.lesson_paths() if p.name.startswith(str(number)))
    names = {}
    for cell in notebooks.read(path).cells:
        if cell.source.startswith("## Exercises"):
            break
        if cell.cell_type == "code":
            body = [step for step in ast.parse(cell.source).body if not isinstance(step, ast.Expr)]
            exec(compile(ast.Module(body, []), path.name, "exec"), names)
    return SimpleNamespace(**names)


def problem(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(9, rng.integers(2, 6))), rng.normal(size=9)


def exact_fit(X, y):
    A, b = (sympy.Matrix(part).applyfunc(sympy.Rational) for part in (X, y))
    return np.array((A.T @ A).LUsolve(A.T @ b), dtype=float).ravel()


# 14 · Matrices as maps


def test_the_svd_by_hand_is_exact():
    V = sympy.Matrix([[1, -2], [2, 1]]) / sympy.sqrt(5)
    U = sympy.Matrix([[2, -1], [1, 2]]) / sympy.sqrt(5)
    assert sympy.Matrix([[2, 3], [0, 2]]) == U @ sympy.diag(4, 1) @ V.T
    assert U.T @ U == V.T @ V == sympy.eye(2)


@briefly
@any_seed
def test_a_search_finds_the_right_angle_that_survives(seed):
    X = problem(seed)[0][:, :2]
    angles = np.linspace(0, np.pi, 20_000, endpoint=False)
    images = X @ [np.cos(angles), np.sin(angles)]
    stretches = np.linalg.norm(images, axis=0)
    longest, shortest = stretches.argmax(), stretches.argmin()
    assert abs(longest - shortest) == pytest.approx(10_000, abs=1)
    assert abs(images[:, longest] @ images[:, shortest]) < 1e-3 * stretches.max() ** 2
    assert stretches[[shortest, longest]] ** 2 == pytest.approx(np.linalg.eigvalsh(X.T @ X))


def test_a_small_determinant_is_not_a_thin_ellipse():
    needle = np.array([[100, 99], [101, 100]])
    assert sympy.Matrix(needle).det() == 1
    assert pytest.approx([200, 1 / 200], rel=1e-4) == np.linalg.svd(needle).S


# 15 · Losing digits


def test_the_parabola_keeps_about_four_digits_and_refinement_adds_as_many():
    y, digits = YEARS @ PARABOLA, lesson(15).digits
    assert list(exact_fit(YEARS, y)) == list(PARABOLA)
    theta = solvers.solve(YEARS, y)
    assert 2.5 < digits(theta, PARABOLA) < 6
    assert digits(theta + solvers.solve(YEARS, y - YEARS @ theta), PARABOLA) > 6.5


def test_the_rule_predicts_the_digits_counted():
    ran = lesson(15)
    kappa, counted = np.median(ran.trials, axis=1).T
    assert counted == pytest.approx(16 - 2 * np.log10(kappa), abs=1.5)


def test_a_change_of_units_hardly_changes_the_digits():
    area, bedrooms, price = datasets.five_houses().to_numpy(dtype=float).T
    designs = [np.column_stack([np.ones(5), area / unit, bedrooms]) for unit in (1, 1000)]
    kept = [lesson(15).digits(solvers.solve(X, price), exact_fit(X, price)) for X in designs]
    assert min(kept) > 11 > 16 - 2 * np.log10(np.linalg.cond(designs[0]))


def test_centring_wins_back_digits_on_longley():
    ran = lesson(15)
    raw, cured = (ran.digits(found, ran.longley.coefficients) for found in (ran.raw, ran.cured))
    assert 5.5 < raw < 9 < 10.5 < cured


# 16 · QR


@briefly
@any_seed
def test_shadows_and_mirrors_find_the_exact_fit(seed):
    X, y = (np.round(10 * part) for part in problem(seed))
    expected = exact_fit(X, y)
    assert lesson(16).by_shadows(X, y) == pytest.approx(expected)
    assert lesson(16).by_mirrors(X, y) == pytest.approx(expected)


def test_each_tenfold_narrowing_costs_qr_one_digit_and_the_normal_equations_two():
    ran = lesson(16)
    for name, rate, at_a_millionth in ("QR", 1, 10), ("normal equations", 2, 3.5):
        assert np.polyfit(np.log10(ran.gaps), ran.kept[name], 1)[0] == pytest.approx(rate, abs=0.2)
        assert ran.kept[name][1] == pytest.approx(at_a_millionth, abs=1)
    assert ran.score(solvers.solve, 1e-6) < 5.5


@pytest.mark.parametrize("library", [False, True])
def test_only_a_q_that_leans_spoils_the_shortcut(library):
    ran = lesson(16)
    qr = np.linalg.qr if library else ran.gram_schmidt
    Q = qr(ran.twins)[0]
    lean, kept = np.abs(Q.T @ Q - np.eye(3)).max(), ran.score(partial(ran.shortcut, qr=qr), 1e-6)
    assert (lean < 1e-14 and kept > 9) if library else (1e-12 < lean < 1e-8 and kept < 5.5)


def test_the_mirrors_turn_the_identity_into_a_q_that_does_not_lean():
    ran = lesson(16)
    rows = reduce(ran.reflect, range(3), np.column_stack([ran.twins, np.eye(30)]))
    Q = rows[:3, 3:].T
    assert np.abs(Q.T @ Q - np.eye(3)).max() < 1e-14
    assert Q @ rows[:3, :3] == pytest.approx(ran.twins)


def test_the_lean_accounts_for_the_shortcuts_error():
    ran = lesson(16)
    _, R = ran.gram_schmidt(ran.twins)
    error = abs(ran.shortcut(ran.twins, ran.twins @ [1, 2, 3])[2] - 3)
    assert ran.lean * ran.along / R[2, 2] == pytest.approx(error, rel=0.5)


def test_it_is_norris_intercept_that_falls_short():
    nist = datasets.nist("Norris")
    assert abs(nist.coefficients[0]) < nist.y.mean() / 1000
    assert lesson(16).digits(solvers.qr(nist.X, nist.y)[1], nist.coefficients[1]) > 14


def test_the_mirror_worked_by_hand():
    assert lesson(16).reflect(np.array([[3.0, 5], [4, 0]]), 0) == pytest.approx(
        np.array([[-5, -3], [0, -4]])
    )


def test_eliminating_in_a_tall_matrix_joins_two_of_the_points():
    upper = lu(np.column_stack([POINTS, HEIGHTS]))[2]
    misses = HEIGHTS - POINTS @ solve_triangular(upper[:2, :2], upper[:2, 2])
    assert np.sum(np.abs(misses) < 1e-12) == 2


def test_what_the_table_of_digits_shows():
    table = {name.split()[0]: np.array(row) for name, row in lesson(16).scores.items()}
    assert table["Filip"][0] < 1 < 6.5 < table["Filip"][2:].min()
    assert table["Norris"].min() > 10
    assert table["Longley"][2:].min() > table["Longley"][0] + 2
    assert all(min(row[2:4]) > row[4] - 1.5 for row in table.values())
    assert all(table[name][1] < table[name][2] - 1 for name in ("Longley", "Filip"))


def test_residuals_can_cost_qr_its_lead():
    ran = lesson(16)
    exact, noisy = (
        [ran.on_nist(f, datasets.nist(name)) for f in (solvers.solve, ran.by_mirrors)]
        for name in ("Wampler1", "Wampler5")  # these share one X
    )
    assert exact[1] > exact[0] + 1.5
    assert noisy[1] < min(exact[1] - 1, noisy[0] + 1.5)


def test_lstsq_takes_raw_seconds_for_the_ones():
    X = np.column_stack([np.ones(10), 1.7e9 + 60 * np.arange(10)])
    theta, _, rank, _ = np.linalg.lstsq(X, 300 + np.arange(10))
    assert rank == 1
    assert np.ptp(X @ theta) < 1e-3


# 17 · No unique answer


def test_the_shortest_answer_is_the_exact_pseudoinverse():
    ran = lesson(17)
    exact = sympy.Matrix(ran.X.astype(int)).pinv() @ sympy.Matrix(ran.y.astype(int))
    assert ran.shortest == pytest.approx(np.array(exact, dtype=float).ravel())


def test_only_scaled_columns_give_scikit_learn_the_exact_bedroom():
    ames = datasets.ames()
    raw, price = ames[["area", "bedrooms"]].assign(squared=ames["area"] ** 2), ames["price"]
    X = np.column_stack([np.ones(2930, int), raw]).astype(object)
    exact = float(sympy.Matrix(X.T @ X).LUsolve(sympy.Matrix(X.T @ price.to_numpy(object)))[2])
    scaled = LinearRegression().fit(raw / raw.std(), price).coef_ / raw.std()
    assert scaled["bedrooms"] == pytest.approx(exact) == pytest.approx(-31_000, abs=500)
    assert abs(LinearRegression().fit(raw, price).coef_[1]) < 0.5
    assert np.linalg.cond(raw - raw.mean()) > 1e6


def test_the_variance_inflation_factors_match_statsmodels():
    ran = lesson(17)
    for X in ran.twins, ran.centred:
        expected = variance_inflation_factor(np.column_stack([X, np.ones(len(X))]), 1)
        assert ran.vif(X, 1) == pytest.approx(expected)
    assert ran.vif(np.column_stack([ran.a, ran.b]), 0) == pytest.approx(25 / 9)
    assert np.mean(ran.F[ran.sold, 1] == ran.F[ran.sold, 2]) > 0.5


@briefly
@any_seed
def test_ridge_keeps_a_fraction_of_each_coordinate(seed):
    X, y = problem(seed)
    _, s, Vt = np.linalg.svd(X, full_matrices=False)
    ridged = Ridge(alpha=3, fit_intercept=False).fit(X, y).coef_
    assert Vt @ ridged == pytest.approx(s**2 / (s**2 + 3) * (Vt @ solvers.solve(X, y)))


def test_cross_validation_matches_a_pipeline_that_cannot_see_the_held_out_rows():
    ran, rows = lesson(17), np.arange(0, 2500, 100)
    pipeline = make_pipeline(StandardScaler(), Ridge(alpha=10))
    predicted = cross_val_predict(pipeline, ran.F[rows], ran.price[rows], cv=KFold(5))
    assert ran.validated(10, rows) == pytest.approx(ran.rmse(ran.price[rows] - predicted))


def ridge_against_plain(rows, seed):
    """Ridge's error on the other houses: over the plain fit's, and over its own forecast."""
    ran = lesson(17)
    sold, test = np.split(np.random.default_rng(seed).permutation(2930), [rows])
    forecast, penalty = min((ran.validated(k, sold), k) for k in 10**ran.powers)
    plain, ridged = (ran.rmse(ran.misses(k, sold, test)) for k in (0, penalty))
    return ridged / plain, ridged / forecast


def test_ridge_usually_wins_with_few_rows_and_gains_little_with_plenty():
    few = np.array([ridge_against_plain(25, seed) for seed in range(40)])
    assert np.mean(few[:, 0] < 1) > 0.7
    assert np.median(few[:, 1]) > 1.1
    assert ridge_against_plain(1000, 0)[0] == pytest.approx(1, rel=0.03)


# 18 · Big data


@briefly
@any_seed
def test_any_split_into_chunks_gives_the_same_fit(seed):
    X, y = problem(seed)
    cuts = [1, 2 + seed % 7]
    chunks = zip(np.split(X, cuts), np.split(y, cuts), strict=True)
    assert lesson(18).fit_in_pieces(chunks) == pytest.approx(np.linalg.lstsq(X, y)[0])


@briefly
@any_seed
def test_descent_arrives_only_below_the_limit(seed):
    X, y = problem(seed)
    limit, best = 1 / np.linalg.eigvalsh(X.T @ X)[-1], np.linalg.lstsq(X, y)[0]
    below, above = (lesson(18).descend(X, y, share * limit, 2000)[-1] for share in (0.98, 1.02))
    assert below == pytest.approx(best, abs=1e-3)
    assert np.abs(above).max() > 1e6


def test_descent_from_zero_finds_the_shortest_answer():
    assert lesson(18).descend(np.ones((3, 2)), HEIGHTS, 0.05, 50)[-1] == pytest.approx([1, 1])


def test_the_passes_of_conjugate_gradients_grow_as_kappa():
    passes = [
        lsqr(np.diag(np.linspace(1, kappa**2, 400) ** 0.5), np.ones(400), atol=1e-9, btol=1e-9)[2]
        for kappa in (2, 8)
    ]
    assert 3 < passes[1] / passes[0] < 6
