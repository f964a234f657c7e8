"""Symbolic and exact-arithmetic verification of associative memories.

Modules load on first use, so `import exactrecall` costs nothing.
"""

from importlib import import_module
from types import ModuleType

__all__ = [
    "claims",
    "conjecture",
    "errors",
    "hamming",
    "hopfield",
    "kanerva",
    "latex",
    "memory",
    "parity",
    "plots",
    "radial",
    "scd",
    "shift",
    "strategies",
    "winner",
]


def __getattr__(name: str) -> ModuleType:
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
