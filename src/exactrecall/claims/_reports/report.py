"""The report of a run, and the summaries that its formats share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from exactrecall._io.terminal import escape_control_characters
from exactrecall._tables.formatting.renderers import render
from exactrecall._tables.formatting.table import Table
from exactrecall.claims._model.check import Effort
from exactrecall.claims._model.claim import Definition, Strength, Verdict
from exactrecall.claims._model.result import Result
from exactrecall.claims._reports.findings import Category, classify_result, describe_findings
from exactrecall.claims._reports.markup import Markup
from exactrecall.claims._reports.wording import is_restored, summarize_evidence

SECTION_COLUMNS = ("Section", "Claims", "Proved", "Argued", "Tested", "Definitions", "Errors")


@dataclass(frozen=True, repr=False)
class Report:
    """The results of `verify`. ``report[name]`` is the result with that id or claim name.

    Attributes
    ----------
    results : tuple of Result
        The results, in the order of the papers.
    effort : Effort
        The options of the run.
    uncovered : tuple of str
        The labels that no claim covers, as "PAPER:LABEL".
    is_vacuous : bool
        Whether the run should have executed a check and executed none.

    Examples
    --------
    >>> from exactrecall.claims import Claim, Paper, verify
    >>> report = verify(Paper("p", [Claim("eq1", "Unchecked.")]), only="eq1")
    >>> report.ok, report.counts, report["eq1"].problems
    (False, {'open': 1}, ['expected holds, found open'])
    """

    results: tuple[Result, ...]
    effort: Effort
    uncovered: tuple[str, ...] = ()
    is_vacuous: bool = False

    def __repr__(self) -> str:
        return f"<Report: {self.summary}>"

    def __getitem__(self, name: str) -> Result:
        for result in self.results:
            if name in (result.id, result.claim.name):
                return result
        raise KeyError(name)

    def _repr_markdown_(self) -> str:
        return render(build_table(self), "markdown")

    @property
    def ok(self) -> bool:
        """Whether every result is ok, no label is uncovered and the run is not vacuous."""
        return not (self.uncovered or self.is_vacuous) and all(item.ok for item in self.results)

    @property
    def counts(self) -> dict[str, int]:
        """The number of claims with each verdict that occurs."""
        counts = Counter(result.verdict for result in self.results)
        return {verdict.value: counts[verdict] for verdict in Verdict if counts[verdict]}

    @property
    def summary(self) -> str:
        """One line with the verdict counts and the number of failures."""
        restored_count = sum(map(is_restored, self.results))
        counts = {"holds": 0, "holds on a restored reading": restored_count, **self.counts}
        counts["illegible"] = counts.get("illegible", 0) - restored_count
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if count)
        failure_count = sum(not result.ok for result in self.results) + len(self.uncovered)
        if skipped_count := sum(result.skipped for result in self.results):
            verdicts += f" ({skipped_count} skipped without --lean)"
        if self.is_vacuous:
            return f"{verdicts}; FAILED: nothing was checked"
        return f"{verdicts}; {f'{failure_count} FAILED' if failure_count else 'all as expected'}"


def build_table(report: Report) -> Table:
    """Build a table with one row for each claim.

    Parameters
    ----------
    report : Report
        The result of `verify`.

    Returns
    -------
    Table
        Each claim's id, labels, verdict, status, evidence, statement and strength, whether its
        formula was checked, and what was trusted.

    Examples
    --------
    >>> from exactrecall.claims import Paper, verify
    >>> report = verify(Paper("p", [Definition("eq1", "Notation.")]), only="eq1")
    >>> print(render(build_table(report), "csv"))
    claim,covers,verdict,as expected,evidence,statement,strength,formula checked,trusted
    p:eq1,eq1,definition,yes,,Notation.,,no,
    """
    columns = ["claim", "covers", "verdict", "as expected", "evidence", "statement"]
    return Table(
        [*columns, "strength", "formula checked", "trusted"],
        [
            [
                result.id,
                escape_control_characters(" ".join(result.claim.covers)),
                result.verdict.value,
                "yes" if result.ok else "NO",
                summarize_evidence(result),
                Markup(result.paper.inline_math).format_prose(result.claim.says),
                str(result.strength or ""),
                "yes" if result.formula_checked else "no",
                escape_control_characters("; ".join(result.trusted)),
            ]
            for result in report.results
        ],
        caption=report.summary,
    )


def format_totals(report: Report) -> str:
    """Return the counts of claims, strengths, formulas, mutants, findings and verdicts."""
    claims = [result for result in report.results if not isinstance(result.claim, Definition)]
    strengths = Counter(result.strength for result in claims)
    strength_counts = ", ".join(f"{strengths[strength]} {strength}" for strength in Strength)
    formulas = [result for result in report.results if result.claim.displayed_formula]
    witnesses = [witness for result in report.results for witness in result.mutants.values()]
    findings = describe_findings(report.results)
    return (
        f"Claims: {len(claims)} ({strength_counts}). "
        f"Definitions: {len(report.results) - len(claims)}.\n"
        f"Displayed formulas checked: {sum(result.formula_checked for result in formulas)} "
        f"of {len(formulas)}. Mutants refuted: {sum(map(bool, witnesses))} of {len(witnesses)}.\n"
        + (f"Findings: {findings}.\n" if findings else "")
        + f"Verdicts: {report.summary}."
    )


def count_section(results: Sequence[Result]) -> list[str]:
    """Return the cells of `SECTION_COLUMNS` that follow the title."""
    definition_count = sum(isinstance(result.claim, Definition) for result in results)
    strengths = Counter(result.strength for result in results)
    error_count = sum(classify_result(result) is Category.ERROR for result in results)
    counts = [len(results) - definition_count, *(strengths[strength] for strength in Strength)]
    return [str(count) for count in (*counts, definition_count, error_count)]


def group_by_trusted(results: Iterable[Result]) -> dict[str, list[str]]:
    """Return the names of the claims that rely on each trusted item, the most common first."""
    names = defaultdict(list)
    for result in results:
        for text in result.trusted:
            names[text].append(result.claim.name)
    return dict(sorted(names.items(), key=lambda item: -len(item[1])))


def list_theorems(results: Iterable[Result]) -> list[tuple[str, str]]:
    """Return the claim name and the statement of each Lean theorem that supports a claim."""
    return [
        (result.claim.name, item.theorem)
        for result in results
        for item in result.support
        if item.theorem
    ]


def group_by_section(results: Iterable[Result]) -> Iterator[tuple[str, Iterator[Result]]]:
    """Group consecutive results by section title."""
    return groupby(results, lambda result: result.section)
