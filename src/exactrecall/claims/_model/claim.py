"""A claim: one statement of a paper, with its checks, mutants and amendment."""

import inspect
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from exactrecall._numeric.exact import format_truncated
from exactrecall._validation.scalars import validate_choice
from exactrecall.claims._model.check import FORMULA_METHOD, LEAN_METHOD, Check
from exactrecall.claims._model.formula import Definitions, Formula, Variables, create_formula


class Verdict(StrEnum):
    """The status of a claim, computed from its evidence. docs/evidence.md defines each value.

    Examples
    --------
    >>> Verdict.ERRATUM == "erratum"
    True
    """

    HOLDS = "holds"
    CONDITIONAL = "conditional"
    ERRATUM = "erratum"
    REFUTED = "refuted"
    ILLEGIBLE = "illegible"
    DEFINITION = "definition"
    OPEN = "open"


class Strength(StrEnum):
    """How strong the support for a claim is. docs/evidence.md defines each value.

    Examples
    --------
    >>> [strength.value for strength in Strength]
    ['proved', 'argued', 'tested']
    """

    PROVED = "proved"
    ARGUED = "argued"
    TESTED = "tested"


@dataclass(frozen=True)
class Amendment:
    """A changed claim. It inherits each part of the original that it does not give."""

    says: str
    _: KW_ONLY
    formula: str = ""
    variables: Variables | None = field(default=None, repr=False)
    where: str | None = field(default=None, repr=False)
    definitions: Definitions | None = field(default=None, repr=False)
    statement: Any = field(default=None, repr=False)
    checks: Sequence[Check] = field(default=(), repr=False)
    kind: str = field(default="mathematics", repr=False)
    consequence_of: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        validate_choice("kind", self.kind, ("mathematics", "wording"))
        if self.get_formula_changes() == Formula() and not self.has_code:
            raise ValueError(
                f"{type(self).__name__} needs a formula, a declaration, a statement or checks"
            )

    @property
    def has_code(self) -> bool:
        """Whether the amendment has a Python statement or checks of its own."""
        return self.statement is not None or bool(self.checks)

    def get_formula_changes(self) -> Formula:
        """Return the parts of the claim's formula that this amendment changes.

        Returns
        -------
        Formula
            Its `latex` is empty if the amendment keeps the claim's formula.
        """
        latex, where = self.formula, self.where
        if isinstance(self, Assumption):  # its formula is a condition
            latex, where = "", where or latex
        return create_formula(type(self).__name__, latex, self.variables, where, self.definitions)


class Correction(Amendment):
    """The corrected form of a false claim. If it holds, the verdict is "erratum".

    Attributes
    ----------
    says : str
        The correction, in plain text.
    formula : str, optional
        The corrected formula, in LaTeX.
    variables, where, definitions : optional
        Declarations that are added to the claim's, or that replace one of the same name.
    statement : object, optional
        The corrected statement; by default, the claim's.
    checks : list of Check, optional
        The checks of the corrected statement; by default, the claim's.
    kind : {"mathematics", "wording"}, default "mathematics"
        Reports list slips of wording apart from errors of mathematics.
    consequence_of : str, optional
        The claim whose error this one repeats or inherits. Reports count that error once.

    Raises
    ------
    ValueError
        If only `says` is given, or `kind` is invalid.

    Examples
    --------
    >>> Correction("The factor is 2.", formula="2n", statement=lambda n: 2 * n)
    Correction(says='The factor is 2.', formula='2n')
    """


class Assumption(Amendment):
    """A condition that a claim omits. If the claim holds only under it, it is "conditional".

    Attributes
    ----------
    says : str
        The condition, in plain text.
    where : str, optional
        The condition in LaTeX, which is added to the claim's.
    formula : str, optional
        The condition as reports display it; it serves as `where` if that is not given.
    variables, definitions : dict, optional
        Declarations that are added to the claim's, or that replace one of the same name.
    statement : object, optional
        The statement under the condition; by default, the claim's.
    checks : list of Check, optional
        Checks that are restricted to the condition; by default, the claim's.
    kind, consequence_of : str, optional
        As for `Correction`.

    Raises
    ------
    ValueError
        If only `says` is given, or `kind` is invalid.

    Examples
    --------
    >>> from exactrecall.claims import exhaustive
    >>> check = exhaustive(n=range(9))(lambda statement, n: (statement(n), abs(n)))
    >>> Assumption("n is nonnegative.", formula="n >= 0", checks=[check])
    Assumption(says='n is nonnegative.', formula='n >= 0')
    """


