"""The base classes of the output formats."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar

from exactrecall._numeric.exact import format_exact_number, format_truncated
from exactrecall._tables.formatting.captions import Caption
from exactrecall._tables.formatting.escaping import replace_control_characters
from exactrecall._tables.formatting.model import Math, Rounded, TableData, round_cell
from exactrecall._tables.formatting.rounding import (
    compute_decimal_exponent,
    round_to_digits,
    round_value,
    split_decimal,
)
from exactrecall._tables.formatting.value_types import (
    is_ball,
    is_boolean,
    is_finite_real,
    is_float,
    is_rational,
    is_sequence,
)
from exactrecall._validation.scalars import validate_rational

_LONG_INTEGER_THRESHOLD = 10**40
_SYMPY_INTEGER_THRESHOLD = 10**600  # below the lowest digit limit that Python's str(int) may have
_ABBREVIATED_DIGITS = 12


class CellFormatter:
    """Format values as plain text. A subclass overrides the methods that differ in its format.

    `digits` is the number of significant digits of inexact values. `shorten` abbreviates integers
    and fractions of more than 40 digits.
    """

    def __init__(self, digits: int | None = None, shorten: bool = False) -> None:
        self._digits = digits
        self._shorten = shorten
        self._digit_cache: dict[int, str] = {}

    def format_cell(self, value: Any) -> str:
        """Format a value of any supported type, or raise TypeError."""
        if isinstance(value, str):
            return self.format_text(value)
        if value is None:
            return ""
        if isinstance(value, Math):
            return self.format_math(value)
        if isinstance(value, Rounded):
            return self.format_decimal(*split_decimal(round_cell(value), value.places is not None))
        if isinstance(value, (int, Fraction)) and not isinstance(value, bool):
            return self._format_rational(value)
        if is_float(value) or isinstance(value, Decimal) or is_ball(value):
            return self._format_inexact(value)
        if isinstance(value, Caption):
            return self.format_caption(value)
        if is_boolean(value):
            return "yes" if value else "no"
        if is_rational(value):
            return self._format_rational(validate_rational("cell", value))
        if hasattr(value, "free_symbols"):
            return self.format_expression(self._replace_long_integers(value))
        if isinstance(value, Mapping):
            return ", ".join(": ".join(map(self.format_cell, item)) for item in value.items())
        if is_sequence(value):
            return ", ".join(map(self.format_cell, value)) or "none"
        raise TypeError(
            f"a cell must be a number, an expression, text or None, not {format_truncated(value)}"
        )

    def format_facts(self, table: TableData) -> list[str]:
        """Return `name: value` for each fact."""
        return [
            f"{self.format_text(name)}: {'none' if value is None else self.format_cell(value)}"
            for name, value in table.facts.items()
        ]

    def format_text(self, text: str) -> str:
        """Escape text so that it is shown literally."""
        return replace_control_characters(text)

    def format_math(self, formula: Math) -> str:
        """Format a formula."""
        return self.format_text(formula.text)

    def format_caption(self, caption: Caption) -> str:
        """Format text that contains formulas."""
        return self.format_text(caption.text or "")

    def format_expression(self, expression: Any) -> str:
        """Format a sympy expression."""
        return self.format_text(str(expression))

    def format_integer(self, digits: str) -> str:
        """Format an integer, given as its signed digits."""
        return digits

    def format_fraction(self, numerator: str, denominator: str) -> str:
        """Format a fraction, given as digits. The numerator carries the sign."""
        return f"{numerator}/{denominator}"

    def format_decimal(self, mantissa: str, exponent: int | None) -> str:
        """Format a rounded number. `exponent` is None in positional notation."""
        return mantissa if exponent is None else f"{mantissa}e{exponent:+}"

    def _format_inexact(self, value: Any) -> str:
        digits = self._digits
        if isinstance(value, Decimal):
            digits = digits or len(value.as_tuple().digits)
        try:
            number = round_value(value, digits)
        except ValueError:
            if not is_float(value) or is_finite_real(value):
                raise
            if value != value:
                return self.format_text("nan")
            sign = "-" if value < 0 else ""
            return self.format_math(Math(sign + r"\infty", sign + "inf"))
        return self.format_decimal(*split_decimal(number))

    def _format_rational(self, value: int | Fraction) -> str:
        numerator, denominator = value.numerator, value.denominator
        if self._shorten and max(abs(numerator), denominator) >= _LONG_INTEGER_THRESHOLD:
            return self._format_abbreviated(value)
        digits = self._format_digits(numerator)
        if denominator == 1:
            return self.format_integer(digits)
        return self.format_fraction(digits, self._format_digits(denominator))

    def _format_digits(self, value: int) -> str:
        magnitude = abs(value)
        if magnitude < _LONG_INTEGER_THRESHOLD:
            return str(value)
        # The rows of an inverse rule share denominators, and repeat numerators up to sign.
        digits = self._digit_cache.get(magnitude)
        if digits is None:
            digits = self._digit_cache[magnitude] = format_exact_number(magnitude)
        return digits if value > 0 else "-" + digits

    def _format_abbreviated(self, value: int | Fraction) -> str:
        approximation = CellFormatter().format_decimal(
            *split_decimal(round_to_digits(value, _ABBREVIATED_DIGITS))
        )
        parts = [value.numerator] if value.denominator == 1 else value.as_integer_ratio()
        digit_counts = "/".join(f"{compute_decimal_exponent(part) + 1:,}" for part in parts)
        return self.format_text(f"~{approximation} ({digit_counts} digits)")

    def _replace_long_integers(self, expression: Any) -> Any:
        """Replace integers too long for sympy's printers with symbols named by their digits."""
        from sympy import Integer, Rational, Symbol

        def replace_integer(integer: int) -> Any:
            if integer < _SYMPY_INTEGER_THRESHOLD:
                return Integer(integer)
            return Symbol(self._format_digits(integer), positive=True)

        return expression.xreplace(
            {
                number: (-1 if number.p < 0 else 1)
                * replace_integer(abs(number.p))
                / replace_integer(number.q)
                for number in expression.atoms(Rational)
                if max(abs(number.p), number.q) >= _SYMPY_INTEGER_THRESHOLD
            }
        )


class TableFormatter(CellFormatter, ABC):
    """One output format: its cell methods, its file suffix, and the layout of a whole table."""

    suffix: ClassVar[str]

    @abstractmethod
    def format_table(self, table: TableData) -> list[str]:
        """Return the lines of the table, without line terminators."""

    def format_grid(self, table: TableData) -> list[list[str]]:
        """Return the formatted cells of the header row and of each body row."""
        return [list(map(self.format_cell, row)) for row in (table.columns, *table.rows)]


def detect_text_columns(table: TableData) -> list[bool]:
    """Return whether each column contains text, and is therefore left-aligned."""
    return [
        any(isinstance(row[index], str) and row[index] for row in table.rows)
        for index in range(len(table.columns))
    ]


def convert_to_math(expression: Any) -> Math:
    """Return the LaTeX of a sympy expression, for the formats that typeset formulas."""
    import sympy

    return Math(sympy.latex(expression), "")
