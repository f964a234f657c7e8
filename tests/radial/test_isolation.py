"""Results neither depend on nor change the precision of mpmath and flint."""

import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import mpmath
import pytest
from flint import ctx
from platforms import needs_fork
from subprocesses import run_python

from exactrecall import radial


def compute_results(digits):
    kernel = radial.InverseKernel(radial.Matern("0.3", "4/3"), 3, "7/3", 1, 2, digits)
    return [
        *radial.bessel_zeros("1/3", 40, digits),
        radial.shell_eigenvalue(5, "1/3", "1/7", digits),
        radial.zonal(4, 3, "1/3", digits),
        radial.Mode(4, "1/3", 1, 2).normaliser(digits),
        radial.Wendland("1/3").eigenvalue(3, "1/7", digits),
        radial.CustomRule(lambda r: mpmath.cos(r / 3), support=1).eigenvalue(2, "1/3", digits),
        kernel.at("1/3", "1/7", "1/9"),
        kernel.at([0.5], 1, 1)[0],
        kernel.condition_number,
        *kernel.frequencies(),
    ]


@pytest.mark.parametrize("bits", [8, 900])
def test_global_precision_is_ignored_and_restored(bits, monkeypatch):
    expected = compute_results(40)
    monkeypatch.setattr(ctx, "prec", bits)
    with mpmath.workprec(bits):
        assert compute_results(40) == expected
        with pytest.raises(radial.SingularModeError):
            radial.InverseKernel(radial.Spherical(1), 2, 1, 1, 1)
        with pytest.raises(ValueError, match="divides by 0"):
            radial.CustomRule(lambda r: r / 0).eigenvalue(1, 1)
        assert ctx.prec == mpmath.mp.prec == bits


@pytest.mark.slow
def test_threads_at_different_precisions_do_not_interfere():
    digit_counts = [5, 80, 30] * 2
    expected = [compute_results(digits) for digits in digit_counts]
    initial_state, interval = (ctx.prec, mpmath.mp.prec), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(compute_results, digit_counts)) == expected
    finally:
        sys.setswitchinterval(interval)
    assert (ctx.prec, mpmath.mp.prec) == initial_state


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_fork_resets_lock_and_precision_held_by_another_thread():
    entered, release = threading.Event(), threading.Event()
    expected = ctx.prec, mpmath.mp.prec

    def wait_for_release(rho):
        entered.set()
        release.wait()
        return mpmath.exp(-rho)

    def check_child():
        radial.bessel_zero(1, 1)
        assert (ctx.prec, mpmath.mp.prec) == expected

    child = multiprocessing.get_context("fork").Process(target=check_child, daemon=True)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(radial.CustomRule(wait_for_release).activation, 1)
        entered.wait()
        child.start()
        release.set()
    child.join(timeout=30)
    assert child.exitcode == 0


def test_custom_function_may_set_precision_or_call_another_rule(oracle, is_close):
    inner, classes = radial.CustomRule(mpmath.exp), (type(mpmath.mp), mpmath.mpf, mpmath.mpc)
    initial_state = [dict(vars(cls)) for cls in classes]

    def evaluate_nested_rule(rho):
        mpmath.mp.dps = 60
        return rho / inner.activation(1, 40) + (mpmath.mpc(0, 1) / 3).imag

    assert is_close(
        radial.CustomRule(evaluate_nested_rule).activation(1),
        1 / oracle.e + oracle.convert_rational("1/3"),
    )
    assert mpmath.mp.dps == 15
    assert [dict(vars(cls)) for cls in classes] == initial_state


def test_scalar_results_load_no_heavy_library():
    code = (
        "import sys; from exactrecall.radial import Gaussian, InverseKernel;"
        "InverseKernel(Gaussian(1), 3, 1, 1, 1).at(0, 0, 1);"
        "print({'numpy', 'scipy', 'sympy'} & set(sys.modules))"
    )
    assert run_python("-c", code, check=True).stdout == "set()\n"
