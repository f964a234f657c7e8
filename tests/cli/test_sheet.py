import numpy as np
import pytest
from scipy.io import savemat
from sheet_commands import get_column, run_table, save_csv

from exactrecall import hopfield

DIGITS = hopfield.digits()


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["hopfield", "winner", "shift"])
def test_load_patterns_reports_variable_and_layout(run_cli, command):
    savemat("two.mat", {"P": DIGITS.T, "Q": DIGITS[:3].T})
    assert "two.mat:NAME" in run_cli(command, "two.mat").stderr
    result = run_cli(command, "two.mat:Q")
    assert result.returncode == 0
    assert (
        "100 x 3" in result.stderr
        and "3 patterns of 100 units, one in each column" in result.stderr
    )


def test_load_patterns_applies_header_and_columns(run_cli, tmp_path):
    (tmp_path / "p.csv").write_text("a,b,c,label\n1,1,1,x\n1,1,-1,y\n")
    rows = run_table(
        run_cli, "hopfield", "p.csv", "--header", "--columns", "a,b,c", "--table", "products"
    )
    assert get_column(rows, "0") == ["3", "1"]


def test_load_patterns_requires_layout_of_matlab_row_images(run_cli):
    savemat("p.mat", {"P": hopfield.generate_random_patterns(200, 64)})
    result = run_cli("hopfield", "p.mat")
    assert result.returncode == 2 and "--layout" in result.stderr
    assert len(run_table(run_cli, "hopfield", "p.mat", "--layout", "rows")) == 200
    assert len(run_table(run_cli, "hopfield", "p.mat", "--layout", "columns")) == 64


def test_load_patterns_requires_layout_of_cubic_stack(run_cli):
    images = DIGITS.reshape(10, 10, 10)
    np.save("first.npy", images)
    np.save("last.npy", images.transpose(1, 2, 0))
    result = run_cli("shift", "first.npy")
    assert result.returncode == 2 and "--layout" in result.stderr
    assert run_table(run_cli, "shift", "first.npy", "--layout", "rows") == run_table(
        run_cli, "shift"
    )
    assert run_table(run_cli, "shift", "last.npy", "--layout", "columns") == run_table(
        run_cli, "shift"
    )


def test_load_patterns_rejects_stack_with_matlab_matrix(run_cli):
    savemat("p.mat", {"P": DIGITS[:3].reshape(3, 10, 10).transpose(1, 2, 0)})
    savemat("q.mat", {"q": DIGITS[1].reshape(10, 10).reshape(100, 1, order="F")})
    result = run_cli("winner", "p.mat", "--probes", "q.mat")
    assert result.returncode == 2 and "unknown pixel order" in result.stderr
    (row,) = run_table(run_cli, "shift", "p.mat", "--probes", "q.mat", "--column-major")
    assert (row["with phases"], row["wrong pixels"]) == ("1", "0")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (
            ["hopfield", "--trials", 5, "--count", 3],
            "basins capacity convergence inner-products noise overlap patterns spurious",
        ),
        (["winner", "--trials", 5], "damage energy switch winner-basins"),
        (["shift"], "spectra"),
    ],
)
def test_write_figures_creates_directory_and_every_figure(run_cli, tmp_path, arguments, names):
    run_table(run_cli, *arguments, "--figures", "new/directory", "--picture", "svg")
    files = sorted((tmp_path / "new/directory").iterdir())
    assert [file.name for file in files] == [f"{name}.svg" for name in names.split()]
    assert all("</svg>" in file.read_text() for file in files)


@pytest.mark.parametrize(
    ("command", "name"), [("hopfield", "noise"), ("winner", "damage"), ("shift", "spectra")]
)
def test_outputs_are_checked_before_reading_input(run_cli, tmp_path, command, name):
    figure, patterns = tmp_path / f"{name}.png", tmp_path / "p.csv"
    figure.write_text("not generated")
    patterns.write_text("not numbers")
    for options, path in ((["--figures", "."], figure), (["--out", "p.csv"], patterns)):
        content, result = path.read_text(), run_cli(command, "p.csv", *options)
        assert result.returncode == 2 and path.name in result.stderr and "refusing" in result.stderr
        assert path.read_text() == content


@pytest.mark.parametrize(
    "text",
    [
        "1,-1,0,0\n0,1,1,0\n",
        "1,-1,,\n,1,1,\n",
        "1,-1,,,\n,1,1,,\n",
        "1,0,NaN,nan\nNA,1,1,?\n",
        "1 -1 NaN NaN\nNaN 1 1 NaN\n",
        ",0,1,2,3\n0,1.0,-1.0,,\n1,,1.0,1.0,\n",
        "Probes;;;\n1;-1;;\n;1;1;\n",
        "1,\n-1,1\n,1\nNaN,NaN\n",
    ],
)
def test_load_patterns_reads_unknown_pixels(run_cli, tmp_path, text):
    (tmp_path / "q.csv").write_text(text)
    stored = save_csv("p.csv", [[1, -1, -1, 1], [-1, 1, 1, 1]])
    result = run_cli("winner", stored, "--probes", "q.csv", "--format", "csv")
    assert result.stdout.split()[1:] == ["0,winner,0", "1,winner,1"]
    assert "with 4 unknown pixels" in result.stderr


def test_load_patterns_keeps_nan_unknown_without_negative_pixel(run_cli):
    np.save("q.npy", [1, np.nan, np.nan, np.nan])
    stored = save_csv("p.csv", [[1, 1, 1, 1], [-1, -1, -1, -1]])
    assert get_column(run_table(run_cli, "hopfield", stored, "--probes", "q.npy"), "state") == [
        "...."
    ]
    assert get_column(run_table(run_cli, "winner", stored, "--probes", "q.npy"), "pattern") == ["0"]
    rows = run_table(run_cli, "shift", stored, "--probes", "q.npy")
    assert list(rows[0].values()) == ["0", "", "unknown", "0", "0", "0", "0"]


@pytest.mark.parametrize(
    ("patterns", "probes", "message"),
    [
        ("1,1,-1,1", "1,1,1,1\n1,-1", "line 2: the row has fewer cells"),
        ("1,1,-1,1", "1,,1", "an empty cell may be a missing value"),
        ("1,1,-1,1", "1,,1,1e999", "must be binary"),
        ("1,1,0,1", "1,0,-1,1", "write NaN for each unknown pixel"),
        ("1,1,-1,1\n1,,1,1", "1,1,1,1", "the cell is empty"),
        ("1,0,-1,1", "1,1,1,1", "must be binary"),
    ],
)
def test_load_patterns_rejects_ambiguous_unknowns(run_cli, tmp_path, patterns, probes, message):
    (tmp_path / "p.csv").write_text(patterns)
    (tmp_path / "q.csv").write_text(probes)
    result = run_cli("hopfield", "p.csv", "--probes", "q.csv")
    assert result.returncode == 2 and message in result.stderr


@pytest.mark.parametrize("command", ["hopfield", "winner", "shift"])
def test_plot_draws_probes_and_figures_reserve_their_file(run_cli, tmp_path, command):
    arguments = [command, "--probes", save_csv("q.csv", DIGITS[0])]
    run_table(run_cli, *arguments, "--plot", "q.svg")
    assert "probe 0" in (tmp_path / "q.svg").read_text()
    (tmp_path / "probes.png").write_text("not generated")
    result = run_cli(*arguments, "--figures", ".")
    assert result.returncode == 2 and "probes.png was not generated" in result.stderr
    assert [path.name for path in tmp_path.glob("*.png")] == ["probes.png"]
