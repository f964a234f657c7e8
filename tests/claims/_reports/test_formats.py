from xml.etree import ElementTree

from paper_files import temporary_working_directory  # noqa: F401 (autouse fixture)

from exactrecall import claims, latex


def test_reports_escape_control_characters():
    text = "a\x1b[2J\0\x9b\rb"
    check = claims.exhaustive(word=[text])(lambda statement, word: (statement, 0))
    options = {"statement": 1, "checks": [check], "formula": text, "domain": text}
    failing = claims.Claim("failing", text, mutants={text: 2}, rests_on=[text], **options)
    paper = claims.Paper("p", {text: [failing]}, title=text, labels=[text], preface=text)
    report = claims.verify(paper)
    formatters = ["format_text", "format_json", "format_junit"]
    formatters += ["render_status_page", "render_errata_page", "render_latex_document"]
    outputs = {name: getattr(claims, name)(report) for name in formatters}
    outputs["csv"] = latex.render(claims.build_table(report), "csv").replace("\r\n", "\n")
    outputs["explain"] = claims.explain(report["failing"])
    assert [name for name, output in outputs.items() if set(output) & set("\x1b\0\x9b\r")] == []


def test_junit_has_times_and_failure_bodies():
    paper = claims.Paper("p", [claims.Claim("unchecked", "")], labels=["eq1"])
    root = ElementTree.fromstring(claims.format_junit(claims.verify(paper)))
    assert set(root.attrib) == {"name", "time", "tests", "failures", "errors"}
    assert all(float(item.get("time")) >= 0 for item in [*root, *root.iter("testcase")])
    assert [bool(failure.text) for failure in root.iter("failure")] == [True] * 3


def test_explain_omits_unused_declarations():
    section = claims.Section(
        [claims.Claim("total", "", formula=r"\sum_{j} s_{+} F_{1} = 2 (n + 1)")],
        variables={"n, m": "natural", "j": "0..n"},
        definitions={r"s_{\pm}": r"1 \pm 1", "F_{k}": "fibonacci", "G_{k}": "k"},
    )
    text = claims.explain(claims.verify(claims.Paper("p", {"1": section}))["total"])
    assert "Declared     n: natural; j: 0..n; s_± := 1 ± 1; F_k: fibonacci\n" in text
