"""Claims, the checks that give evidence for them, and the verdicts that follow."""

import lazy_loader

# The exports, which `__init__.pyi` lists, are imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
