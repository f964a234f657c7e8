import json

import pytest
from flint import fmpz
from subprocesses import run_python

from exactrecall import kanerva


@pytest.fixture
def run_json(run_cli):
    def run_json(*arguments):
        result = run_cli(*arguments, "--format", "json")
        assert result.returncode == 0
        return json.loads(result.stdout)

    return run_json


def test_kanerva_prints_inverse_of_invertible_rule(run_json):
    assert run_json("kanerva", 2, 1) == {
        "n": "2",
        "r": "1",
        "invertible": True,
        "reason": "theorem",
        "because": "n is a power of two and r < n",
        "condition_number": "3",
        "columns": ["distance", "inverse"],
        "rows": [["0", "1/3"], ["1", "1/3"], ["2", "-2/3"]],
    }


def test_kanerva_prints_eigenvalues_of_singular_rule(run_json):
    document = run_json("kanerva", 7, 1)
    assert (document["invertible"], document["zero_weights"]) == (False, ["4"])
    assert (document["nullity"], document["rank"], document["rows"][4]) == ("35", "93", ["4", "0"])


def test_kanerva_abbreviates_zero_weights_at_full_radius(run_cli):
    assert "zero_weights: 1 to 6\n" in run_cli("kanerva", 6, 6).stdout
    assert "zero_weights: 1, 2, 3\n" in run_cli("kanerva", 3, 3, "--format", "text").stdout


def test_kanerva_show_selects_quantity(run_json):
    assert run_json("kanerva", 6, 2, "--show", "eigenvalues")["rows"][0] == ["0", "22"]
    assert run_json("kanerva", 3, 1, "--show", "pseudo-inverse")["rows"][0] == ["0", "5/32"]
    verdict = run_json("kanerva", 6, 1, "--show", "verdict")
    assert (verdict["reason"], verdict["rows"]) == ("parity", [["invertible"]])
    assert run_json("kanerva", 6, 6, "--show", "verdict")["rows"] == [["singular"]]


def test_kanerva_prints_verdict_when_inverse_exceeds_limit(run_cli):
    result = run_cli("kanerva", 20_000, 1)
    assert (result.returncode, "only the verdict" in result.stderr) == (0, True)
    assert "invertible: yes" in result.stdout
    assert run_cli("kanerva", 20_000, 1, "--show", "inverse").returncode == 2


@pytest.mark.slow
def test_kanerva_truncates_numbers_only_without_format(run_cli, monkeypatch):
    inverse = kanerva.inverse(1000, 451)
    monkeypatch.setattr(kanerva.Rule, "inverse", lambda rule: inverse)
    assert max(map(len, run_cli("kanerva", 1000, 451).stdout.splitlines())) < 100
    parts = [str(fmpz(abs(part))) for part in inverse[-1].as_integer_ratio()]
    assert min(map(len, parts)) > 20_000
    monkeypatch.setattr(kanerva.Rule, "inverse", lambda rule: inverse[-2:])
    for format in "text", "latex", "markdown", "csv", "json":
        output = run_cli("kanerva", 1000, 451, "--format", format).stdout[-50_000:]
        output = output.replace("}%\n\\cellbreak{&}\\seqsplit{", "")
        assert all(part in output for part in parts)


def test_inverse_preserves_int_max_str_digits():
    code = (
        "import sys; before = sys.get_int_max_str_digits()\n"
        "from exactrecall import hamming, kanerva, parity, scd; kanerva.inverse(8, 3)\n"
        "assert sys.get_int_max_str_digits() == before"
    )
    assert run_python("-c", code).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("kanerva 1000000000 5", "n must be at most 100000"),
        ("kanerva 4 5", "r must be at most 4"),
        ("kanerva 4 -1", "r must be at least 0"),
        ("kanerva 7 1 --show inverse", "no inverse: its eigenvalue is zero at weights [4]"),
    ],
)
def test_kanerva_rejects_invalid_arguments(run_cli, arguments, message):
    result = run_cli(*arguments.split())
    assert result.returncode == 2
    assert message in result.stderr


def test_kanerva_digits_rounds_and_labels_inverse(run_cli):
    lines = run_cli("kanerva", 2, 1, "--digits", 4, "--format", "csv").stdout.splitlines()
    assert lines == ["distance,inverse (rounded to 4 digits)", "0,0.3333", "1,0.3333", "2,-0.6667"]
    assert "no effect" in run_cli("kanerva", 2, 1, "--digits", 4, "--show", "verdict").stderr


def test_kanerva_rounds_and_plots_inverse_that_exceeds_limit(run_cli, monkeypatch, tmp_path):
    def reject_size(rule):
        raise ValueError("the size of an exact result must be at most 0 bits")

    monkeypatch.setattr(kanerva.Rule, "inverse", reject_size)
    result = run_cli("kanerva", 2, 1, "--plot", tmp_path / "inverse.svg")
    assert "rounded to 30 digits" in result.stdout and f"-0.{'6' * 29}7\n" in result.stdout
    assert "too large" in result.stderr
    assert "r = 1 (rounded)" in (tmp_path / "inverse.svg").read_text()
    assert run_cli("kanerva", 2, 1, "--show", "inverse").returncode == 2


def test_kanerva_plot_rejects_singular_rule(run_cli, tmp_path):
    result = run_cli("kanerva", 7, 1, "--plot", tmp_path / "inverse.png")
    assert (result.returncode, "has no inverse" in result.stderr) == (2, True)
    assert not (tmp_path / "inverse.png").exists()


def test_kanerva_theory_prints_predictions_and_plots_them(run_json, tmp_path):
    options = ["--locations", 100, "--patterns", 5, "--model", "independent", "--step", 3]
    document = run_json("kanerva-theory", 3, 1, *options, "--plot", tmp_path / "reads.svg")
    assert [list(map(float, row[:5])) for row in document["rows"]] == [
        [0, 50, 50, 10, 5],
        [3, 0, 0, 10, 0],
    ]
    # At distance 1, 3 * Phi(-25 / sqrt(25 (T - 1))) < 1 holds up to T = 135.
    assert (document["critical_distance"], document["capacity"]) == ("1", "135")
    assert "critical distance: 1" in (tmp_path / "reads.svg").read_text()
