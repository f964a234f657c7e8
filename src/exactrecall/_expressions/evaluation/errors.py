"""The outcomes of an evaluation that produces no value."""


class EvaluationError(Exception):
    """The base class of the outcomes below. None of them refutes a statement."""


class UndefinedError(EvaluationError):
    """The expression certainly has no value at this point."""


class AmbiguousValueError(EvaluationError):
    """Conventions differ for the value at this point, so it neither refutes nor supports."""


class DivergentError(EvaluationError):
    """A series, product or integral diverges."""


class PrecisionError(EvaluationError):
    """A ball is too wide for a decision. A higher precision may succeed."""


class BudgetError(EvaluationError):
    """The evaluation exceeds the work budget or a size limit."""


class UnsupportedOperationError(EvaluationError):
    """An operation does not apply to its operands."""


class ShapeError(UnsupportedOperationError):
    """The shapes of vectors or matrices do not fit, so the formula as written has no meaning."""
