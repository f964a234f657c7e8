"""The fields about one claim that the errata, the status page and `explain` share."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exactrecall.claims._model.check import FORMULA_METHOD
from exactrecall.claims._model.claim import Amendment, Assumption, Verdict
from exactrecall.claims._model.formula import (
    PYTHON_BODY,
    TRUSTED_FUNCTION_PREFIX,
    Formula,
    describe_definitions,
)
from exactrecall.claims._model.result import Evidence, Result
from exactrecall.claims._reports.markup import Markup
from exactrecall.claims._reports.witnesses import typeset_witness
from exactrecall.claims._reports.wording import list_attempts, list_next_steps


class Field(NamedTuple):
    """A heading with `content` in the markup language, a displayed LaTeX `formula`, or both."""

    heading: str
    content: str
    formula: str = ""


def format_fields(fields: list[Field], markup: Markup) -> list[str]:
    """Return a block for each field that is not empty."""
    return [markup.format_field(*field) for field in fields if field.content or field.formula]


def build_formula_field(heading: str, latex: str, result: Result, markup: Markup) -> Field:
    """Return a field that displays `latex`, or that quotes it if it may use unknown commands."""
    is_rejected = any(item.check.method == FORMULA_METHOD for item in result.evidence)
    is_manuscript = result.claim.source is not None and result.claim.source[0].endswith(".tex")
    if not result.formula_checked and (is_rejected or is_manuscript):
        return Field(heading, markup.format_text(latex))
    return Field(heading, "", latex)


def iter_formula_fields(heading: str, result: Result, markup: Markup) -> Iterator[Field]:
    """Yield the transcribed formula under `heading`, and then any damage to it."""
    yield build_formula_field(heading, result.claim.formula, result, markup)
    if damage := result.claim.damage:
        yield Field("Damage", markup.format_prose(damage.reason))
        yield build_formula_field("Restored", damage.restored, result, markup)


def build_amendment_field(amendment: Amendment, markup: Markup) -> Field:
    """Return the text of `amendment`, with its formula or else its condition."""
    formula = amendment.formula or amendment.where or ""
    heading = "Assumption" if isinstance(amendment, Assumption) else "Correction"
    return Field(heading, markup.format_prose(amendment.says), formula)


def format_declarations(formula: Formula, markup: Markup) -> str:
    """Format the domains, the definitions and the condition of `formula`."""
    parts = [
        f"{markup.format_math(name)}: {_format_domain(domain, markup)}"
        for name, domain in formula.variables.items()
    ]
    parts += [
        f"{markup.format_math(pattern)}: {markup.format_text(body)}"
        if body == PYTHON_BODY or is_builtin_name(body)
        else markup.format_math(f"{pattern} := {body}")
        for pattern, body in describe_definitions(formula.definitions).items()
    ]
    if formula.where:
        parts.append(f"where {markup.format_math(formula.where)}")
    return "; ".join(parts)


def is_builtin_name(body: str) -> bool:
    """Return whether the `body` of a definition has the form of a builtin's name, not of LaTeX."""
    return bool(re.fullmatch("[a-z][a-z_]{2,}", body))


def _format_domain(domain: str, markup: Markup) -> str:
    """Format a declared domain. That of an array, such as ``{0,1}^n``, is typeset."""
    if not (match := re.fullmatch(r"(\{[^{}]*\}|[a-z ]+)\^(\w|\{[^{}]*\})(.*)", domain)):
        return markup.format_text(domain)
    entries, shape, rest = match.groups()
    base = rf"\{{{entries[1:-1]}\}}" if entries[0] == "{" else rf"\text{{{entries}}}"
    return markup.format_math(f"{base}^{shape}") + markup.format_text(rest)


def get_refutation(result: Result) -> Evidence | None:
    """Return the first evidence that has a witness, if any."""
    return next((item for item in result.evidence if item.finding.witness), None)


def format_refutation(result: Result, markup: Markup) -> str:
    """Format the witness of `result`; an empty string if there is none."""
    if not (item := get_refutation(result)):
        return ""
    return typeset_witness(item.finding.witness, markup, item.check.method == FORMULA_METHOD)


def format_trusted_item(text: str, markup: Markup) -> str:
    """Format one item of `Result.trusted`."""
    if markup.inline_math and text.startswith(TRUSTED_FUNCTION_PREFIX):
        pattern = text.removeprefix(TRUSTED_FUNCTION_PREFIX)
        return TRUSTED_FUNCTION_PREFIX + markup.format_math(pattern)
    return markup.format_prose(text)


def iter_open_fields(result: Result, markup: Markup) -> Iterator[Field]:
    """Yield what was tried and what to try next, if the claim is open."""
    if result.verdict is Verdict.OPEN:
        yield Field("Tried", markup.format_text("; ".join(list_attempts(result))))
        yield from (Field("Next", markup.format_text(step)) for step in list_next_steps(result))