@dataclass(frozen=True)
class Damage:
    """A declaration that the source is illegible. The claim's statement is the restored reading.

    Attributes
    ----------
    reason : str
        Why the copy of the source cannot be read.
    restored : str, optional
        The restored formula, in LaTeX. It is checked in place of the claim's `formula`.

    Examples
    --------
    >>> Damage("The exponent is missing.", restored="2^n").restored
    '2^n'
    """

    reason: str
    _: KW_ONLY
    restored: str = ""


class Reading(NamedTuple):
    """One version of a claim. `name` is "stated", "restored", "corrected" or "assumed"."""

    name: str
    statement: Any
    checks: Sequence[Check]


@dataclass(frozen=True, eq=False)
class Claim:
    r"""One statement of a paper: a formula, or a Python statement with its checks, or both.

    Attributes
    ----------
    name : str
        The identifier within the paper: a word or a LaTeX label, such as ``eq:sum``.
    says : str
        The statement, in plain text.
    formula : str, optional
        The statement in LaTeX, as transcribed. It is checked if the claim gives `variables`,
        `where` or `definitions`, is in a `Section`, or has neither a statement nor checks.
    not_evaluated : str, optional
        The reason why `formula` is only displayed. It turns the check of the formula off.
    variables, where, definitions : optional
        Declarations as for `exactrecall.equations.check_equation`, added to those of the paper.
    domain : str, optional
        The values for which the statement is claimed, in plain text.
    covers : list of str, optional
        The paper's labels that the claim covers; by default, `name`.
    statement : object, optional
        The executable statement, usually a function. Each check receives it.
    checks : list of Check, optional
        The checks, which run in order until one refutes the statement.
    mutants : mapping of str to object, optional
        Plausible wrong statements, by description. Each must be refuted, and each check must
        refute one of them or the original of an amended claim. Without checks, they are LaTeX
        formulas, in addition to the automatic mutants.
    amendment : Correction or Assumption, optional
        The reading that is checked if the statement is refuted.
    damage : Damage, optional
        Declares that the source is illegible.
    uses : list of str, optional
        The names or labels of the claims on which the proof depends.
    affects : list of str, optional
        Other claims to which an error in this one propagates.
    rests_on : list of str, optional
        Steps of the proof that no program checks. If there are any, no evidence is general.
    expect : str, default "holds"
        The expected `Verdict`.
    supplementary : bool, default False
        Whether the statement is a paraphrase or an extension, which the source does not make.
        Reports do not count it among the source's errors.
    source : (str, int), optional
        The path and line to which reports link; by default, those of the constructor's call.

    Raises
    ------
    TypeError
        If a list, a declaration or `mutants` has the wrong type.
    ValueError
        If `name` or `expect` is invalid, declarations or `not_evaluated` have no formula to apply
        to, an amended claim has nothing to check, or a Python check has no mutant.

    Examples
    --------
    >>> Claim("eq:odd", "", formula=r"\sum_{k=1}^n (2k - 1) = n^2", variables={"n": "natural"})
    Claim(name='eq:odd', says='', expect='holds')
    >>> from exactrecall.claims import exhaustive
    >>> check = exhaustive(n=range(5))(lambda statement, n: (statement(n), n + n))
    >>> Claim("eq1", "2n = n + n", statement=lambda n: 2 * n, checks=[check], mutants={"n": abs})
    Claim(name='eq1', says='2n = n + n', expect='holds')
    """

    name: str
    says: str
    _: KW_ONLY
    formula: str = field(default="", repr=False)
    not_evaluated: str = field(default="", repr=False)
    variables: Variables | None = field(default=None, repr=False)
    where: str | None = field(default=None, repr=False)
    definitions: Definitions | None = field(default=None, repr=False)
    domain: str = field(default="", repr=False)
    covers: Sequence[str] = field(default=(), repr=False)
    statement: Any = field(default=None, repr=False)
    checks: Sequence[Check] = field(default=(), repr=False)
    mutants: Mapping[str, Any] = field(default_factory=dict, repr=False)
    amendment: Amendment | None = field(default=None, repr=False)
    damage: Damage | None = field(default=None, repr=False)
    uses: Sequence[str] = field(default=(), repr=False)
    affects: Sequence[str] = field(default=(), repr=False)
    rests_on: Sequence[str] = field(default=(), repr=False)
    expect: str = "holds"
    supplementary: bool = field(default=False, repr=False)
    source: tuple[str, int] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not is_claim_name(self.name):
            raise ValueError(
                "a claim's name must be printable text with no space at either end, "
                f"not {format_truncated(self.name)}"
            )
        validate_choice(f"{self.name}: expect", self.expect, tuple(Verdict))
        for name in ("covers", "uses", "affects", "rests_on"):
            self._validate_list(name, getattr(self, name), str, "strings")
        self._validate_list("checks", self.checks, Check, "decorated checks")
        if self.amendment:
            self._validate_list("checks", self.amendment.checks, Check, "decorated checks")
        if not isinstance(self.mutants, Mapping):
            raise TypeError(f"{self.name}: mutants must be a dict from description to statement")
        if self.has_declarations and not self.get_formula().latex:
            raise ValueError(f"{self.name}: variables, where and definitions need a formula")
        if self.not_evaluated and (self.has_declarations or not self.displayed_formula):
            raise ValueError(f"{self.name}: not_evaluated needs a formula with no declarations")
        if self.amendment and not self.checks and not self.displayed_formula:
            raise ValueError(f"{self.name}: an amendment needs a check that refutes the original")
        # A mutant shows that a check can fail. A Lean proof and a refutation do not need one.
        methods = {check.method for check in self.readings[-1].checks}
        if (
            methods - {LEAN_METHOD, FORMULA_METHOD}
            and not self.mutants
            and self.expect != Verdict.REFUTED
        ):
            raise ValueError(f"{self.name}: a checked claim needs a mutant, to show it can fail")
        object.__setattr__(self, "covers", tuple(self.covers or [self.name]))
        object.__setattr__(self, "source", self.source or _find_constructor_call())

    def _validate_list(self, name: str, items: Any, item_type: type, description: str) -> None:
        if not isinstance(items, list | tuple) or not all(isinstance(x, item_type) for x in items):
            raise TypeError(
                f"{self.name}: {name} must be a list of {description}, "
                f"not {format_truncated(items)}"
            )

    @property
    def displayed_formula(self) -> str:
        """The restored formula if there is one, and otherwise `formula`."""
        return (self.damage and self.damage.restored) or self.formula

    @property
    def has_declarations(self) -> bool:
        """Whether the claim gives `variables`, `where` or `definitions`, even if empty."""
        return any(value is not None for value in (self.variables, self.where, self.definitions))

    def get_formula(self) -> Formula:
        """Return the displayed formula with the claim's own declarations.

        Returns
        -------
        Formula
            It lacks the declarations of the paper; `Paper.get_formulas` adds them.
        """
        declarations = self.variables, self.where, self.definitions
        return create_formula(self.name, self.displayed_formula, *declarations)

    @property
    def readings(self) -> list[Reading]:
        """The original reading, followed by the amended reading if there is one."""
        original = Reading("restored" if self.damage else "stated", self.statement, self.checks)
        if (amendment := self.amendment) is None:
            return [original]
        name = "assumed" if isinstance(amendment, Assumption) else "corrected"
        statement = self.statement if amendment.statement is None else amendment.statement
        return [original, Reading(name, statement, amendment.checks or self.checks)]


