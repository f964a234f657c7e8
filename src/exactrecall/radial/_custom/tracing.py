"""Record the comparisons that a user's function makes during one call.

The function runs under `sys.settrace`. Comparisons of mpf values are seen as calls of mpf's
methods, and those of numpy code through `TracedDouble`. The operands of a comparison of plain
floats are not visible to a trace function: they are looked up if both are names or constants, and
otherwise the comparison is reported as opaque.
"""

import dis
import gc
import inspect
import re
import sys
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from mpmath import mp, mpf

from exactrecall._numeric.precision import convert_to_ball, convert_to_mpf
from exactrecall.radial._rules.base import Rule

ComparisonSite = tuple[int, int, int]
"""The id of a code object, a bytecode offset, and the count of earlier comparisons there."""

COMPARING_FUNCTIONS = frozenset(
    {
        *("min", "max", "minimum", "maximum", "fmin", "fmax", "clip", "sorted"),
        *("sign", "copysign", "signbit", "heaviside", "isclose", "almosteq"),
        *("less", "less_equal", "greater", "greater_equal", "lt", "le", "gt", "ge"),
        *("interp", "digitize", "searchsorted", "bisect", "bisect_left", "bisect_right"),
    }
)
_ROUNDING_FUNCTIONS = frozenset(["int", "round", "floor", "ceil", "trunc", "rint", "nint"])
_CONSTANT_LOADS = {"LOAD_CONST", "LOAD_SMALL_INT"}
_SIMPLE_LOADS = _CONSTANT_LOADS | {"LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL", "LOAD_ATTR"}
_LOAD_VARIANT = re.compile("LOAD_FAST_(?:BORROW|CHECK)")  # Python 3.14 and 3.12
_NUMERIC_LIBRARIES = frozenset({"mpmath", "sympy", "exactrecall"})
_LIBRARIES = _NUMERIC_LIBRARIES | {"numpy", "scipy"} | sys.stdlib_module_names
_MPF_COMPARISONS = {
    method.__code__ for method in (mpf.__lt__, mpf.__le__, mpf.__gt__, mpf.__ge__, mp.sign)
}
_RULE_EVALUATIONS = {Rule.activation.__code__, Rule.__call__.__code__}
_MPF_CONVERSIONS = {method.__code__ for method in (mpf.__float__, mpf.__int__)}


class ComparisonTrace:
    """The comparisons of one call."""

    def __init__(self, records_abs: bool) -> None:
        self.records_abs = records_abs
        """Whether abs(x) counts as a comparison of x with 0."""
        self.operands: dict[ComparisonSite, tuple[mpf, mpf]] = {}
        self.opaque_line: int | None = None
        """The line of a comparison that may depend on rho, and whose operands were not seen."""
        self.has_plain_floats = False
        """Whether a value that depends on rho has been converted to a float, int or array."""
        self._has_rounded = False
        self._counts: Counter[tuple[int, int]] = Counter()
        self._pending: dict[FrameType, tuple[int, int]] = {}

    def run(self, function: Callable[[Any], Any], argument: Any) -> Any:
        """Return function(argument), and record its comparisons."""
        previous = sys.gettrace()
        if frame := inspect.currentframe():
            frame.f_trace_opcodes = True  # Python 3.12 reads the flag in settrace
        if was_collecting := gc.isenabled():
            gc.disable()  # a collection runs callbacks and finalizers, which would be traced
        sys.settrace(self._trace_call)
        try:
            return function(argument)
        finally:
            sys.settrace(previous)
            if was_collecting:
                gc.enable()

    def record(self, frame: FrameType, left: Any, right: Any) -> None:
        """Store the operands of the comparison that `frame` is executing."""
        try:
            operands = mp.convert(left), mp.convert(right)
        except (TypeError, ValueError):  # an array, whose elements are compared one by one
            return
        location = id(frame.f_code), frame.f_lasti
        self.operands[*location, self._counts[location]] = operands
        self._counts[location] += 1

    def _trace_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        code, caller = frame.f_code, frame.f_back
        if is_user_frame(frame):
            frame.f_trace = self._trace_instruction  # Python 3.13 needs this before the flag
            frame.f_trace_opcodes = True
            return self._trace_instruction
        if caller and _get_package(caller) not in _NUMERIC_LIBRARIES:
            if code in _MPF_COMPARISONS:
                first, second = (frame.f_locals[name] for name in code.co_varnames[:2])
                self.record(caller, *((second, 0) if first is mp else (first, second)))
            elif code is mpf.__abs__.__code__ and self.records_abs:
                if isinstance(value := frame.f_locals[code.co_varnames[0]], mpf):
                    self.record(caller, value, 0)
            elif code in _RULE_EVALUATIONS:
                rule, rho = (frame.f_locals[name] for name in code.co_varnames[:2])
                if rule.support:
                    self.record(caller, rho, convert_to_mpf(convert_to_ball(rule.support)))
            elif code in _MPF_CONVERSIONS:
                self.has_plain_floats = True
        return None

    def _trace_instruction(self, frame: FrameType, event: str, _argument: Any) -> Any:
        if event != "opcode":
            return self._trace_instruction
        if pending := self._pending.pop(frame, None):
            line, count_before = pending
            if len(self.operands) == count_before and self.has_plain_floats:
                self.opaque_line = line
        kind = _classify_instructions(frame.f_code).get(frame.f_lasti)
        self._has_rounded |= kind == "rounding"
        if kind == "order" and self.has_plain_floats:
            left, right = _get_simple_operands(frame)
            if isinstance(left, int | float) and isinstance(right, int | float):
                # Integers depend on rho only after rounding; loop counters are left out.
                if self._has_rounded or isinstance(left + right, float):
                    self.record(frame, left, right)
                return self._trace_instruction
        # Equality holds on an interval of rho only after rounding, as in int(20 * rho) == 100.
        if kind == "order" or (kind == "equality" and self._has_rounded):
            self._pending[frame] = frame.f_lineno, len(self.operands)
            self.has_plain_floats |= kind == "equality"
        return self._trace_instruction


