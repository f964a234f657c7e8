"""Checking a printed table against expected values.

`parsing` turns a file into tokens, a grid, and then labels and values. From there, `expected` and
`matching` assign an expected value to each cell, `cell_comparison` returns a verdict for each
pair, and `checker` collects the verdicts into the classes of `results`.
"""

import lazy_loader

# `table_formula` loads flint, which a check against a file does not need.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
