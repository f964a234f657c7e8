"""The result of checking one equation."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from exactrecall.equations._cases.numbers import ExactValue, format_number

Status = Literal["proved", "tested", "refuted", "undecided", "unsupported"]

_MAX_JSON_INTEGER = 2**53  # many JSON readers round a larger one


@dataclass(frozen=True)
class EquationResult:
    r"""The status of an equation, with its evidence.

    Attributes
    ----------
    status : str
        ``"proved"``, ``"tested"``, ``"refuted"``, ``"undecided"`` or ``"unsupported"``.
    message : str
        One line that gives the evidence, or the reason why there is none.
    witness : dict or None
        If refuted, the smallest counterexample found: an int, a Fraction or a `ComplexRational`
        for each variable. A vector is a tuple of those, and a matrix is a tuple of rows.
    left, right : str or None
        The values of the two sides at the witness: exact, or as balls.
    certificate : dict or None
        If proved, the JSON-serializable input of `check_certificate`.
    case_count : int
        The number of points at which the statement was evaluated and not found false.
    skipped_count : int
        The number of points at which it could not be evaluated.
    excluded_count : int
        The number of points tried at which a side is undefined.
    excluded : tuple of str
        The first of those points, or the regions that a proof excludes.
    residual_bound : str or None
        If balls overlapped, a bound on ``|left - right| / max(1, |left|)`` over the cases, as a
        decimal string. None if every comparison was exact.
    is_certified : bool
        False if a case relied on a numerical method whose error is only estimated.
    column : int or None
        If unsupported, the position of the notation that could not be read.

    Examples
    --------
    >>> from exactrecall.equations import check_equation
    >>> result = check_equation(r"2^n = n + 1", {"n": "natural"})
    >>> result.status, result.witness, result.left, result.right
    ('refuted', {'n': 2}, '4', '3')
    """

    status: Status
    message: str
    witness: dict[str, ExactValue] | None = None
    left: str | None = None
    right: str | None = None
    certificate: dict[str, Any] | None = field(default=None, repr=False)
    case_count: int = 0
    skipped_count: int = 0
    excluded_count: int = 0
    excluded: tuple[str, ...] = ()
    residual_bound: str | None = None
    is_certified: bool = True
    column: int | None = None

    def __str__(self) -> str:
        return f"{self.status}: {self.message}"

    def to_dict(self) -> dict[str, Any]:
        """Convert the result for JSON.

        Returns
        -------
        dict
            The attributes by name. In the witness, an integer below 2**53 in magnitude is a number,
            a vector or a matrix is a list, and any other value is an exact string.
        """
        witness = None
        if self.witness is not None:
            witness = {name: _convert_for_json(value) for name, value in self.witness.items()}
        attributes = {member.name: getattr(self, member.name) for member in fields(self)}
        return {**attributes, "witness": witness, "excluded": list(self.excluded)}


def _convert_for_json(value: ExactValue) -> int | str | list[Any]:
    if isinstance(value, tuple):
        return list(map(_convert_for_json, value))
    is_safe = isinstance(value, int) and abs(value) < _MAX_JSON_INTEGER
    return int(value.real) if is_safe else format_number(value)