def is_user_frame(frame: FrameType) -> bool:
    """Return whether `frame` runs code outside the numeric and standard libraries."""
    return _get_package(frame) not in _LIBRARIES


def _get_package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _get_simple_operands(frame: FrameType) -> list[object]:
    """Return the two operands of the next comparison, with None for one that is an expression."""
    values: list[object] = []
    for operation, argument in _find_operand_loads(frame.f_code).get(frame.f_lasti, ()):
        if operation == "LOAD_ATTR":
            values[-1] = getattr(values[-1], argument, None)
        elif operation in _CONSTANT_LOADS:
            values.append(argument)
        else:
            namespace = frame.f_globals if operation == "LOAD_GLOBAL" else frame.f_locals
            values.append(namespace.get(argument))
    return values or [None, None]


@lru_cache(maxsize=256)
def _find_operand_loads(code: CodeType) -> dict[int, list[tuple[str, Any]]]:
    """Map the offset of each comparison of two names or constants to the loads of its operands."""
    loads_by_offset = {}
    loads: list[tuple[str, Any]] = []
    for instruction in dis.get_instructions(code):
        if instruction.is_jump_target:
            loads = []
        starts = [index for index, load in enumerate(loads) if load[0] != "LOAD_ATTR"]
        if instruction.opname == "COMPARE_OP" and len(starts) >= 2:
            loads_by_offset[instruction.offset] = loads[starts[-2] :]
        name = _LOAD_VARIANT.sub("LOAD_FAST", instruction.opname)
        steps = [(name, instruction.argval)]
        if name.endswith("_FAST_LOAD_FAST"):  # Python 3.13 fuses two instructions
            names = name.removesuffix("_LOAD_FAST"), "LOAD_FAST"
            steps = list(zip(names, instruction.argval, strict=True))
        for step in steps:
            loads = [*loads, step] if step[0] in _SIMPLE_LOADS else []
    return loads_by_offset


@lru_cache(maxsize=256)
def _classify_instructions(code: CodeType) -> dict[int, str]:
    """Map the offsets of comparing and rounding instructions to order, equality or rounding."""
    kinds = {}
    callees = {}  # by source position: a call starts where the name of its function does
    for instruction in dis.get_instructions(code):
        name, offset = instruction.opname, instruction.offset
        start = instruction.positions and instruction.positions[::2]
        if name == "COMPARE_OP":
            kinds[offset] = "equality" if instruction.argval in ("==", "!=") else "order"
        elif name == "CONTAINS_OP":
            kinds[offset] = "equality"
        elif name == "BINARY_OP" and instruction.argrepr == "//":
            kinds[offset] = "rounding"
        elif name in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_ATTR", "LOAD_METHOD"):
            callees[start] = instruction.argval
        elif name in ("CALL", "CALL_KW", "CALL_FUNCTION_EX"):
            callee = callees.pop(start, None)
            if callee in COMPARING_FUNCTIONS:
                kinds[offset] = "order"
            elif callee in _ROUNDING_FUNCTIONS:
                kinds[offset] = "rounding"
    return kinds
