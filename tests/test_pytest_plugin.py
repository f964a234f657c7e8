from pathlib import Path

import pytest
from paper_files import (
    DOUBLING_PAPER,
    PAPER_HEADER,
    toy_papers,  # noqa: F401 (autouse fixture)
)
from subprocesses import run_python


def run_pytest(module):
    Path("test_it.py").write_text(module)
    return run_python("-m", "pytest", "-q", "-p", "no:cacheprovider", "test_it.py").stdout


@pytest.mark.slow
@pytest.mark.parametrize("import_mode", ["prepend", "importlib"])
def test_pytest_plugin_under_spawn(monkeypatch, import_mode):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", "spawn")
    Path("test_paper.py").write_text(PAPER_HEADER + DOUBLING_PAPER)
    assert "1 passed" in run_python("-m", "pytest", f"--import-mode={import_mode}").stdout


def test_pytest_plugin_collects_each_claim():
    out = run_pytest("from bad import paper\npaper.labels = ('a', 'eq9')")
    assert "2 failed, 3 passed" in out
    assert "n = 1, stated = 3, sum = 2" in out
    assert "no claim covers eq9" in out


def test_pytest_plugin_imports_no_other_submodule():
    module = (
        "import sys\n"
        "def test_imports():\n"
        "    loaded = {name for name in sys.modules if name.startswith('exactrecall')}\n"
        "    assert loaded == {'exactrecall', 'exactrecall.pytest_plugin'}\n"
    )
    assert "1 passed" in run_pytest(module)
