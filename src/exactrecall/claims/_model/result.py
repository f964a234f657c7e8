"""The result of one claim: a Result has a Judgement, whose Evidence has Findings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from exactrecall.claims._model.check import Check, Finding, Outcome, ProofFinding
from exactrecall.claims._model.claim import Claim, Definition, Strength, Verdict
from exactrecall.claims._model.paper import Paper
from exactrecall.claims._model.witness import summarize_witness

_TRUSTED_ARGUMENT = "the written argument that a check covers the whole domain"
_TRUSTED_THEOREM = "that the quoted Lean theorem states the claim"
_TRUSTED_TRANSLATION = "that the Python statement and its checks match the displayed formula"


class StatementUse(NamedTuple):
    """A use of the claim `name`. `is_superseded` if its amendment replaces the statement used."""

    name: str
    is_superseded: bool = False


@dataclass(frozen=True)
class Evidence:
    """The finding of one check on one reading of a claim.

    Attributes
    ----------
    check : Check
        The check, without its code.
    reading : str
        "stated", "restored", "corrected" or "assumed".
    finding : Finding
        What the check returned.
    general : bool, default False
        Whether the finding is support on the claim's whole domain.
    called : tuple
        The other claims whose statements the check called. Each item has a `name`.
    unproved : tuple of str
        The names of the dependencies that keep the finding from being general.
    is_ineffective : bool, default False
        Whether the finding is inconclusive because the check refuted no mutant.

    Examples
    --------
    >>> from exactrecall.claims import verify
    >>> evidence = verify("danforth1991", only="eq89")["eq89"].evidence[0]
    >>> evidence.check.method, evidence.reading, evidence.finding.outcome.value
    ('formula', 'stated', 'supported')
    """

    check: Check
    reading: str
    finding: Finding
    general: bool = False
    called: tuple[StatementUse, ...] = ()
    unproved: tuple[str, ...] = ()
    is_ineffective: bool = False

    @property
    def is_proof(self) -> bool:
        """Whether the finding is a machine-checked proof on the claim's whole domain."""
        return self.general and isinstance(self.finding, ProofFinding)

    @property
    def theorem(self) -> str:
        """The statement that Lean proved, or an empty string."""
        return self.finding.theorem if isinstance(self.finding, ProofFinding) else ""


def has_outcome(evidence: Iterable[Evidence], outcome: Outcome) -> bool:
    """Return whether any finding of `evidence` has this outcome."""
    return any(item.finding.outcome is outcome for item in evidence)


