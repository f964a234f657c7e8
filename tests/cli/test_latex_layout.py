"""The LaTeX of every command fits the page, in one column and in two."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from exactrecall import latex
from exactrecall.cli._registry import COMMANDS

COMMAND_LINES = [
    "shells 4",
    "shells 12",
    "shells 23",
    "shells 34",
    "shells 150 --weight 7",
    "shells 50 --rho 25",
    "shells 12000 --weight 2 --rho 6000",
    "parity",
    "parity 60 --cumulative",
    "parity --grid",
    "parity 24 --grid --cumulative",
    f"parity {10**150} {10**70}",
    "krawtchouk 1 1/3 0",
    "walsh 1 2 3 4",
    "hadamard 011010",
    "kanerva 8 3",
    "kanerva 32 11",
    "kanerva 64 20 --digits 30",
    "kanerva-theory 100 35 --locations 10000 --patterns 50",
    "kanerva 7 3",
    "kanerva 7 3 --show verdict",
    "kanerva 7 3 --show pseudo-inverse",
    "kanerva 64 20 --digits 12",
    "cube-rule 1 1/2 0",
    "inverses",
    "inverses 15",
    "census 40 --jobs 1",
    "scd 3",
    "scd 1 --show activation",
    "scd 2 --show inverse",
    "scd 2 --show eigenvectors",
    "scd --x 1,0 --address 0,1",
    "bessel-zeros 7/2 3 --enclosure",
    "bessel-zeros 0 2 --digits 200 --enclosure",
    "radial gaussian 3",
    "radial spherical 3 --omega 2",
    "radial wendland 3 --formula",
    "radial matern 3 --smoothness 3/2 --formula",
    "radial exponential 2 --at 0.1,0.2,0.5",
    "recall --n 8 --points 5",
    "recall --rule scd --n 16 --points 5 --locations 200",
    "hopfield",
    *(f"hopfield --table {name}" for name in ("weights", "products", "crosstalk", "transforms")),
    *(f"hopfield --table {name} --trials 2" for name in ("basins", "capacity")),
    "hopfield --table overlap --trials 1",
    "hopfield --table spurious --count 3 --decorrelate none --trials 10",
    "winner",
    "winner --table energy",
    "winner --table damage --trials 2",
    "shift",
    "verify danforth1991 --only eq68,eq69 --jobs 1",
    "check-table a.csv --against a.csv",
    r"tabulate '\binom{n}{k}' --var 'n: 0..8' --var 'k: 0..n'",
    r"tabulate '\sin(\pi x) / n' --var 'n: 0..3' --var 'x: 0..1 by 0.1'",
    r"tabulate '\frac{a}{b + c}' --var 'a, b, c: 1..3'",
    r"tabulate '-n! \pi' --var 'n: 1, 1000' --digits 70",
    r"tabulate '\begin{cases} 1 & n > 0 \\ 0 & \text{otherwise} \end{cases}' --var 'n: 0..1'",
    r"shells 5 --caption '50% of $\binom{n}{k}$ & a_1, \emph{see}~\ref{tab:a}' --label tab:a",
]
TABULAR_LINES = ["shells 4", "shells 12", "bessel-zeros 0 2 --digits 200", "kanerva 8 3"]
PREAMBLE = r"\usepackage{amsmath,amssymb,booktabs,graphicx,longtable}\begin{document}"


def compile_document(directory, class_options, sources):
    """Return the log of pdflatex for a document with a paragraph after each source."""
    lines = [rf"\documentclass[{class_options}]{{article}}", PREAMBLE]
    lines += [source + r"Text.\clearpage" for source in sources]
    (directory / f"{class_options}.tex").write_text("\n".join([*lines, r"\end{document}"]))
    command = [
        "pdflatex",
        "-halt-on-error",
        "-interaction=nonstopmode",
        "-draftmode",
        f"{class_options}.tex",
    ]
    result = subprocess.run(command, cwd=directory, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stdout[-600:]
    return result.stdout


def test_latex_layout_covers_every_command(run_cli):
    names = {name for name in COMMANDS if "--tabular-only" in run_cli(name, "--help").stdout}
    assert names == {line.split()[0] for line in COMMAND_LINES}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_layout_has_no_overfull_box(run_cli, tmp_path, monkeypatch):
    def render_command(line):
        result = run_cli(*shlex.split(line), "--format", "latex")
        assert result.returncode == 0, (line, result.stderr)
        return result.stdout

    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("n,a\n1,2\n")
    sources = list(map(render_command, COMMAND_LINES))
    assert [len(latex.parse_tables(source)) for source in sources] == [1] * len(sources)
    sources += [path.read_text() for path in (Path(__file__).parents[2] / "tables").glob("*.tex")]
    labels = [re.search(r"\\label\{(.*?)\}", source)[1] for source in sources]
    assert len(set(labels)) == len(labels)
    for line in TABULAR_LINES:
        tabular = render_command(f"{line} --tabular-only")
        sources.append(rf"\begin{{table*}}\centering{tabular}\end{{table*}}")
    for class_options in ("onecolumn", "twocolumn", "12pt"):
        log = compile_document(tmp_path, class_options, sources)
        assert not re.findall(r"Overfull.*|Float too large.*", log)
        auxiliary = (tmp_path / f"{class_options}.aux").read_text()
        numbers = dict(re.findall(r"\\newlabel\{(.*?)\}\{\{(\d+)\}", auxiliary))
        assert [numbers[label] for label in labels] == [str(i + 1) for i in range(len(labels))]
