"""Parsing and evaluation of printed numbers and formulas."""

import lazy_loader

# `formulas` and `polynomials` load the parser, which a table of plain numbers does not need.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
