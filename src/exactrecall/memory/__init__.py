"""Memories built on an activation rule: writing, reading and error correction.

Equation numbers are those of Danforth, RIACS Technical Report 91.03.
"""

import lazy_loader

# The exports, which `__init__.pyi` lists, are imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
