import json
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def input_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("x.csv").write_text("a,b,c,d\n0,0,0,0\n0,1,1,0\n1,1,1,1\n")
    Path("y.csv").write_text(f"0.1,{10**30}\n-2/3,4\n5,6\n")


def test_recall_example_is_exact_and_plotted(run_cli):
    result = run_cli("recall", "--plot", "load.png", "--format", "json")
    table = json.loads(result.stdout)
    assert (result.returncode, table["one-step recall"], table["points"]) == (0, "exact", "256")
    assert Path("load.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("options", [[], ["--locations", "16"], ["--locations", "x.csv"]])
def test_recall_returns_file_data_exactly(run_cli, options):
    result = run_cli("recall", "x.csv", "y.csv", "--radius", 1, "--recalled", "back.csv", *options)
    assert "one-step recall: exact" in result.stdout
    assert Path("back.csv").read_text() == f"1/10,{10**30}\n-2/3,4\n5,6\n"


def test_recall_returns_exact_floats(run_cli):
    np.save("y.npy", [0.1, 1e-200, 3e200])
    assert run_cli("recall", "x.csv", "y.npy", "--recalled", "back.csv").returncode == 0
    assert Path("back.csv").read_text() == "0.1\n1e-200\n3e+200\n"


def test_recall_numbers_missed_rows_from_1(run_cli):
    Path("x.csv").write_text("0,0\n0,0\n0,1\n1,1\n")
    Path("where.csv").write_text("0,0\n0,1\n")
    output = run_cli("recall", "x.csv", "--radius", 0, "--locations", "where.csv").stdout
    for fact in (
        "repeated addresses: 1",
        "recall: partial",
        "rows missed: 4",
        "rows inseparable: 1, 2, 4",
    ):
        assert f"{fact}\n" in output


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ("--rule SCD --n 3", ["locations: all", "points: 8", "recall: exact"]),
        ("--n 100 --points 20", ["locations: 10000", "r: 37", "recall: exact"]),
        ("--rule gaussian --radius 1/4 --n 2 --points 9", ["scale: 1/4", "recall: exact"]),
    ],
)
def test_recall_generates_example_for_each_rule(run_cli, options, facts):
    output = run_cli("recall", "--loads", 2, *options.split()).stdout
    assert all(f"{fact}\n" in output for fact in facts)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.csv", "missing.csv"),
        ("y.csv", "all 0/1 or all -1/+1"),
        ("x.csv short.csv", "must have 3 rows"),
        ("x.csv --rule scd", "SCD bits are -1 and 1"),
        ("x.csv --n 3", "apply only to the random example"),
        ("x.csv --radius 4", "0 at weights"),
        ("x.csv y.csv --recalled y.csv", "y.csv"),
        ("--n 4 --locations x.csv --out x.csv", "x.csv"),
        ("x.csv --seed 1", "--seed has no effect"),
        ("x.csv --locations x.csv --seed 0", "--seed has no effect"),
        ("--header", "--header has no effect"),
        ("--layout rows", "--layout rows has no effect"),
        ("--n 3 --points 9", "--points must be at most 8"),
        ("--plot a.gif", ".png"),
        ("--rule gaussian", "needs --radius"),
        ("--rule gaussian --radius 1 --locations all", "a number or a file"),
        ("--rule scd --radius 1", "does not apply"),
        ("--n 40 --locations all", "at most 24"),
        ("--n 1000 --points 1000000000", "--points must be at most"),
        ("--locations 1000000000000", "locations must be at most"),
        ("--epochs -1", "epochs must be at least 0"),
    ],
)
def test_recall_reports_invalid_input_in_one_line(run_cli, arguments, message):
    Path("short.csv").write_text("1\n")
    result = run_cli("recall", *arguments.split())
    errors = [line for line in result.stderr.splitlines() if "in each row" not in line]
    assert (result.returncode, result.stdout, len(errors)) == (2, "", 1)
    assert message in errors[0]


def write_files(**texts):
    for name, text in texts.items():
        Path(f"{name}.csv").write_text(text)


def run_recall(run_cli, *arguments):
    result = run_cli("recall", *arguments, "--radius", 0, "--loads", 1, "--recalled", "back.csv")
    assert result.returncode == 0, result.stderr
    return Path("back.csv").read_text().split(), result


