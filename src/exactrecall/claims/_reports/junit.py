"""The JUnit XML format of a report."""

from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from exactrecall._io.junit import create_suite, serialize_suites
from exactrecall.claims._model.check import Outcome
from exactrecall.claims._model.result import Result, has_outcome
from exactrecall.claims._reports.explanation import explain
from exactrecall.claims._reports.findings import classify_result
from exactrecall.claims._reports.json_report import FORMAT_VERSION
from exactrecall.claims._reports.report import Report
from exactrecall.claims._reports.wording import describe_verdict


def format_junit(report: Report) -> str:
    """Serialize a report as JUnit XML.

    Parameters
    ----------
    report : Report
        The result of `verify`.

    Returns
    -------
    str
        A document with one test suite for each paper and one test case for each claim.

    Examples
    --------
    >>> from exactrecall.claims import Definition, Paper, verify
    >>> report = verify(Paper("p", [Definition("eq1", "Notation.")]), only="eq1")
    >>> from xml.etree.ElementTree import fromstring
    >>> fromstring(format_junit(report)).find("testsuite/testcase").get("name")
    'p:eq1'
    """
    suites = []
    for paper, results in groupby(report.results, lambda result: result.paper):
        suites.append(suite := create_suite(paper.name, FORMAT_VERSION))
        for result in results:
            _add_case(suite, result)
        for label in report.uncovered:
            if label.startswith(f"{paper.name}:"):
                _add_failure(suite, label, f"no claim covers {label}")
        if report.is_vacuous:
            _add_failure(suite, "something is checked", report.summary)
    return serialize_suites(suites)


def _add_case(suite: Element, result: Result) -> None:
    case = SubElement(
        suite, "testcase", classname=result.paper.name, name=result.id, time=f"{result.seconds:.3f}"
    )
    if result.skipped:
        SubElement(case, "skipped", message="none of its checks ran")
    elif not result.ok:
        has_error = has_outcome(result.evidence, Outcome.ERROR)
        message = "; ".join(result.problems)
        SubElement(case, "error" if has_error else "failure", message=message).text = explain(
            result
        )
    # Jenkins' schema allows no properties in a test case.
    fields = {
        "verdict": result.verdict,
        "strength": result.strength or "null",
        "formula_checked": str(result.formula_checked).lower(),
        "description": describe_verdict(result, with_strength=True),
        "category": classify_result(result) or "null",
        "supplementary": str(result.claim.supplementary).lower(),
    }
    if cause := result.paper.get_cause(result.claim):
        fields["consequence_of"] = cause.name
    if result.claim.not_evaluated:
        fields["not_evaluated"] = result.claim.not_evaluated
    lines = [f"{key}: {value}" for key, value in fields.items()]
    lines += [f"theorem: {item.theorem}" for item in result.support if item.theorem]
    lines += [f"trusted: {text}" for text in result.trusted]
    SubElement(case, "system-out").text = "\n".join(lines)


def _add_failure(suite: Element, name: str, message: str) -> None:
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=name, time="0.000")
    SubElement(case, "failure", message=message).text = message
