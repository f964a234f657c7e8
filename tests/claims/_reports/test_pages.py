import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from exactrecall import claims
from exactrecall._io.stamps import is_generated
from exactrecall.claims import Assumption, Claim, Correction, Damage, Paper, Section


def make_erratum(name, formula, corrected, supplementary=False, uses=(), **options):
    correction = Correction(rf"The factor in {name} is $\rho$.", formula=corrected, **options)
    fields = {"supplementary": supplementary, "uses": uses, "expect": "erratum"}
    return Claim(name, "A multiple.", formula=formula, amendment=correction, **fields)


def make_paper(inline_math=True):
    false, true = r"\rho + \rho = 3 \rho", r"\rho + \rho = 2 \rho"
    condition = Assumption(r"$\rho \ge 0$.", where=r"\rho \ge 0")
    damage = Damage("The exponent is missing.", restored=r"\rho \cdot \rho = \rho^2")
    section = [
        make_erratum("eq1", false, true),
        Claim("eq2", r"The norm $\|x\|$ costs \$5.", formula=true, uses=["eq1"]),
        make_erratum("eq3", false, true, consequence_of="eq1"),
        make_erratum("slip", false, true, kind="wording"),
        make_erratum("ours", false, true, supplementary=True),
        Claim("eq4", "", formula=r"|\rho| = \rho", amendment=condition, expect="conditional"),
        Claim("eq5", "A square.", formula=r"\rho", damage=damage, expect="illegible"),
        claims.Definition("eq:6", "", formula="A = B", not_evaluated="$B$ is arbitrary"),
    ]
    sections = {"1 Sums": Section(section, variables={r"\rho": "integer"})}
    return Paper("p", sections, inline_math=inline_math)


@pytest.fixture(scope="module")
def report():
    report = claims.verify(make_paper(), jobs=1)
    assert report.ok, claims.format_text(report)
    return report


