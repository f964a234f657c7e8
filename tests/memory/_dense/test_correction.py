from fractions import Fraction

import numpy as np
import pytest
import sympy
from memory_cases import DENSE_GRADED_RULE, compute_activation_matrix, enumerate_addresses

from exactrecall import kanerva, scd
from exactrecall.memory import DenseMemory


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule", [kanerva.Rule(3, 1), kanerva.Rule(4, 2), DENSE_GRADED_RULE, scd.Rule(2)]
)
@pytest.mark.parametrize("step_ratio", [None, Fraction(19, 10), Fraction(1, 1000)])
@pytest.mark.parametrize(("epochs", "columns"), [(0, 1), (4, 1), (5, 35)])
def test_dense_correct_follows_equations_12_and_13(rule, step_ratio, epochs, columns):
    x, a = enumerate_addresses(rule), compute_activation_matrix(rule)
    sigma = np.linalg.norm(a.astype(float), 2)
    y = np.random.default_rng(2).integers(-9, 9, (len(x), columns)).astype(object)
    y[-1] = 0
    for exact in (True, False):
        memory = DenseMemory(rule, inverse="none")
        memory.write(x[0], y[1])
        contents = memory.contents
        result = memory.correct(
            x[:-1], y[:-1], epochs, step_ratio and step_ratio / int(sigma**2), exact
        )
        errors = [y - a @ contents]
        for _ in range(epochs):
            contents = contents + result.step * (a.T @ errors[-1])
            errors.append(y - a @ contents)
        assert result.errors == pytest.approx(
            [np.mean(e.astype(float) ** 2) ** 0.5 for e in errors]
        )
        assert result.bound == pytest.approx(2 / sigma**2)
        assert result.exact is exact
        assert np.abs(memory.contents - contents).max() <= (0 if exact else 1e-13)
        assert memory.read(x).dtype == (object if exact else float)


@pytest.mark.parametrize("rule", [kanerva.Rule(3, 1), kanerva.Rule(8, 3), scd.Rule(3)])
@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
def test_dense_correct_default_step_converges_to_one_step_result(rule, scale):
    x = enumerate_addresses(rule)
    y = np.random.default_rng(3).normal(size=len(x))
    memory = DenseMemory(rule, inverse="none")
    errors = memory.correct(x, scale * y, 2 * 10**6).errors / scale
    limit = np.linalg.pinv(compute_activation_matrix(rule).astype(float), rtol=1e-9) @ y
    assert memory.contents.astype(float) / scale == pytest.approx(limit, abs=1e-11)
    assert (np.diff(errors) <= 1e-15).all()
    assert errors[-1] == pytest.approx(
        np.mean((y - compute_activation_matrix(rule) @ limit) ** 2) ** 0.5, abs=1e-11
    )


def test_dense_correct_rejects_divergent_step_and_invalid_arguments():
    memory = DenseMemory(kanerva.Rule(2, 1))
    for step in (1, Fraction(2, 9)):
        with pytest.raises(ValueError, match="below 2/sigma\\^2 = 2/9"):
            memory.correct([0, 0], 1, 5, step)
    with pytest.raises(ValueError, match="positive"):
        memory.correct([0, 0], 1, 5, 0)
    with pytest.raises(ValueError, match="with exact=True must be at most"):
        memory.correct([0, 0], 1, 10**5, exact=True)
    with pytest.raises(ValueError, match="epochs must be at most"):
        memory.correct([0, 0], 1, 10**8)
    assert not memory.contents.any()
    max_step = Fraction(str(sympy.floor((6 - 4 * sympy.sqrt(2)) * 10**30))) / 10**30
    DenseMemory(scd.Rule(1)).correct([0], 1, 1, max_step)
    for step in (max_step + Fraction(1, 10**30), 20):
        with pytest.raises(ValueError, match=r"0\.343145750508"):
            DenseMemory(scd.Rule(1)).correct([0], 1, 1, step)
    with pytest.raises(ValueError, match="must not be 'read'"):
        DenseMemory(scd.Rule(1), "read").correct([0], 1, 1)
    with pytest.raises(ValueError, match="0 at every distance"):
        DenseMemory(kanerva.CubeRule([0, 0]), "none").correct([0], 1, 1)


@pytest.mark.parametrize("rule", [kanerva.Rule(4, 1), kanerva.Rule(4, 2), scd.Rule(4)])
@pytest.mark.parametrize(("epochs", "exact"), [(3, True), (3, False), (10_000, False)])
@pytest.mark.parametrize("value", [7, Fraction(10**30, 7)])
def test_dense_correct_preserves_stored_data_exactly(rule, epochs, exact, value):
    memory, stored = DenseMemory(rule, pseudo_inverse=True), [[-1] * 4, [-1, 1, 1, 1]]
    memory.write(stored, [value, 2])
    expected = memory.read(stored).tolist()
    memory.correct([1] * 4, 3, epochs, exact=exact)
    assert memory.read(stored).tolist() == [type(memory.read(stored)[0])(v) for v in expected]


def test_dense_correct_replaces_the_given_address():
    memory, x = DenseMemory(kanerva.Rule(4, 1)), [[0] * 4, [1] * 4]
    memory.write(x, [7, 100])
    memory.correct([x[1], x[1]], [3, 3], epochs=10_000)
    assert memory.read(x).tolist() == [7, pytest.approx(3)]
    memory.correct(x[1], 3, epochs=10_000, preserve=False)
    assert memory.read(x) == pytest.approx([0, 3])
