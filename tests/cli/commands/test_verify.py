import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from paper_files import (
    TOY_PAPER,
    toy_papers,  # noqa: F401 (autouse fixture)
)
from subprocesses import run_cli_process


def test_verify_json_is_only_stdout_output():
    document = json.loads(run_cli_process("verify", "toy.py", "--format=json", check=True).stdout)
    erratum = document["claims"][2]
    assert document["counts"] == {"holds": 1, "erratum": 1, "illegible": 1, "definition": 1}
    assert (erratum["id"], erratum["covers"], erratum["verdict"]) == ("toy:b", ["b"], "erratum")
    assert erratum["witness"] == {"n": "1", "stated": "1", "sum": "2"}
    assert (erratum["correction"]["formula"], erratum["assumption"]) == ("2n", None)
    assert [(e["method"], e["general"], e["cases"]) for e in erratum["evidence"]] == [
        ("exhaustive", False, 2),
        ("exhaustive", True, 4),
    ]
    assert (erratum["mutants"]["total"], erratum["mutants"]["refuted"]) == (1, 1)


def test_verify_failure_exits_1_with_witness_in_stdout_and_junit(run_cli):
    status, out, _ = run_cli("verify", "bad.py", "--junit", "out.xml")
    assert status == 1
    assert "n = 1, stated = 3, sum = 2" in out
    assert "Claims: 3 (0 proved, 2 argued, 0 tested). Definitions: 1." in out
    assert out.endswith("1 FAILED.\n")
    suite = ElementTree.parse("out.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["4", "1", "0"]
    assert "100% of <b> &" in suite.find("testcase[@name='toy:a']/failure").text


@pytest.mark.parametrize("only", [["a", "b"], ["a,b"], ["toy:a", "--only", "B"]])
def test_verify_only_accepts_several_ids(run_cli, only):
    status, out, _ = run_cli("verify", "toy.py", "--format", "json", "--only", *only)
    claims = json.loads(out)["claims"]
    assert (status, [claim["id"] for claim in claims]) == (0, ["toy:a", "toy:b"])


def test_thorough_option_raises_bound(run_cli):
    assert "n = 0..9" not in run_cli("explain", "c", "toy.py").stdout
    assert "n = 0..9" in run_cli("explain", "c", "toy.py", "--thorough").stdout
    assert "n = 0..9" in run_cli("verify", "toy.py", "--thorough", "--format", "json").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "toy.py", "--only", "zz"], "no claim matches 'zz'"),
        (["verify", "nobody2000"], "there is no paper"),
        (["verify", "absent.py"], "there is no Python file"),
        (["verify", "empty.py"], "defines no Paper"),
        (["verify", "broken.py"], "broken.py, line 2: ZeroDivisionError"),
        (["verify", "unlisted.py"], "the claim e is in no Paper"),
        (["tables", "faulty.py"], "ZeroDivisionError"),
        (["tables", "escape.py"], "a table's name must be"),
        (["explain", "zz", "toy.py"], "no claim matches"),
        (["tables", "toy.py", "--out", "toy.py"], "toy.py is an input"),
    ],
)
def test_invalid_paper_or_claim_exits_2(run_cli, arguments, message):
    Path("empty.py").write_text("")
    Path("unlisted.py").write_text(TOY_PAPER + "extra = Claim('e', '')")
    Path("faulty.py").write_text(TOY_PAPER.replace("[2, 4]", "[2, 1 // 0]"))
    Path("escape.py").write_text(TOY_PAPER.replace('"squares":', '"../squares":'))
    Path("broken.py").write_text("\n1 / 0\n")
    status, out, err = run_cli(*arguments)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.slow
def test_verify_summarizes_long_paper_unless_verbose(run_cli):
    definitions = "[Definition(f'notation{index}', '') for index in range(40)]"
    Path("long.py").write_text(
        f"{TOY_PAPER}from exactrecall.claims import Definition\n"
        f"paper = Paper('long', [*paper.claims, *{definitions}, Claim('unchecked', '')])"
    )
    status, summary, _ = run_cli("verify", "long.py")
    assert status == 1
    assert "A double." in summary
    assert "FAILED long:unchecked" in summary
    assert "notation7" not in summary
    assert "notation7" in run_cli("verify", "long.py", "--verbose").stdout
    assert "notation7" in run_cli("verify", "long.py", "--only", "*").stdout
    assert run_cli("verify", "long.py", "--verbose", "--format", "json").returncode == 2
