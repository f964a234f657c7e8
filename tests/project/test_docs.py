"""The examples in docstrings and in the manual run as printed."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import exactrecall
import exactrecall.proofs

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = sorted(
    {
        module.name
        for package in (exactrecall, exactrecall.proofs)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    }
)
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def has_examples(module):
    return ">>> " in Path(importlib.util.find_spec(module).origin).read_text()


@pytest.mark.parametrize("module", [name for name in MODULES if has_examples(name)])
def test_docstring_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(importlib.import_module(module), optionflags=FLAGS)
    assert attempted and not failed


def run_console(block):
    shell = shutil.which("sh") or pytest.skip("the examples need a POSIX shell")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, expected_output = re.sub(r"\\\n", "", example).partition("\n")
        result = subprocess.run(
            [shell, "-c", command], capture_output=True, text=True, env={**os.environ, "PATH": path}
        )
        assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
        remaining_output = " ".join(result.stdout.split())
        for fragment in expected_output.split("..."):
            fragment = " ".join(fragment.split())
            assert fragment in remaining_output, f"{command}\n{result.stdout}"
            remaining_output = remaining_output[remaining_output.index(fragment) + len(fragment) :]


def is_quick_page(page):
    """Return whether `page` is the README, or has no console example, which starts a process."""
    return page.stem == "README" or "```console" not in page.read_text()


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=() if is_quick_page(page) else pytest.mark.slow)
        for page in PAGES
        if re.search("```(pycon|console)", page.read_text())
    ],
    ids=lambda page: page.stem,
)
def test_page_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, block in BLOCK.findall(page.read_text()):
        if title:
            Path(title).write_text(block)
        elif language == "console":
            run_console(block)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            result = doctest.DocTestRunner(optionflags=FLAGS).run(examples, clear_globs=False)
            assert not result.failed
            names = examples.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_page_links_exist(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", BLOCK.sub("", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []
