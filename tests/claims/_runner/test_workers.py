import os
import sys
import threading
import time
from pathlib import Path

import pytest
from claim_helpers import compute_double, compute_double_magnitude, make_claim, verify_claim
from flint import ctx
from paper_files import (
    PAPER_HEADER,
    STATEFUL_PAPER,
    STATEFUL_SUMMARY,
    temporary_working_directory,  # noqa: F401 (autouse fixture)
)
from platforms import needs_posix
from subprocesses import start_cli_process
from threadpoolctl import threadpool_info

from exactrecall import claims
from exactrecall._numeric.precision import working_precision
from exactrecall.claims import (
    Paper,
    exhaustive,
    format_json,
    verify,
)

TIMEOUT_SECONDS = 0.5 if sys.platform == "linux" else 10  # a spawned worker must load the paper


@pytest.mark.parametrize(
    ("trigger_fault", "detail"),
    [
        (lambda: time.sleep(60), f"timed out after {TIMEOUT_SECONDS} s"),
        (lambda: os._exit(7), "died, with status 7"),
        (sys.exit, "SystemExit"),
    ],
)
def test_worker_timeout_or_crash_fails_only_its_claim(trigger_fault, detail):
    @exhaustive()
    def check_faulty(statement):
        trigger_fault()

    paper = Paper("p", [make_claim("bad", checks=[check_faulty]), make_claim("good")])
    bad, good = verify(paper, jobs=1, timeout=TIMEOUT_SECONDS).results
    assert (bad.verdict, good.verdict) == ("open", "holds")
    assert "check_faulty" in bad.problems[1]
    assert detail in bad.problems[1]


def test_report_is_independent_of_job_count():
    paper = Paper(
        "p",
        [
            make_claim(f"c{i}", statement=[compute_double, compute_double_magnitude][i % 2])
            for i in range(6)
        ],
    )
    progress_calls = []
    serial_json = format_json(
        verify(paper, jobs=1, progress=lambda *done: progress_calls.append(done))
    )
    assert progress_calls == [(done, 6) for done in range(1, 7)]
    assert format_json(verify(paper, jobs=4)) == serial_json


@pytest.mark.slow
@needs_posix
@pytest.mark.parametrize("signal_number", [1, 2, 9, 15])
def test_worker_exits_when_parent_receives_signal(tmp_path, signal_number):
    (tmp_path / "slow.py").write_text(
        "import time\n"
        "from exactrecall.claims import *\n"
        "check = exhaustive()(lambda s: print('started', flush=True) or time.sleep(600))\n"
        "paper = Paper('p', [Claim('c', '', checks=[check], mutants={'m': 1})])\n"
    )
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with start_cli_process("verify", tmp_path / "slow.py", env=environment) as process:
        assert process.stderr.readline() == "started\n"
        process.send_signal(signal_number)
        # The pipe closes only when the worker, which shares it, is gone too.
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == (-9 if signal_number == 9 else 128 + signal_number)
    assert signal_number == 9 or not list(tmp_path.glob("exactrecall-*"))


@pytest.mark.skipif(sys.platform == "darwin", reason="threadpoolctl cannot see Accelerate")
def test_worker_uses_one_blas_thread():
    import numpy  # noqa: F401  (loaded before the fork, and scipy's BLAS perhaps after it)

    @exhaustive()
    def check_thread_count(statement):
        import scipy.linalg  # noqa: F401

        return {pool["num_threads"] for pool in threadpool_info()}, {statement}

    assert verify_claim(make_claim(statement=1, checks=[check_thread_count], mutants={"two": 2})).ok


@pytest.mark.slow
def test_verify_command_keeps_module_state_and_resets_settings(run_cli, start_method):
    Path("stateful.py").write_text(PAPER_HEADER + STATEFUL_PAPER)
    assert STATEFUL_SUMMARY in run_cli("verify", "stateful.py", "--jobs", 1).stdout


@pytest.mark.parametrize("source", ["file", "pickle"])
def test_verify_reuses_worker_for_claims_of_one_paper(start_method, source):
    code = PAPER_HEADER + (
        "CALLS = []\n"
        "check = exhaustive()(lambda statement: (CALLS.append(0) or len(CALLS), statement))\n"
        "paper = Paper('p', [Claim(f'c{i}', '', statement=0, checks=[check], expect='refuted')\n"
        "                    for i in range(3)])\n"
    )
    Path("counter.py").write_text(code)
    namespace = {}
    exec(code, namespace)
    report = claims.verify("counter.py" if source == "file" else namespace["paper"], jobs=1)
    assert [result.witness["left"] for result in report.results] == ["1", "2", "3"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_verify_ignores_precision_held_by_another_thread():
    expected, is_locked = ctx.prec, threading.Event()

    def hold_precision():
        with working_precision(1234):
            is_locked.set()
            threading.Event().wait(0.3)

    @claims.exhaustive()
    def check_precision(statement):
        precision = ctx.prec
        with working_precision(64):
            return precision, statement

    claim = claims.Claim("c", "", statement=expected, checks=[check_precision], mutants={"m": 0})
    thread = threading.Thread(target=hold_precision)
    thread.start()
    is_locked.wait()
    assert claims.verify(claims.Paper("p", [claim]), timeout=5).ok
    thread.join()
