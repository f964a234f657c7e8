"""The explanation of results, as text, Markdown or LaTeX."""

import re
from collections.abc import Iterator
from dataclasses import replace

from exactrecall._validation.scalars import validate_choice
from exactrecall.claims._checks import formula as formula_checks
from exactrecall.claims._model.check import FORMULA_METHOD, Outcome
from exactrecall.claims._model.claim import Claim, Definition, Strength
from exactrecall.claims._model.formula import Formula
from exactrecall.claims._model.paper import Paper
from exactrecall.claims._model.result import Evidence, Result, has_outcome
from exactrecall.claims._reports.fields import (
    Field,
    build_amendment_field,
    format_declarations,
    format_fields,
    format_refutation,
    format_trusted_item,
    is_builtin_name,
    iter_formula_fields,
    iter_open_fields,
)
from exactrecall.claims._reports.findings import (
    Category,
    classify_result,
    describe_category,
    find_related_findings,
)
from exactrecall.claims._reports.markup import LATEX_MACROS, LatexMarkup, MarkdownMarkup, Markup
from exactrecall.claims._reports.witnesses import typeset_greek_names, typeset_witness
from exactrecall.claims._reports.wording import (
    METHOD_PHRASES,
    describe_formula_check,
    describe_support,
    describe_verdict,
)

_MARKUPS = {"text": Markup, "markdown": MarkdownMarkup, "latex": LatexMarkup}
_SYMBOL = re.compile(r"(?:\\(?:operatorname|begin|end)\{\w+\}|\\[A-Za-z]+|[A-Za-z])")
# A symbol with optional indices and arguments. Any other pattern is always listed.
_NAMED_PATTERN = re.compile(_SYMBOL.pattern + r"(_\{[^{}]*\})?(\(.*\))?")
_RELATED_TITLE = "Related findings, as the paper declares them (not checked in this run)"


def explain(*results: Result, format: str = "text") -> str:
    """Format results as ``exactrecall explain`` prints them.

    Parameters
    ----------
    *results : Result
        Results of a report, such as those that cover one equation.
    format : {"text", "markdown", "latex"}, default "text"
        LaTeX is a fragment that needs amsmath, amssymb and graphicx.

    Returns
    -------
    str
        Each claim's statement, verdict, witness, amendment, evidence and mutants; then the errors
        that affect the claims, and the consequences of those errors and of their own.

    Raises
    ------
    ValueError
        If `format` is invalid.

    Examples
    --------
    >>> from exactrecall.claims import Definition, Paper, verify
    >>> report = verify(Paper("p", [Definition("eq1", "Notation.")]), only="eq1")
    >>> print(explain(report["eq1"]))
    p:eq1
      Statement    Notation.
      Covers       eq1
      Verdict      definition
    """
    validate_choice("format", format, tuple(_MARKUPS))
    parts = [LATEX_MACROS + "\n"] if format == "latex" else []
    related: dict[tuple[Paper, Claim], str] = {}
    labels = {label for item in results for label in item.claim.covers if label != item.claim.name}
    ordered = sorted(results, key=lambda item: item.claim.name not in labels)  # the equation first
    if len(ordered) > 1:
        markup = _MARKUPS[format](inline_math=False)
        verdicts = (
            f"{item.claim.name}: {describe_verdict(item, with_strength=True)}" for item in ordered
        )
        fields = [Field("", markup.format_text(verdict)) for verdict in verdicts]
        parts.append(_format_entry(f"{len(ordered)} claims", fields, markup))
    for result in ordered:
        markup = _MARKUPS[format](result.paper.inline_math)
        parts.append(_format_entry(result.id, list(_iter_fields(result, markup)), markup))
        for claim, relation in find_related_findings(result.paper, result.claim).items():
            related.setdefault((result.paper, claim), relation)
    for result in results:
        related.pop((result.paper, result.claim), None)
    if related:
        parts.append(markup.join_blocks([markup.format_strong(f"{_RELATED_TITLE}:")]))
    for (paper, claim), relation in related.items():
        markup = _MARKUPS[format](paper.inline_math)
        heading = "Supplement" if claim.supplementary else "Statement"
        fields = [Field(heading, markup.format_prose(claim.says))]
        fields += [build_amendment_field(claim.amendment, markup)] if claim.amendment else []
        parts.append(_format_entry(f"{paper.get_id(claim)} {relation}", fields, markup))
    return "\n".join(parts)


def _format_entry(title: str, fields: list[Field], markup: Markup) -> str:
    heading = markup.format_heading(3, markup.format_text(title))
    return markup.join_blocks([heading, *format_fields(fields, markup)])


