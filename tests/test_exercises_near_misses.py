"""Answers that are nearly right must fail, and right ones by another route must pass."""

import pytest
from answering import marked

SVD = (
    "X, y: U, s, Vt = la.svd(X, full_matrices=False); k = {}; return Vt[k].T @ (y @ U[:, k] / s[k])"
)
ROWS = "X, y: keep = ~({}); return la.solve(X[keep].T @ X[keep], y[keep] @ X[keep])"
POWER = "X: v = X[0] ** 0; for _ in range({}): v = X @ v @ X; return la.norm(X @ v) / la.norm(v)"
CENTRED = (
    "F, y: m = F.mean(0); a = solvers.solve(ones(F - m), {}); return [a[0] - m @ a[1:], *a[1:]]"
)

NEAR_MISSES = [
    ("average", "v: return abs(v).mean()"),
    ("per-square-foot", "a, p: return np.round(1000 * p / a, 2)"),
    ("sum-of-squares", "v: return v @ abs(v)"),
    ("column-dots", "A, v: return np.array([A[:, 0] @ v, A[:, 1] @ v])"),
    ("cleaning-times", "R, m: return R[:, 0] * m[0] + R[:, 1] * m[1]"),
    ("line-residuals", "x, y, a, b: return abs(y - a - b * x)"),
    ("rmse", "x, y, a, b: return np.std(y - a - b * x)"),
    ("search-slopes", "x, y, s: return round(np.polyfit(x, y, 1)[0], 2)"),
    ("search-slopes", "x, y, s: return s[np.searchsorted(s, np.polyfit(x, y, 1)[0] - 0.005)]"),
    ("line-loss", "x, y, a, b: return len(x) * np.var(y - a - b * x)"),
    ("ones-column", "F: return ones(F[:, 0])"),
    ("matrix-loss", "X, y, t: return np.sum((y - t[0] - t[1] * X[:, 1]) ** 2)"),
    ("polynomial-columns", "x, d: return ones(x, x**2)"),
    ("mean-squared-error", "T, t: return np.mean((T[:, 1] - ones(T[:, :-1]) @ t) ** 2)"),
    ("gradient", "X, y, t: r = y - X @ t; return -2 * r.sum(), -2 * X[:, 1] @ r"),
    ("normal-equations", "X, y: return X.T @ X / len(y), X.T @ y / len(y)"),
    ("origin-slope", "x, y: return y.sum() / x.sum()"),
    ("best-line", "x, y: b = np.cov(x, y)[0, 1] / x.var(); return y.mean() - b * x.mean(), b"),
    ("project", "x, y: return x * abs(x @ y) / (x @ x)"),
    *[("is-solution", f"X, y, t: return abs(X[:, {j}] @ (y - X @ t)) < 1e-6") for j in (0, 1, -1)],
    ("is-solution", "X, y, t: return all(abs((y - X @ t) @ X[:, :2]) < 1e-6)"),
    ("is-solution", "X, y, t: return abs((y - X @ t) @ (X @ t)) < 1e-6"),
    ("is-solution", "X, y, t: return abs(sum(X.T @ (y - X @ t))) < 1e-6"),
    ("is-solution", "X, y, t: return max(X.T @ (y - X @ t)) < 1e-6"),
    ("is-solution", "X, y, t: return all(abs(X.T @ (y - X @ t)) < 1)"),
    ("is-solution", "X, y, t: return np.allclose(t, solvers.solve(X, y))"),
    ("leverages", "X: d = X[:, 1] - X[:, 1].mean(); return 1 / len(X) + d**2 / (d @ d)"),
    ("r-squared", "y, f: return np.corrcoef(y, f)[0, 1] ** 2"),
    ("r-squared", "y, f: return 1 - np.var(y - f) / np.var(y)"),
    ("r-squared", "y, f: return np.var(f) / np.var(y)"),
    ("fit-by-inverse", "F, y: return la.lstsq(ones(F), y)[0]"),
    ("hat-matrix", "X: return X[:, :2] @ la.pinv(X[:, :2])"),
    *[("has-inverse", f"X: return abs(la.det(X.T @ X)) > {least}") for least in (0, 1e-20, 1e-6)],
    ("has-inverse", "X: return len(X) > X.shape[1] == la.matrix_rank(X)"),
    ("has-inverse", "X: return la.matrix_rank(X) == min(X.shape)"),
    ("inverse-formula", "X, y: p = X.shape[1]; return la.inv(X[:p]) @ y[:p]"),
    ("fit-by-solve", "F, y: return la.inv(ones(F).T @ ones(F)) @ ones(F).T @ y"),
    ("forward-substitution", "L, b: return la.solve(L, b)"),
    ("fit-many", "X, Y: return la.lstsq(X, Y[:, :3])[0]"),
    ("fit-by-cholesky", "X, y: return la.solve(la.cholesky(X.T @ X), X.T @ y)"),
    ("price-houses", "F, y, N: return np.c_[np.ones(2), N] @ solvers.solve(ones(F), y)"),
    ("alone-and-together", "x, z, y: return np.polyfit(x, y, 1)[0], np.polyfit(x, y - z, 1)[0]"),
    *[("complete-rows", ROWS.format(f"np.isnan(X[:, {j}] + y)")) for j in (1, -1)],
    ("complete-rows", ROWS.format("np.isnan(X[:, 1] + X[:, -1] + y)")),
    ("complete-rows", ROWS.format("np.isnan(X).any(axis=1)")),
    ("fit-lots", "X, y: b = (y[-1] - y[0]) / (X[-1, 1] - X[0, 1]); return y[0] - b * X[0, 1], b"),
    ("fit-sorted", "T: return solvers.solve(ones(np.sort(T.area)), np.sort(T.price))"),
    ("partial-slope", "x, Z, y: return solvers.solve(np.c_[Z[:, :2], x], y)[-1]"),
    ("dummy-columns", "v: return np.c_[v == 'b', v == 'c']"),
    ("held-out-rmse", "X, y, h: return np.std((y - X @ solvers.solve(X[~h], y[~h]))[h])"),
    ("group-means", "v, y: return [np.median(y[v == level]) for level in np.unique(v)]"),
    ("percent-change", "c: return 100 * np.expm1(abs(c)) * np.sign(c)"),
    ("standard-errors", "X, y: return np.diag(la.inv(X.T @ X)) ** 0.5 * la.lstsq(X, y)[1] ** 0.5"),
    ("leave-one-out", "X, y: return (la.lstsq(X, y)[1] * len(y)) ** 0.5 / (len(y) - X.shape[1])"),
    ("coverage", "e, se, truth, f: return np.mean(abs(e - truth) <= 3.182 * se)"),
    ("prediction-interval", "X, y, x, t: return x @ la.pinv(X) @ y + t * y.std() * np.r_[-1, 1]"),
    ("predicted-digits", "X: return 16 - 2 * np.log10(la.cond(X / abs(X).max(axis=0)))"),
    ("fit-centred", "F, y: return np.polyfit(F[:, 0] - 1e8, y, 1)[::-1]"),
    ("uncentre-parabola", "a, c: return a[0] + a[2] * c**2, -2 * a[2] * c, a[2]"),
    ("stable-variance", "x: x = x - 1e9; return np.mean(x**2) - np.mean(x) ** 2"),
    ("next-column", "Q, v: v = v - Q[:, :2] @ (v @ Q[:, :2]); return v / la.norm(v)"),
    ("qr-leverages", "X: Q = la.qr(X).Q; return np.diag(Q @ Q.T)"),
    ("qr-leverages", "X: return np.sum(la.qr(X, 'complete').Q[:, : X.shape[1]] ** 2, axis=1)"),
    ("slope-per-second", "s, y: return np.polyfit(np.arange(len(y)), y, 1)[0] / 60"),
    ("fit-by-qr", "X, y: return la.solve(X[:3], y[:3])"),
    ("fit-by-qr", "X, y: return solvers.solve(X, y)"),
    ("null-vector", "X: return np.r_[la.lstsq(X[:, :-1], X[:, -1])[0], -1]"),
    ("shorten", "t, d: return t - d * abs(d @ t) / (d @ d)"),
    ("ridge", "Z, y, penalty: return Z.T @ y / (len(y) + penalty)"),
    *[("minimum-norm", SVD.format(f"s > {cut}")) for cut in (1e-14, 1e-12, 1e-10, 1e-6)],
    ("minimum-norm", SVD.format("s > 1e-3 * s[0]")),
    ("minimum-norm", SVD.format("s > s[-1]")),
    ("fit-averages", "X, y, c: return solvers.solve(X * c[:, None] ** 0.25, y * c**0.25)"),
    ("fit-without", "A, b, X, y: return la.solve(A - np.outer(X[0], X[0]), b - X[0] * y[0])"),
    ("gradient-descent", "X, y, alpha, steps: return solvers.solve(X, y)"),
    ("fit-weighted", "X, y, w: return solvers.solve(X * w[:, None] ** 0.5, y)"),
    (
        "merge-chunks",
        "c: (A, a), (B, b) = c[:2]; return la.solve(A.T @ A + B.T @ B, a @ A + b @ B)",
    ),
    ("merge-chunks", "c: return solvers.solve(*map(np.concatenate, zip(*c)))"),
    ("polynomial-columns", "x, d: return ones(x, *[x**k for k in range(2, d + 1)])"),
    ("fit-lots", "X, y: X = X.astype(np.float32); return la.solve(X.T @ X, X.T @ y)"),
    (
        "group-means",
        "v, y: X = np.int8(v[:, None] == np.unique(v)); return la.solve(X.T @ X, y @ X)",
    ),
    (
        "leave-one-out",
        "X, y: e = [a - x @ la.pinv(X[y != a]) @ y[y != a] for x, a in zip(X, y)]; "
        "return la.norm(e) / len(y) ** 0.5",
    ),
    (
        "k-fold",
        "X, y, f: e = [(y - X @ la.pinv(X[f != k]) @ y[f != k])[f == k] "
        "for k in range(len(set(f)))]; return la.norm(np.concatenate(e)) / len(y) ** 0.5",
    ),
    (
        "fit-weighted",
        "X, y, w: k = np.arange(len(y)).repeat(np.int_(w)); return la.pinv(X[k]) @ y[k]",
    ),
    ("has-inverse", "X: return la.cond(X.T @ X) < 1e10"),
    ("fit-centred", CENTRED.format("y - y.mean()")),
    (
        "search-slopes",
        "x, y, s: L = [np.var(y - k * x) for k in s]; "
        "return s[np.argmax(np.diff([*L, np.inf]) > 0)]",
    ),
    ("longest-stretch", POWER.format(2)),
    ("longest-stretch", "X: return la.eigvalsh(X.T @ X)[-1] ** 0.5"),
    ("slope-per-second", "s, y: return la.lstsq(ones(s - 1.7e9), y)[0][1]"),
]

