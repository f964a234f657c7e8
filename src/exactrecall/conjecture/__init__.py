"""Searching for a counterexample to a conjecture, or to a parity rule such as EQ 78."""

import lazy_loader

# The exports, which `__init__.pyi` lists, are imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
