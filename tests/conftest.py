import gc
import os
from typing import NamedTuple

import pytest
from hypothesis import settings

from exactrecall import cli

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")

# An idle OpenBLAS thread sleeps after 2^4 cycles, instead of spinning on another worker's core.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
gc.set_threshold(20_000)  # allocations between collections


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    """Deselect the slow tests, unless --thorough, `-m slow` or a node id requests them."""
    has_node_id = any("::" in argument for argument in config.args)
    if config.getoption("thorough") or "slow" in config.getoption("markexpr") or has_node_id:
        return
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
    items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Suspend garbage collection while the test modules are imported."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.enable()


class CommandResult(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


@pytest.fixture
def run_cli(capsys):
    """Return a function that runs a command in this process: run_cli("shells", 4)."""

    def run_command(*arguments):
        with pytest.raises(SystemExit) as exit_info:
            cli.main([str(argument) for argument in arguments])
        return CommandResult(exit_info.value.code, *capsys.readouterr())

    return run_command
