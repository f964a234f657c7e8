from fractions import Fraction

import numpy as np
import pytest
import sympy
from scipy.linalg import null_space

from exactrecall import kanerva, radial
from exactrecall.memory import SparseMemory

RNG = np.random.default_rng(3)
X = RNG.permutation(np.arange(256)[:, None] >> np.arange(8) & 1)[:30]
LOCATIONS = RNG.integers(2, size=(60, 8))
Y = X[:, :2] * 5 + RNG.integers(3, size=(30, 2))
DISTANCES = (X[:, None] != LOCATIONS).sum(axis=2)
PROFILE = [1, Fraction(2, 3), Fraction(1, 2), Fraction(1, 5), 0, 0, 0, 0, 0]
RULES = {
    "kanerva": (kanerva.Rule(8, 3), 1.0 * (DISTANCES <= 3)),
    "graded": (kanerva.CubeRule(PROFILE), np.array(PROFILE, float)[DISTANCES]),
    "radial": (radial.Gaussian(2), radial.Gaussian(2)(np.sqrt(DISTANCES))),
}


def solve_ridge(s, y, ridge):
    return np.linalg.solve(s.T @ s + ridge * np.eye(s.shape[1]), s.T @ y)


def compute_losses_by_refitting(s, y, ridge):
    fits = (solve_ridge(np.delete(s, i, 0), np.delete(y, i, 0), ridge) for i in range(len(s)))
    return np.array([np.mean((s[i] @ fit - y[i]) ** 2) for i, fit in enumerate(fits)])


def test_ridge_fit_equals_rational_normal_equations():
    memory, ridge = SparseMemory(kanerva.CubeRule(PROFILE), LOCATIONS[:8]), Fraction(3, 7)
    result = memory.fit(X[:12], Y[:12], ridge="3/7")
    s = sympy.Matrix(np.array(PROFILE, object)[DISTANCES[:12, :8]])
    expected = (s.T * s + sympy.eye(8) * ridge).solve(s.T * sympy.Matrix(Y[:12]))
    assert sympy.Matrix(memory.contents) == expected
    assert (result.ridge, result.in_floats, result.recall) == (ridge, False, "partial")


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("exact", [None, False])
@pytest.mark.parametrize("location_count", [20, 60])
def test_ridge_fit_matches_refitting(name, exact, location_count):
    rule, s = RULES[name][0], RULES[name][1][:, :location_count]
    memory = SparseMemory(rule, LOCATIONS[:location_count])
    result = memory.fit(X, Y, exact, ridge=0.5)
    values = np.linalg.svd(s, compute_uv=False)[: np.linalg.matrix_rank(s)]
    assert np.allclose(memory.contents.astype(float), solve_ridge(s, Y, 0.5))
    losses = compute_losses_by_refitting(s, Y, 0.5)
    assert result.leave_one_out_error == pytest.approx(losses.mean() ** 0.5)
    assert result.condition**2 == pytest.approx((values[0] ** 2 + 0.5) / (values[-1] ** 2 + 0.5))
    assert result.rank == len(values)


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("exact", [None, False])
def test_ridge_fit_preserves_stored_data(name, exact):
    rule, s = RULES[name]
    memory = SparseMemory(rule, LOCATIONS)
    memory.fit(X[:8], Y[:8], exact)
    previous = memory.contents.astype(float)
    memory.fit(X[8:], Y[8:], exact, ridge=2)
    basis = null_space(s[:8])
    change = basis @ solve_ridge(s[8:] @ basis, Y[8:] - s[8:] @ previous, 2)
    assert memory.read(X[:8]).tolist() == Y[:8].tolist()
    assert np.allclose(memory.contents.astype(float), previous + change)


def test_ridge_fit_preserves_linearly_dependent_stored_addresses():
    memory = SparseMemory(kanerva.Rule(3, 1), [[0, 0, 0], [1, 1, 1]])
    memory.write([[0, 0, 0], [0, 0, 1]], [1, 2])  # both activate only the first location
    memory.fit([[1, 1, 1], [0, 1, 0]], [6, 100], ridge=Fraction(1, 2))
    assert memory.contents.tolist() == [3, 4]


def test_ridge_auto_selects_largest_penalty_near_least_leave_one_out_error():
    rule, s = RULES["kanerva"]
    memory = SparseMemory(rule, LOCATIONS)
    ridge = float(memory.fit(X, Y, ridge="auto").ridge)
    best = min((compute_losses_by_refitting(s, Y, r) for r in np.logspace(-3, 3, 25)), key=np.mean)
    bound = best.mean() + min(best.std(ddof=1) / len(best) ** 0.5, 0.03 * best.mean())
    selected, larger = (compute_losses_by_refitting(s, Y, r).mean() for r in (ridge, 2 * ridge))
    assert selected <= bound < larger
    assert memory.exact


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("rows", [range(30), [*range(20), 0, 1]])
def test_fit_condition_matches_singular_values(exact, rows):
    rule, s = RULES["kanerva"]
    result = SparseMemory(rule, LOCATIONS).fit(X[rows], Y[rows], exact)
    values = np.linalg.svd(s[rows], compute_uv=False)
    assert result.condition == pytest.approx(values[0] / values[result.rank - 1], rel=0.1)


def test_ridge_fit_without_active_locations_stores_nothing():
    memory = SparseMemory(kanerva.Rule(2, 0), [[1, 1]])
    assert memory.fit([[0, 0], [0, 1]], [3, 3], ridge="auto").leave_one_out_error == 3
    assert memory.contents.tolist() == [0]


@pytest.mark.parametrize("ridge", [-1, float("nan"), "best", 1e-200, None, [1], "auto"])
def test_ridge_fit_rejects_invalid_penalty(ridge):
    memory = SparseMemory(kanerva.Rule(8, 3), LOCATIONS)
    with pytest.raises((TypeError, ValueError), match="ridge"):
        memory.fit(X[0], 1, ridge=ridge)  # "auto" needs two addresses
    assert memory.column_count is None


def test_ridge_leave_one_out_error_omits_every_row_of_an_address():
    rule, s = RULES["kanerva"]
    rows = np.array([*range(20), 0, 0, 1])
    s, y = s[rows], Y[: len(rows)]
    residuals = []
    for index, row in enumerate(rows):
        others = s[rows != row]
        weights = np.linalg.solve(others @ others.T + 2 * np.eye(len(others)), y[rows != row])
        residuals.append(y[index] - s[index] @ others.T @ weights)
    result = SparseMemory(rule, LOCATIONS).fit(X[rows], y, ridge=2)
    assert result.leave_one_out_error == pytest.approx(np.sqrt(np.mean(np.square(residuals))))
