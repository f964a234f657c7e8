"""Witnesses: the formatted inputs and values of a case that refutes a statement."""

import re
from collections.abc import Iterable, Mapping
from decimal import Context
from itertools import count

from exactrecall._numeric.binary_floats import is_multiprecision_float
from exactrecall._numeric.exact import format_truncated
from exactrecall.claims._model.library_types import is_numpy_value

Witness = dict[str, str]

_VALUE_WIDTH = 160
_INPUT_WIDTH = 5000  # large enough that the inputs of a witness can be reproduced
_MIN_DIGITS = 7
_DECIMAL = r"-?\d+(?:\.\d*)?(?:e[-+]?\d+)?"
# A ball, a ball around zero whose radius is below 1e-9, or a decimal with many digits.
_APPROXIMATION = re.compile(
    rf"\[({_DECIMAL}) \+/- {_DECIMAL}\]|\[\+/- [\d.]+e-[1-9]\d+\]|(\d+\.\d{{12,}}(?:e[-+]?\d+)?)"
)
_FALSE_MARKERS = (("holds", "False"), ("formula", "false"))


def format_value(value: object, width: int = _VALUE_WIDTH) -> str:
    """Return the text of `value` in a witness, truncated to about `width` characters."""
    if is_numpy_value(value):
        value = value.tolist()
    if isinstance(value, list | tuple):
        text = f"[{', '.join(format_value(item, width) for item in value)}]"
    elif isinstance(value, set | frozenset):
        text = f"{{{', '.join(sorted(format_value(item, width) for item in value))}}}"
    elif isinstance(value, str) or hasattr(value, "free_symbols") or is_multiprecision_float(value):
        text = str(value)
    else:
        return format_truncated(value, width)
    return text if len(text) <= width else f"{text[:width]}..."


def format_inputs(case: Mapping[str, object]) -> Witness:
    """Return the variables of `case` as the first entries of a witness."""
    return {name: format_value(value, _INPUT_WIDTH) for name, value in case.items()}


def format_witness(witness: Mapping[str, str]) -> str:
    """Return `witness` as "name = value, name = value"."""
    return ", ".join(f"{name} = {text}" for name, text in witness.items())


def summarize_witness(witness: Mapping[str, str]) -> str:
    """Return `witness` as text for a message, with balls and long decimals rounded."""
    entries = select_entries(witness)
    digits = count_distinguishing_digits(entries.values())
    parts = []
    for name, text in entries.items():
        rounded = round_approximations(text, digits)
        parts.append(f"{name} {'=' if rounded == text else '≈'} {rounded}")
    return join_entries(parts, witness)


def select_entries(witness: Mapping[str, str]) -> Witness:
    """Return the entries of `witness`, except one that only marks the statement as false."""
    return {name: text for name, text in witness.items() if (name, text) not in _FALSE_MARKERS}


def join_entries(parts: list[str], witness: Mapping[str, str]) -> str:
    """Join `parts`, which are the formatted entries of `select_entries(witness)`."""
    if len(parts) < len(witness):
        return "the statement is false" + (f" at {', '.join(parts)}" if parts else "")
    return ", ".join(parts)


def round_approximations(text: str, digits: int) -> str:
    """Round each ball and long decimal in `text` to `digits` significant digits."""

    def round_match(match: re.Match[str]) -> str:
        return f"{Context(prec=digits).create_decimal(match[1] or match[2] or '0'):g}"

    return _APPROXIMATION.sub(round_match, text)


def count_distinguishing_digits(texts: Iterable[str]) -> int:
    """Return the fewest digits at which rounding makes no two different values look equal."""
    values = set(texts)

    def count_distinct(digits: int) -> int:
        rounded = (round_approximations(text, digits) for text in values)
        return len({re.sub(r"\.0*(?!\d)|(\.\d*[1-9])0+(?!\d)", r"\1", text) for text in rounded})

    distinct_count = count_distinct(max(map(len, values), default=0) + _MIN_DIGITS)
    return next(digits for digits in count(_MIN_DIGITS) if count_distinct(digits) >= distinct_count)


def format_exception(error: BaseException) -> str:
    """Return the message of `error` and its notes, which name the case that raised it."""
    return " ".join([str(error), *getattr(error, "__notes__", ())])
