r"""File inclusion with `\input`."""

import os
from pathlib import Path

import pytest
from table_sources import SAMPLE_VALUES, format_tabular, get_values

from exactrecall import latex


def test_input_preserves_source_locations(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "macros.tex").write_text(r"\def\six{6}\def\dir{parts}\endinput\def\six{7}")
    (tmp_path / "parts/one.tex").write_text("%\n1 & 2 & 3 \\\\ \\input parts/two\n")
    (tmp_path / "parts/two.tex").write_text("4 & 5")
    main = tmp_path / "main.tex"
    body = "n & a & b \\\\\n\\input{\\dir/one.tex}\n & \\six"
    main.write_text(
        "\ufeff\\input{macros}\\input{glyphtounicode}" + format_tabular(body), newline="\r\n"
    )
    [table] = latex.read_tables(main)
    assert get_values(table) == SAMPLE_VALUES
    locations = [
        (Path(cell.file).relative_to(tmp_path).as_posix(), cell.line) for cell in table.cells[1:]
    ]
    assert locations == [("parts/one.tex", 2), ("parts/two.tex", 1), ("main.tex", 3)]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent", "no such file"),
        ("|touch ran", "invalid file name"),
        ("x" * 5000, "invalid file name"),
        ("../private", "refused"),
        (".hidden", "refused"),
        ("pipe", "no such file"),
        ("main", "cycle"),
        ("other", "cycle"),
        ("level0", r"text expanded up to \\input.* must be at most"),
    ],
)
def test_input_rejects_invalid_or_disallowed_file(tmp_path, name, message):
    directory = tmp_path / "paper"
    directory.mkdir()
    for path in (tmp_path / "private", directory / ".hidden"):
        path.write_text("1 & 2 & 3")
    if hasattr(os, "mkfifo"):
        os.mkfifo(directory / "pipe.tex")
    (directory / "other.tex").write_text(r"\input{./other}")
    for level in range(40):
        (directory / f"level{level}.tex").write_text(
            rf"\input{{level{level + 1}}}" * 2 * (level < 39)
        )
    (directory / "main.tex").write_text(format_tabular(rf"\input{{{name}}}"))
    with pytest.raises(ValueError, match=message):
        get_values(latex.read_tables(directory / "main.tex")[0])


def test_input_requires_directory():
    with pytest.raises(ValueError, match="needs a directory"):
        latex.parse_tables(r"\input{README.md}")


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "utf-16", "utf-8-sig"])
def test_input_files_are_decoded(tmp_path, encoding):
    (tmp_path / "rows.tex").write_text("Gödel & 1906", encoding=encoding)
    source = "% Müller\n" + r"\begin{tabular}{lr} name & année \\ \hline \input{rows} \end{tabular}"
    (tmp_path / "paper.tex").write_text(source, encoding=encoding)
    assert latex.check_table(tmp_path / "paper.tex", {("Gödel", "année"): 1906}).ok