@pytest.mark.parametrize("options", [[], ["--locations", 4]])
def test_recall_does_not_sum_duplicate_addresses(run_cli, options):
    write_files(a="1,0\n0,1\n1,0\n", agreeing="6\n1\n6\n", conflicting="6\n1\n9\n")
    rows, result = run_recall(run_cli, "a.csv", "agreeing.csv", *options)
    assert rows == ["6", "1", "6"] and "recall: exact" in result.stdout
    rows, result = run_recall(run_cli, "a.csv", "conflicting.csv", *options)
    assert rows == ["15/2", "1", "15/2"]
    assert "recall: partial\n" in result.stdout and "rows missed: 1, 3\n" in result.stdout


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("weight\n0,25\n7,5\n2,75\n", [], ["1/4", "15/2", "11/4"]),
        ('"a"\t"b"\n"1"\t5\t8\n"2"\t6\t9\n"3"\t7\t4\n', [], ["5,8", "6,9", "7,4"]),
        ("id,p,q\n0,5,8\n1,6,9\n2,7,4\n", [], ["5,8", "6,9", "7,4"]),
        ("0,1\n5,8\n6,9\n7,4\n", ["--header"], ["5,8", "6,9", "7,4"]),
        ("p,q\n5,8\n6,9\n7,4\n", ["--columns", "q"], ["8", "9", "4"]),
        ("5,6,7\n8,9,4\n", ["--layout", "data=columns"], ["5,8", "6,9", "7,4"]),
        ("5,6,7\n", [], ["5", "6", "7"]),
        ("0\n4\n2\n", [], ["0", "4", "2"]),
    ],
)
def test_recall_reads_data_and_reports_how(run_cli, text, options, expected):
    write_files(d=text)
    rows, result = run_recall(run_cli, "x.csv", "d.csv", *options)
    assert rows == expected
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == ["x.csv", "d.csv"]


def test_recall_skips_pandas_column_numbers_above_bits(run_cli):
    write_files(a="0,1,2\n1,1,0\n0,1,1\n")
    assert run_recall(run_cli, "a.csv")[0] == ["1,1,0", "0,1,1"]


@pytest.mark.parametrize(
    ("text", "message"), [("#DIV/0!\n5\n6\n7\n", "line 1"), ("0,1\n5,8\n6,9\n7,4\n", "--header")]
)
def test_recall_rejects_ambiguous_first_row(run_cli, text, message):
    write_files(d=text)
    result = run_cli("recall", "x.csv", "d.csv")
    assert result.returncode == 2 and message in result.stderr


@pytest.mark.parametrize("options", [[], ["--locations", "16"]])
def test_recall_loads_saved_memory(run_cli, options):
    run_cli("recall", "x.csv", "y.csv", "--radius", 1, "--save", "m.npz", *options)
    result = run_cli("recall", "x.csv", "--load", "m.npz", "--recalled", "back.csv")
    assert "-2/3" in result.stdout
    assert Path("back.csv").read_text() == f"1/10,{10**30}\n-2/3,4\n5,6\n"
    result = run_cli("recall", "x.csv", "y.csv", "--load", "m.npz", "--format", "csv")
    assert result.stdout.splitlines()[-1] == "probes,0,loaded,3,0,0,0"


def test_recall_scores_classes_of_each_set_of_cues(run_cli):
    x = np.arange(64)[:, None] >> np.arange(6) & 1
    np.save("bits.npy", x)
    np.save("labels.npy", x[:, 0] + 2 * x[:, 1])
    command = (
        "recall bits.npy labels.npy --classes --noise 0.2 --holdout 0.25 --ridge auto "
        "--probes bits.npy --probe-data labels.npy --sample-locations --locations 200 "
        "--save m.npz --plot scores.png --format json"
    )
    rows = json.loads(run_cli(*command.split()).stdout)["rows"]
    assert len(rows) == 24
    assert {row[0]: row[3] for row in rows} == {"stored": "48", "held-out": "16", "probes": "64"}
    assert Path("scores.png").read_bytes().startswith(b"\x89PNG")
    command = "recall bits.npy labels.npy --classes --noise 0.2 --load m.npz --format json"
    assert json.loads(run_cli(*command.split()).stdout)["rows"][-1][3:] == rows[-1][3:]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("x.csv --save x.csv", "is an input of this command"),
        ("x.csv --load y.csv --recalled y.csv", "is an input of this command"),
        ("x.csv --load y.csv", "is not a saved memory"),
        ("x.csv --load y.csv --ridge 1", "--ridge has no effect with --load"),
        ("x.csv --noise 0.1 --loads 2", "--loads has no effect"),
        ("x.csv --classes", "--classes has no effect without DATA"),
        ("x.csv y.csv --classes", "one column of labels"),
        ("x.csv y.csv --classes --columns data=1", "row 1 of y.csv has 1/10"),
        ("x.csv y.csv --probes x.csv", "--probes needs --probe-data"),
        ("x.csv --ridge best", "ridge must be 'auto' or a finite number"),
        ("x.csv --ridge 1 --locations all", "only to a sparse memory"),
        ("x.csv --sample-locations --locations all", "needs a number of --locations"),
    ],
)
def test_recall_rejects_invalid_evaluation_options(run_cli, arguments, message):
    result = run_cli("recall", *arguments.split())
    assert result.returncode == 2 and message in result.stderr


def test_help_shows_noise_metavar(run_cli):
    stdout = run_cli("recall", "--help").stdout
    assert "--noise LEVEL" in stdout and "<list[" not in stdout
