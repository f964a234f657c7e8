import math

import mpmath
import numpy as np
import pytest
from scipy import stats

from exactrecall import radial

CENTER, WIDTH = 5.3, 1e-5
AREA = WIDTH * math.sqrt(math.pi)


def compute_peak(offset, exp=mpmath.exp):
    return exp(-((offset / WIDTH) ** 2))


# Each feature is 0 to 30 digits at every sample of the initial grid.
FEATURES = {
    "mpmath": (lambda rho: compute_peak(rho - CENTER), AREA),
    "numpy": (lambda rho: compute_peak(rho - CENTER, np.exp), AREA),
    "math": (lambda rho: compute_peak(rho - CENTER, math.exp), AREA),
    "float": (lambda rho: compute_peak(float(rho) - CENTER, math.exp), AREA),
    "log": (lambda rho: compute_peak(mpmath.log(rho / 5)), 5 * AREA * math.exp(WIDTH**2 / 4)),
    "zero at center": (lambda rho: ((rho - 3) / WIDTH) ** 2 * compute_peak(rho - 3), AREA / 2),
    "mpmath density": (lambda rho: mpmath.npdf(rho, 7, WIDTH), 1),
}


@pytest.mark.parametrize("name", FEATURES)
def test_peak_search_finds_feature_between_samples(name):
    feature, area = FEATURES[name]
    rule = radial.CustomRule(lambda rho: mpmath.exp(-rho) + feature(rho))
    # At n = 1 and omega = 0 the eigenvalue is twice the integral.
    assert float(rule.eigenvalue(1, 0, digits=9)) == pytest.approx(2 * (1 + area), rel=1e-9)


def test_peak_search_finds_low_peak_at_full_precision():
    rule = radial.CustomRule(lambda rho: mpmath.exp(-rho) + compute_peak(rho - CENTER) / 10**15)
    excess = rule.eigenvalue(1, 0) - 2
    assert float(excess) * 1e15 == pytest.approx(2 * AREA, rel=1e-8)


def test_peak_search_reads_keyword_arguments():
    rule = radial.CustomRule(lambda rho: np.exp(-rho) + stats.norm.pdf(rho, loc=7, scale=1e-3))
    assert float(rule.eigenvalue(1, 0, digits=9)) == pytest.approx(4, rel=1e-9)