def test_errata_count_each_error_once(report):
    _, *parts = re.split(r"^## (.*)$", claims.render_errata_page(report), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    assert {
        title: re.findall(r"^#+ .*", text, re.MULTILINE) for title, text in sections.items()
    } == {
        "Summary": [],
        "Errors": ["### eq1: erratum", "#### eq3: consequence of eq1"],
        "Slips of wording": ["### slip: erratum"],
        "Omitted conditions": ["### eq4: conditional"],
        "Damage to our copy": ["### eq5: proved on a restored reading"],
        "Supplementary statements": ["### ours: erratum"],
    }
    assert sections["Summary"].count("**Correction:**") == 1
    assert "Consequences: [eq3](#eq3). Affects: [eq2](status.md#eq2)." in sections["Summary"]
    assert "Findings: 1 error, 1 consequence, 1 slip of wording," in claims.format_text(report)


def test_summaries_include_omitted_conditions(report):
    summary = claims.render_errata_page(report).split("\n## ")[1]
    assert r"**[eq4](#eq4)**.  **Assumption:** $\rho \ge 0$." in summary
    padding = [claims.Definition(f"d{index}", "") for index in range(40)]
    section = Section([report["eq4"].claim], variables={r"\rho": "integer"})
    long_report = claims.verify(Paper("p", [section, *padding]), jobs=1)
    assert "Omitted conditions:\n  eq4\n" in claims.format_text(long_report, summarize=True)


def test_errata_call_only_damaged_formulas_transcribed(report):
    page = claims.render_errata_page(report)
    assert (page.count("**Transcribed.**"), page.count("**Formula.**")) == (1, 5)


def test_status_page_links_equation_to_false_claim_that_covers_it():
    remark = Claim("remark", "", formula="1 = 2", covers=["eq1"], expect="refuted")
    paper = Paper("p", [Claim("eq1", "", formula="1 = 1"), remark], preface="From an OCR text.")
    page = claims.render_status_page(claims.verify(paper, jobs=1))
    assert "See also: [remark](errata.md#remark)." in page[: page.index("### remark")]
    assert "From an OCR text." in page


def test_pages_link_only_to_existing_anchors(report):
    pages = {"status.md": claims.render_status_page(report)}
    pages["errata.md"] = claims.render_errata_page(report)
    for name, text in pages.items():
        links = re.findall(r"\]\(([^#)]*)#([^)]*)\)", text)
        assert len(links) >= 8
        for page, anchor in links:
            assert pages[page or name].count(f'<a id="{anchor}">') == 1
        assert is_generated(name, text.encode())


def test_status_page_gives_formula_reason_dependencies_and_source(report, tmp_path):
    page = claims.render_status_page(report, Path(__file__).parent / "report")
    entry = page[page.index("### eq2") : page.index("### eq3")]
    assert "```math\n\\rho + \\rho = 2 \\rho\n```" in entry
    assert r"The norm $\Vert x\Vert$ costs \$5." in entry
    assert "Affected by: [eq1](errata.md#eq1). Uses: [eq1](#eq1)." in entry
    line = int(re.search(r"\(\.\./test_pages\.py#L(\d+)\)", entry)[1])
    assert 'Claim("eq2"' in Path(__file__).read_text().splitlines()[line - 1]
    assert "not checked: $B$ is arbitrary." in page
    assert "#L" not in claims.render_status_page(report, Path(tmp_path.anchor, "elsewhere"))


def test_restored_reading_is_named_in_every_format(report):
    outputs = [claims.format_text(report), claims.format_junit(report), claims.format_json(report)]
    outputs += [claims.render_status_page(report), claims.render_latex_document(report)]
    outputs += [claims.explain(report["eq5"]), report._repr_markdown_()]
    assert all("proved on a restored reading" in output for output in outputs)


def test_json_gives_categories_and_keeps_verdicts(report):
    document = json.loads(claims.format_json(report))
    entries = {entry["id"]: entry for entry in document["claims"]}
    assert (document["counts"]["erratum"], document["findings"]["error"]) == (4, 1)
    assert (entries["p:eq5"]["verdict"], entries["p:eq5"]["category"]) == ("illegible", "damage")
    assert entries["p:eq3"]["correction"]["consequence_of"] == "eq1"
    assert [item["id"] for item in entries["p:eq2"]["related_findings"]] == ["p:eq1", "p:eq3"]


def test_explain_gives_affecting_errors_and_their_consequences(report):
    text = claims.explain(report["eq2"])
    assert "p:eq1 affects eq2" in text
    assert "p:eq3 is a consequence of eq1" in text
    assert "The factor in eq1 is \N{GREEK SMALL LETTER RHO}." in text
    assert "slip" not in text


def test_explain_lists_all_claims_with_the_equation_first():
    remark = claims.Definition("remark", "", covers=["eq1"])
    definitions = {"e": "euler_number", r"J_{\nu}(t)": "bessel_j"}
    builtin = {"variables": {"x": "{0,1}^2"}, "definitions": definitions}
    paper = Paper("p", [remark, Claim("eq1", "", formula=r"\|x\| < e", **builtin)])
    text = claims.explain(*claims.verify(paper, only="eq1", jobs=1).results, format="markdown")
    assert re.findall("### (.*)", text) == ["2 claims", "p:eq1", "p:remark"]
    assert r"$x$: $`\{0,1\}^2`$; $e$: euler_number" in text
    assert "bessel" not in text


def test_text_stays_text_without_inline_math():
    report = claims.verify(make_paper(inline_math=False), only="eq1", jobs=1)
    assert r"is \$\\rho\$." in claims.render_errata_page(report)
    assert r"is \$\textbackslash{}rho\$." in claims.render_latex_document(report)
    assert r"is $\rho$." in claims.explain(report["eq1"])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_document_and_explanation_compile(report, tmp_path):
    end = r"\end{document}"
    fragment = claims.explain(*report.results, format="latex")
    (tmp_path / "p.tex").write_text(
        claims.render_latex_document(report).replace(end, fragment + end)
    )
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "p.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert "Overfull" not in (tmp_path / "p.log").read_text(errors="replace")
