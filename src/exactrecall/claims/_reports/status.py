"""The status page of a paper: totals by section, and an entry for each claim."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from exactrecall.claims._model.claim import Claim
from exactrecall.claims._model.formula import TRUSTED_FUNCTION_PREFIX
from exactrecall.claims._model.result import Result
from exactrecall.claims._reports.fields import (
    Field,
    build_amendment_field,
    build_formula_field,
    format_fields,
)
from exactrecall.claims._reports.findings import Category, classify_result, describe_category
from exactrecall.claims._reports.markup import Markup
from exactrecall.claims._reports.pages import ERRATA_PAGE, STATUS_PAGE, Page
from exactrecall.claims._reports.report import (
    SECTION_COLUMNS,
    Report,
    count_section,
    format_totals,
    group_by_section,
)
from exactrecall.claims._reports.wording import (
    EVALUATION_PHRASE,
    describe_strength,
    describe_verdict,
)

_EVIDENCE_LEGEND = (
    "A claim is proved if a program checked a proof of its displayed formula, or of the Lean "
    "theorem quoted. It is argued if a program checked steps, and a written argument or computer "
    "algebra carries them to the whole domain. It is tested if only stated cases were checked. "
    "The strength of an amended claim is that of its amendment. A mutant is a deliberately "
    "altered claim, whose refutation shows that the checks can fail. Most are generated, and "
    "some of those are true, such as one that exchanges the arguments of a symmetric function."
)
_TRUST_ANCHOR = "section-trust"


class StatusPage(Page):
    """The blocks of the status page. Links to source files are relative to `output_directory`."""

    def __init__(
        self,
        report: Report,
        markup_type: type[Markup],
        output_directory: str | os.PathLike[str] | None = None,
    ) -> None:
        super().__init__(report, markup_type, STATUS_PAGE)
        self._directory = None if output_directory is None else Path(output_directory).resolve()
        counts = Counter(text for item in report.results for text in _list_trusted_items(item))
        self._trusted_counts = dict(counts.most_common())
        self._errors: dict[Claim, list[Claim]] = defaultdict(list)
        for result in report.results:
            if classify_result(result) in (Category.ERROR, Category.CONSEQUENCE):
                for claim in result.affected:
                    self._errors[claim].append(result.claim)
        self._findings_by_label: dict[str, list[Claim]] = defaultdict(list)
        for result in report.results:
            if result.witness:
                for label in set(result.claim.covers) - {result.claim.name}:
                    self._findings_by_label[label].append(result.claim)

    def iter_blocks(self, level: int) -> Iterator[str]:
        """Yield the page below its title. Its sections have headings of this `level`."""
        markup = self.markup
        yield from map(markup.format_text, format_totals(self.report).splitlines())
        yield _EVIDENCE_LEGEND
        sections = [(title, list(items)) for title, items in group_by_section(self.report.results)]
        titles = [markup.format_prose(title) or "Claims" for title, _ in sections]
        rows = [
            [markup.format_link(title, STATUS_PAGE, f"section-{index}"), *count_section(results)]
            for index, (title, (_, results)) in enumerate(zip(titles, sections, strict=True))
        ]
        yield markup.format_table([SECTION_COLUMNS, *rows]) if len(rows) > 1 else ""
        for index, (_, results) in enumerate(sections):
            yield markup.format_heading(level, titles[index], f"section-{index}")
            for result in results:
                yield from self._iter_entry_blocks(level + 1, result)
        if self._trusted_counts:
            yield markup.format_heading(level, "Taken on trust", _TRUST_ANCHOR)
            yield "No program checked the following. The entries above cite them by number."
        for number, (text, count) in enumerate(self._trusted_counts.items(), 1):
            noun = "claim" if count == 1 else "claims"
            label = markup.format_strong(f"{number}.")
            yield f"{label} {markup.format_prose(text)} ({count} {noun})"

    def _iter_entry_blocks(self, level: int, result: Result) -> Iterator[str]:
        markup, claim = self.markup, result.claim
        yield self.format_claim_heading(level, result, describe_verdict(result, with_strength=True))
        domain = f" Domain: {claim.domain}." if claim.domain else ""
        yield markup.format_paragraph(markup.format_prose(claim.says + domain))
        fields = [build_formula_field("", claim.displayed_formula, result, markup)]
        if claim.amendment and result.witness:
            fields.append(build_amendment_field(claim.amendment, markup))
        fields += [Field("In Lean", markup.format_text(item.theorem)) for item in result.support]
        fields += [Field("Problem", markup.format_text(problem)) for problem in result.problems]
        yield from format_fields(fields, markup)
        yield markup.format_note(" ".join(filter(None, self._iter_sentences(result))))

    def _iter_sentences(self, result: Result) -> Iterator[str]:
        markup, claim = self.markup, result.claim
        if claim.supplementary:
            yield "This statement is supplementary: the source does not make it."
        strength = describe_strength(result)
        yield markup.format_text(strength)
        if result.formula_checked:
            yield "" if EVALUATION_PHRASE in strength else "The formula was evaluated."
        elif claim.displayed_formula:
            reason = markup.format_prose(claim.not_evaluated.rstrip("."))
            yield "The formula was not checked" + (f": {reason}." if reason else ".")
        category = classify_result(result)
        called = map(self.paper.get_claim, [*claim.uses, *result.called_claims])
        trusted_items = _list_trusted_items(result)
        numbers = ", ".join(
            str(number)
            for number, text in enumerate(self._trusted_counts, 1)
            if text in trusted_items
        )
        references = {
            "Errata": category and self.link_claim(claim, ERRATA_PAGE, describe_category(category)),
            "See also": self.link_claims(self._findings_by_label.get(claim.name, []), ERRATA_PAGE),
            "Affected by": self.link_claims(self._errors.get(claim, []), ERRATA_PAGE),
            "Uses": self.link_claims(called, STATUS_PAGE),
            "Rests on": markup.format_prose("; ".join(claim.rests_on).rstrip(".")),
            "Trusts": numbers and markup.format_link(numbers, STATUS_PAGE, _TRUST_ANCHOR),
            "Source": claim.source and self._link_source(*claim.source),
        }
        yield from (f"{heading}: {content}." for heading, content in references.items() if content)

    def _link_source(self, file: str, line: int) -> str:
        path = Path(file).resolve()
        if not path.is_file():  # a notebook cell or standard input
            return ""
        content = self.markup.format_text(f"{path.name}:{line}")
        if self._directory is None or not _is_in_same_project(path, self._directory):
            return content
        relative_path = Path(os.path.relpath(path, self._directory)).as_posix()
        return self.markup.format_source_link(content, relative_path, line)


def _list_trusted_items(result: Result) -> list[str]:
    """Return `result.trusted` without its `rests_on`, and with one item for all functions."""
    items = (
        f"{TRUSTED_FUNCTION_PREFIX}a symbol" if text.startswith(TRUSTED_FUNCTION_PREFIX) else text
        for text in result.trusted
        if text not in result.claim.rests_on
    )
    return list(dict.fromkeys(items))


def _is_in_same_project(path: Path, directory: Path) -> bool:
    """Return whether a relative link from `directory` to `path` can be valid on other machines."""
    root = next((parent for parent in path.parents if directory.is_relative_to(parent)), None)
    if root is None or {"site-packages", "dist-packages"} & set(path.relative_to(root).parts):
        return False
    is_project = any((root / name).exists() for name in (".git", "pyproject.toml"))
    return is_project or root in (path.parent, directory)
