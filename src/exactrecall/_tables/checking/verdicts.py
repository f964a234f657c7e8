"""The statuses of a cell, and the verdict that a comparison returns."""

from typing import NamedTuple

EXACT, ROUNDED, TRUNCATED = "exact", "rounded", "truncated"
WRONG, UNREADABLE, SKIPPED = "wrong", "unreadable", "skipped"
STATUSES = (EXACT, ROUNDED, TRUNCATED, WRONG, UNREADABLE, SKIPPED)

# The messages that a summary counts separately.
NO_EXPECTED_VALUE = "it has no expected value"
BLANK_WITH_EXPECTED_VALUE = "blank, though a value is expected"
FUNCTION_RETURNED_NONE = "the function returned None"
AGREES_WITH_ESTIMATE = "it agrees with sympy's estimate, which has no proved error bound"
WITHIN_TOLERANCE = "it is within the tolerance"


class Verdict(NamedTuple):
    """The result of one comparison.

    `is_allowed` makes a truncated or skipped cell pass; the other statuses decide by themselves.
    """

    status: str
    message: str = ""
    is_allowed: bool = False

    @property
    def ok(self) -> bool:
        """Whether the cell passes."""
        return self.is_allowed or self.status in (EXACT, ROUNDED)