def _iter_fields(result: Result, markup: Markup) -> Iterator[Field]:
    claim, text, prose = result.claim, markup.format_text, markup.format_prose
    yield Field("Section", prose(result.section))
    yield Field("Statement", prose(claim.says))
    yield from iter_formula_fields("Formula", result, markup)
    yield Field("Domain", prose(claim.domain))
    yield Field("Covers", text(", ".join(claim.covers)))
    yield Field("Verdict", describe_verdict(result))
    yield Field("Counted as", text(_describe_attribution(result)))
    yield from (Field("Problem", text(problem)) for problem in result.problems)
    yield Field("Strength", text(_describe_strength(result)))
    yield Field("Reason", prose(claim.not_evaluated))
    yield Field("Witness", format_refutation(result, markup))
    if claim.amendment:
        yield build_amendment_field(claim.amendment, markup)
    yield Field("Affects", text(", ".join(other.name for other in result.affected)))
    formulas = result.paper.get_formulas(claim)
    if formulas:
        checker = formula_checks.FormulaChecker(
            formulas[0], timeout=0, is_definition=isinstance(claim, Definition)
        )
        declarations = _omit_unused_builtins(checker.omit_unused_declarations())
        yield Field("Declared", format_declarations(declarations, markup))
    if formulas and claim.amendment:
        yield Field("Amended", format_declarations(claim.amendment.get_formula_changes(), markup))
    for item in result.evidence:
        yield Field("Evidence", typeset_greek_names(_describe_evidence(item), markup))
        yield Field("", prose(item.check.argument))
        yield Field("Theorem", text(item.theorem))
    yield from iter_open_fields(result, markup)
    yield Field("Trusted", "; ".join(format_trusted_item(item, markup) for item in result.trusted))
    yield Field("Uses", text(", ".join(claim.uses)))
    yield Field("Calls", text(", ".join(result.called_claims)))
    yield from _iter_mutant_fields(result, markup)


def _describe_strength(result: Result) -> str:
    support = describe_support(result, METHOD_PHRASES)
    parts = [f"{result.strength} {support}" if result.strength else ""]
    parts.append(describe_formula_check(result))
    if result.strength is not Strength.PROVED and has_outcome(result.evidence, Outcome.SKIPPED):
        parts.append("its Lean proof runs only with --lean")
    return "; ".join(filter(None, parts))


def _omit_unused_builtins(formula: Formula) -> Formula:
    """Return `formula` without each builtin whose symbol occurs nowhere else in it."""
    builtins = {
        pattern for pattern, body in formula.definitions.items() if is_builtin_name(str(body))
    }
    texts = [formula.latex, formula.where or ""]
    texts += [
        body
        for pattern, body in formula.definitions.items()
        if isinstance(body, str) and pattern not in builtins
    ]
    symbols = set(_SYMBOL.findall(" ".join(texts)))
    definitions = {
        pattern: body
        for pattern, body in formula.definitions.items()
        if pattern not in builtins
        or not symbols.isdisjoint(_SYMBOL.findall(pattern)[:1])
        or not _NAMED_PATTERN.fullmatch(pattern)
    }
    return replace(formula, definitions=definitions)


def _describe_attribution(result: Result) -> str:
    if result.claim.supplementary:
        return "a supplementary statement, which the source does not make"
    category, cause = classify_result(result), result.paper.get_cause(result.claim)
    if category is Category.CONSEQUENCE and cause:
        return f"a consequence of {cause.name}, and not a further error"
    return describe_category(category) if category is Category.WORDING else ""


def _iter_mutant_fields(result: Result, markup: Markup) -> Iterator[Field]:
    declared = result.claim.mutants
    for name, witness in result.mutants.items():
        if witness and name in declared:
            values = typeset_witness(witness, markup, has_latex_names=not result.claim.checks)
            yield Field("Mutant", f"{markup.format_prose(name)}: refuted, {values}")
    if automatic := [bool(item) for name, item in result.mutants.items() if name not in declared]:
        yield Field("Mutants", f"{sum(automatic)} of {len(automatic)} automatic mutants refuted")
    for name in result.surviving_mutants:
        kind, _, latex = name.partition(": ")
        content = (
            markup.format_prose(name)
            if name in declared
            else f"{markup.format_text(kind)}: {markup.format_math(latex)}"
        )
        reason = result.judgement.mutant_errors.get(name)
        yield Field(
            "Survivor", content + markup.format_text(f" (undecided: {reason})" if reason else "")
        )


def _describe_evidence(item: Evidence) -> str:
    finding = item.finding
    parts = [f"{finding.outcome} as {item.reading}"]
    if finding.outcome is Outcome.SUPPORTED:
        parts.append("general" if item.general else "not general")
        is_counted = finding.cases > 1 and item.check.method != FORMULA_METHOD  # in its detail
        parts.append(f"{finding.cases:,} cases" if is_counted else "")
    return f"{item.check.method}: {'; '.join(filter(None, [*parts, finding.detail]))}"