@dataclass(frozen=True, eq=False)
class Definition(Claim):
    """Notation, which is neither true nor false. Its checks, if any, compare code with it.

    To compare a Python function with `formula`, bind its left side to the function in
    `definitions`. To use the definition in other formulas, pass `notation` as their `definitions`.

    Attributes
    ----------
    name, says, formula, not_evaluated, variables, where, definitions, domain, covers
        As for `Claim`.
    statement, checks, mutants, amendment, damage, uses, affects, rests_on, supplementary, source
        As for `Claim`.
    expect : str, default "definition"
        The expected `Verdict`.

    Examples
    --------
    >>> Definition("eq2", "n is the dimension.").expect
    'definition'
    >>> Definition("eq3", "Triangular numbers.", formula="T_{n} := n (n + 1) / 2").notation
    {'T_{n}': 'n (n + 1) / 2'}
    """

    expect: str = field(default="definition", kw_only=True)

    @property
    def notation(self) -> dict[str, str]:
        """The right side of the displayed formula by its left side, as `definitions` takes it."""
        if not (notation := split_definition(self.displayed_formula)):
            raise ValueError(f"{self.name}: the formula must have the form `pattern = body`")
        return notation


def split_definition(latex: str) -> dict[str, str]:
    """Return the right side of `latex` by its left side, or {} if it is not an equation."""
    sides = re.split(r":?=|\\(?:coloneqq|triangleq|equiv)\b", latex, maxsplit=1)
    return {sides[0].strip(): sides[1].strip()} if len(sides) == 2 else {}


def _find_constructor_call() -> tuple[str, int] | None:
    """Return the path and line of the innermost frame outside a constructor."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_code.co_name not in ("__init__", "__post_init__"):
            return frame.f_code.co_filename, frame.f_lineno
    return None


def is_claim_name(name: object) -> bool:
    """Return whether `name` can identify a claim. It is never used as a file name."""
    return isinstance(name, str) and name.isprintable() and name == name.strip() != ""


def validate_name(description: str, name: Any) -> None:
    """Raise ValueError unless `name` is usable in an id, a glob pattern and a file name."""
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.+'()-]*", name):
        raise ValueError(
            f"{description} must be letters, digits and _.+-'(), not {format_truncated(name)}"
        )