@dataclass(frozen=True)
class Judgement:
    """What a worker computes for a claim. It contains no code, so that it can be pickled.

    `mutant_witnesses` has an empty witness for a mutant that survived. `mutant_errors` has the
    reason why a check could not decide a mutant.
    """

    verdict: Verdict
    evidence: tuple[Evidence, ...] = ()
    mutant_witnesses: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    mutant_errors: Mapping[str, str] = field(default_factory=dict)
    is_formula_checked: bool = False


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict of one claim and its evidence.

    Attributes
    ----------
    paper : Paper
        The paper that contains the claim.
    claim : Claim
        The claim.
    judgement : Judgement
        The data behind `verdict`, `evidence` and `mutants`.
    seconds : float
        The elapsed time of the claim's checks.
    affected : tuple of Claim
        If there is a witness, the claims to which the error propagates.

    Examples
    --------
    >>> from exactrecall.claims import Definition, verify
    >>> result = verify(Paper("p", [Definition("eq1", "n is the dimension.")]))["eq1"]
    >>> result.id, result.verdict.value, result.ok
    ('p:eq1', 'definition', True)
    """

    paper: Paper
    claim: Claim
    judgement: Judgement
    seconds: float = field(default=0.0, compare=False)
    affected: tuple[Claim, ...] = ()

    def __repr__(self) -> str:
        return f"<{self.id}: {self.verdict}{'' if self.ok else ', FAILED'}>"

    @property
    def id(self) -> str:
        """The claim's id, "PAPER:CLAIM"."""
        return self.paper.get_id(self.claim)

    @property
    def section(self) -> str:
        """The title of the claim's section."""
        return self.paper.get_section(self.claim)

    @property
    def verdict(self) -> Verdict:
        """The computed verdict."""
        return self.judgement.verdict

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        """The evidence for the original reading, followed by that for the amended reading."""
        return self.judgement.evidence

    @property
    def mutants(self) -> Mapping[str, Mapping[str, str]]:
        """The witness against each mutant, which is empty if the mutant survived."""
        return self.judgement.mutant_witnesses

    @property
    def surviving_mutants(self) -> list[str]:
        """The names of the mutants that no check refuted."""
        return [name for name, witness in self.mutants.items() if not witness]

    @property
    def general(self) -> bool:
        """Whether some evidence covers the claim's whole domain."""
        return any(item.general for item in self.evidence)

    @property
    def support(self) -> list[Evidence]:
        """The evidence that supports the reading which holds; empty if none holds."""
        if self.verdict in (Verdict.OPEN, Verdict.REFUTED):
            return []
        return [
            item
            for item in self.evidence
            if item.finding.outcome is Outcome.SUPPORTED
            and item.reading == self.evidence[-1].reading
        ]

    @property
    def strongest_support(self) -> list[Evidence]:
        """The items of `support` that give the claim its strength."""
        proofs = [item for item in self.support if item.is_proof]
        return proofs or [item for item in self.support if item.general] or self.support

    @property
    def strength(self) -> Strength | None:
        """The strength of `support`; None for a definition, or if there is no support."""
        if isinstance(self.claim, Definition) or not self.support:
            return None
        if any(item.is_proof for item in self.support):
            return Strength.PROVED
        return Strength.ARGUED if self.general else Strength.TESTED

    @property
    def formula_checked(self) -> bool:
        """Whether the displayed formula, or its restored reading, was itself evaluated."""
        return self.judgement.is_formula_checked

    @property
    def called_claims(self) -> list[str]:
        """The names of the other claims whose statements the checks called."""
        return list(dict.fromkeys(use.name for item in self.evidence for use in item.called))

    @property
    def trusted(self) -> list[str]:
        """What the verdict and its strength rely on, and no program checked."""
        refutations = [item for item in self.evidence if item.finding.witness]
        decisive = self.strongest_support
        trusted = [text for item in (*refutations, *decisive) for text in item.finding.trusted]
        if self.strength is Strength.ARGUED:
            trusted.append(_TRUSTED_ARGUMENT)
        elif self.strength is Strength.PROVED and all(item.theorem for item in decisive):
            trusted.append(_TRUSTED_THEOREM)
        if (refutations or decisive) and self.claim.displayed_formula and not self.formula_checked:
            trusted.append(_TRUSTED_TRANSLATION)
        return list(dict.fromkeys([*trusted, *self.claim.rests_on]))

    @property
    def witness(self) -> Mapping[str, str] | None:
        """The first witness against the claim, or None."""
        return next(filter(None, (item.finding.witness for item in self.evidence)), None)

    @property
    def skipped(self) -> bool:
        """Whether the claim has checks and none of them ran."""
        return {item.finding.outcome for item in self.evidence} == {Outcome.SKIPPED}

    @property
    def problems(self) -> list[str]:
        """A message for each way in which the result differs from the expected one."""
        if self.skipped:
            return []
        is_unexpected = self.verdict != self.claim.expect
        problems = [f"expected {self.claim.expect}, found {self.verdict}"] if is_unexpected else []
        for item in self.evidence:
            check, finding = item.check.description, item.finding
            if finding.outcome is Outcome.ERROR:
                problems.append(
                    f"error in {check}, on the {item.reading} reading: {finding.detail}"
                )
            elif is_unexpected and finding.outcome is Outcome.INCONCLUSIVE:
                problems.append(f"{check} is inconclusive: {finding.detail}")
            elif is_unexpected and finding.outcome is Outcome.REFUTED:
                witness = summarize_witness(finding.witness)
                problems.append(f"{check} refutes it as {item.reading}: {witness}")
        if not has_outcome(self.evidence, Outcome.ERROR):
            errors = self.judgement.mutant_errors
            for name in (name for name in self.surviving_mutants if name in self.claim.mutants):
                reason = f" ({errors[name]})" if name in errors else ""
                problems.append(f"no check refutes the mutant: {name}{reason}")
        return problems

    @property
    def ok(self) -> bool:
        """Whether there are no `problems`."""
        return not self.problems
