"""Pickling for messages between processes: lambdas, and mpmath, flint and z3 objects too."""

import io
import sys
from functools import cache
from importlib import import_module
from itertools import accumulate
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from exactrecall._numeric.binary_floats import build_mpf, split_float

# Results keep the str subclasses of these packages. A Figure needs matplotlib's enums.
_RESULT_PACKAGES = ("exactrecall.", "matplotlib.")


def serialize(value: Any) -> bytes:
    """Return a pickle of `value`, which `pickle.loads` reads."""
    buffer = io.BytesIO()
    _TaskPickler(buffer).dump(value)
    return buffer.getvalue()


def serialize_result(value: Any) -> bytes:
    """As `serialize`, but a user's subclass of str, such as an enum, becomes a plain str."""
    buffer = io.BytesIO()
    _ResultPickler(buffer).dump(value)
    return buffer.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # A copy of a context, or of a function bound to one, would have its own precision.
        for module in filter(None, map(sys.modules.get, ("mpmath", "flint"))):
            if name := _index_by_identity(module).get(id(value)):
                return getattr, (module, name)
        if (mpmath := sys.modules.get("mpmath")) and (reduced := _reduce_mpmath(mpmath, value)):
            return reduced
        if (flint := sys.modules.get("flint")) and (reduced := _reduce_flint(flint, value)):
            return reduced
        if (z3 := sys.modules.get("z3")) and isinstance(value, z3.ExprRef):
            solver = z3.Solver()
            solver.add(z3.Function("serialized", value.sort(), z3.BoolSort())(value))
            return _parse_z3_expression, (solver.sexpr(),)
        if z3 and type(value) is z3.Solver:
            return _parse_z3_solver, (value.sexpr(),)
        return super().reducer_override(value)


class _TaskPickler(_Pickler):
    def reducer_override(self, value: Any) -> Any:
        # A worker cannot import a module loaded from a path, as in pytest's importlib mode.
        module = isinstance(value, FunctionType | type) and sys.modules.get(value.__module__)
        if module and not _is_importable(value.__module__):
            cloudpickle.register_pickle_by_value(module)
        return super().reducer_override(value)


class _ResultPickler(_Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, str) and not type(value).__module__.startswith(_RESULT_PACKAGES):
            return str, (str.__str__(value),)  # the parent must not import the user's module
        return super().reducer_override(value)


@cache
def _is_importable(name: str) -> bool:
    """Return whether a new process finds the module `name`, ignoring `sys.modules`."""
    search_path = None
    for prefix in accumulate(name.split("."), "{}.{}".format):
        specs = (finder.find_spec(prefix, search_path) for finder in sys.meta_path)
        if (spec := next(filter(None, specs), None)) is None:
            return False
        if (search_path := spec.submodule_search_locations) is None:
            break  # a module registers its own submodules, as `os` does `os.path`
    return True


@cache
def _index_by_identity(module: ModuleType) -> dict[int, str]:
    return {id(value): name for name, value in vars(module).items() if not name.startswith("_")}


def _reduce_mpmath(mpmath: Any, value: Any) -> Any:
    """Pickle numbers exactly: mpmath 1.4 rounds them to the receiver's precision on loading."""
    if value is mpmath:  # an instance of a subclass of ModuleType, which cloudpickle rejects
        return import_module, ("mpmath",)
    if type(value) is mpmath.mpf and (parts := split_float(value)):
        return build_mpf, parts
    if type(value) is mpmath.mpc:
        return _build_mpc, (value.real, value.imag)
    return None


def _build_mpc(real: Any, imaginary: Any) -> Any:
    import mpmath

    with mpmath.workprec(max(real.bc, imaginary.bc, 1)):
        return mpmath.mpc(real, imaginary)


def _reduce_flint(flint: Any, value: Any) -> Any:
    cls = type(value)
    if cls is flint.arb:
        if not value.is_finite():
            return cls, (float(value.mid()), float(value.rad()))
        return cls, (value.mid().man_exp(), value.rad().man_exp())
    if cls is flint.acb:
        return cls, (value.real, value.imag)
    if cls in (flint.fmpz_mat, flint.fmpq_mat, flint.arb_mat, flint.acb_mat):
        return cls, (value.nrows(), value.ncols(), value.entries())
    if cls in (flint.fmpz_poly, flint.fmpq_poly, flint.arb_poly, flint.acb_poly):
        return cls, (value.coeffs(),)
    if cls is flint.nmod:
        return cls, (int(value), value.modulus())
    if cls is flint.nmod_poly:
        return cls, (value.coeffs(), value.modulus())
    if cls is flint.nmod_mat:
        return cls, (value.nrows(), value.ncols(), value.entries(), value.modulus())
    return None


def _parse_z3_solver(text: str) -> Any:
    import z3

    solver = z3.Solver()
    solver.from_string(text)
    return solver


def _parse_z3_expression(text: str) -> Any:
    return _parse_z3_solver(text).assertions()[0].arg(0)
