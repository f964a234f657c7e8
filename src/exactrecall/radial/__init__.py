"""Radial activation rules on R^n: their spectrum and their inverse (Danforth 1991, section 8).

Real results are `mpmath.mpf` values with `digits` significant digits. With `enclosure=True` they
are `flint.arb` balls that contain the true value. A parameter of type "real" accepts an int, a
Fraction, a string such as "3/10", or a float or mpf, which is taken as its exact binary value.
"""

import lazy_loader

# The exports, which `__init__.pyi` lists, are imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