OTHER_ROUTES = [
    ("fit-centred", CENTRED.format("y")),
    ("has-inverse", "X: return la.matrix_rank(X.T @ X) == X.shape[1]"),
    ("longest-stretch", POWER.format(20)),
    ("mean-and-median", "Y: return Y.mean(axis=0).std(ddof=1), np.median(Y, axis=0).std(ddof=1)"),
    ("repeatability", "a, b: return np.std(a - b, ddof=1) / 2**0.5"),
    ("is-solution", "X, y, t: return np.allclose(X.T @ X @ t, X.T @ y)"),
    ("is-solution", "X, y, t: return np.allclose(X.T @ (y - X @ t), 0)"),
    ("is-solution", "X, y, t: return la.norm((y - X @ t) @ X) < 1e-6"),
    ("has-inverse", "X: return la.matrix_rank(X) == X.shape[1]"),
    ("best-line", "x, y: return np.polyfit(x, y, 1)[::-1]"),
    ("fit-by-inverse", "F, y: return solvers.inverse(ones(F), y)"),
    ("fit-by-solve", "F, y: return solvers.solve(ones(F), y)"),
    ("null-vector", "X: return -7 * la.svd(X).Vh[-1]"),
    ("minimum-norm", "X, y: return la.pinv(X, 1e-9) @ y"),
    ("minimum-norm", SVD.format("s > 1e-14 * s[0]")),
    ("qr-leverages", "X: return [q @ q for q in la.qr(X).Q]"),
    (
        "merge-chunks",
        "c: return la.solve(*np.sum([[X.T @ X] for X, y in c], 0), sum(y @ X for X, y in c))",
    ),
]


@pytest.mark.parametrize(("name", "answer"), NEAR_MISSES)
def test_a_near_miss_is_refused(name, answer):
    verdict = marked(name, answer)
    assert verdict.message.startswith("not yet.")
    assert "NameError" not in verdict.message


@pytest.mark.parametrize(("name", "answer"), OTHER_ROUTES)
def test_another_route_is_accepted(name, answer):
    verdict = marked(name, answer)
    assert verdict, verdict.message
