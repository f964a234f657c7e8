import json

from subprocesses import run_python


def test_conjecture_reports_witness_and_exit_status(run_cli, tmp_path):
    (tmp_path / "rule.py").write_text("def odd(n, rho):\n print('noise')\n return rho % 2 <= n % 2")
    status, stdout, _ = run_cli(
        "conjecture", "--rule", f"{tmp_path}/rule.py:odd", "--format", "json"
    )
    assert (status, json.loads(stdout)["witness"]) == (1, {"n": "4", "rho": "2", "odd": False})
    status, stdout, _ = run_cli("conjecture", "--examples", 20, "--format", "json")
    assert (status, json.loads(stdout)["witness"]) == (0, None)
    assert run_cli("conjecture", "--rule", f"{tmp_path}/rule.py:other").returncode == 2
    assert run_cli("conjecture", "--max-bits", 10**9).returncode == 2


def test_conjecture_json_witness_is_keyed_by_variable(run_cli, tmp_path):
    (tmp_path / "rule.py").write_text("def is_odd(n, k):\n print('noise')\n return k % 2 <= n % 2")
    status, stdout, _ = run_cli(
        *("conjecture", "--rule", f"{tmp_path}/rule.py:is_odd", "--format", "json"),
        *("--oracle", r"\binom{n}{k} \bmod 2", "--var", "n: natural", "--var", "k: 0..n"),
    )
    assert (status, json.loads(stdout)["witness"]) == (1, {"n": "4", "k": "2"})


def test_conjecture_rejects_options_without_variables_or_rule(run_cli):
    for arguments in ("--oracle", "n"), ("--rule", "n > 0"), ("--var", "n: natural"):
        status, _, stderr = run_cli("conjecture", *arguments)
        assert status == 2 and "--var" in stderr


def test_conjecture_on_finite_domain_imports_neither_hypothesis_nor_numpy():
    arguments = "conjecture", "--rule", "n < 9", "--var", "n: 0..5"
    log = run_python("-X", "importtime", "-m", "exactrecall", *arguments, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "flint" in loaded and not loaded & {"hypothesis", "numpy"}
