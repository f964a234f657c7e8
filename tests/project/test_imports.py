"""Imports point one way and have no cycle, and heavy libraries load only where they are used."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest
from subprocesses import run_python

ROOT = Path(__file__).parents[2]
SOURCE_DIRECTORIES = {"exactrecall": "src/exactrecall", "exactrecall.proofs": "proofs"}
# A module may import from its own package and from the layers below its own.
LAYERS = [
    ["__main__"],
    ["cli"],
    ["proofs", "plots"],
    ["conjecture", "pytest_plugin"],
    ["claims", "strategies"],
    ["winner", "shift", "equations"],
    ["latex", "memory", "hopfield"],
    ["kanerva", "scd", "radial", "_dynamics", "_tables"],
    ["parity", "_expressions"],
    ["hamming", "_tex"],
    ["_io"],
    ["_parallel"],
    ["_validation"],
    ["_numeric"],
    ["errors"],
]
LAYER_INDEX = {name: index for index, layer in enumerate(LAYERS) for name in layer}
MODULE_PATHS = {
    ".".join([package, *path.relative_to(ROOT / directory).with_suffix("").parts]).removesuffix(
        ".__init__"
    ): path
    for package, directory in SOURCE_DIRECTORIES.items()
    for pattern in ("*.py", "*.pyi")  # a stub lists the imports of a lazy package
    for path in (ROOT / directory).rglob(pattern)
}


def iter_imported_names(tree, package):
    """Yield the dotted name of everything that `tree` imports from exactrecall."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            prefix = ""
        elif isinstance(node, ast.ImportFrom):
            parent = package.rsplit(".", node.level - 1)[0] if node.level else None
            prefix = ".".join(filter(None, [parent, node.module, ""])) + "."
        else:
            continue
        names = (prefix + alias.name for alias in node.names)
        yield from (name for name in names if name.startswith("exactrecall."))


def get_package(module):
    return module if MODULE_PATHS[module].stem == "__init__" else module.rpartition(".")[0]


def get_top_level_name(module):
    return module.split(".")[1]


def find_cycle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


@pytest.fixture(scope="module")
def syntax_trees():
    return {module: ast.parse(path.read_bytes()) for module, path in MODULE_PATHS.items()}


@pytest.fixture(scope="module")
def import_graph(syntax_trees):
    return {
        module: {
            name if name in MODULE_PATHS else name.rpartition(".")[0]
            for name in iter_imported_names(tree, get_package(module))
        }
        for module, tree in syntax_trees.items()
        if module != "exactrecall"
    }


def test_imports_follow_layers(import_graph):
    violations = [
        f"{module} imports {target}"
        for module, targets in import_graph.items()
        for target in targets
        if (owner := get_top_level_name(module)) != (used := get_top_level_name(target))
        and LAYER_INDEX[used] <= LAYER_INDEX[owner]
    ]
    assert violations == []


def test_imports_have_no_cycle(import_graph):
    assert find_cycle(import_graph) is None


def test_find_cycle_detects_indirect_cycle():
    assert set(find_cycle({"a": {"b"}, "b": {"c"}, "c": {"a"}, "d": {"a"}})) == {"a", "b", "c"}


def test_table_packages_import_one_way(import_graph):
    def get_subpackage(module):
        return ".".join(module.split(".")[:3])

    graph = {}
    for module, targets in import_graph.items():
        if module.startswith("exactrecall._tables."):
            source = get_subpackage(module)
            graph.setdefault(source, set()).update({*map(get_subpackage, targets)} - {source})
    assert find_cycle(graph) is None


def test_own_modules_are_imported_at_module_level(syntax_trees):
    violations = {
        f"{module}.{node.name}"
        for module, tree in syntax_trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and any(iter_imported_names(node, module))
    }
    assert sorted(violations) == []


def test_dynamics_is_used_only_by_problem_sheet(import_graph):
    importers = {
        get_top_level_name(module)
        for module, targets in import_graph.items()
        if "_dynamics" in map(get_top_level_name, targets)
    }
    assert importers <= {"_dynamics", "hopfield", "winner", "shift", "cli"}


def test_proofs_use_only_public_api(syntax_trees):
    violations = [
        f"{module} imports {name}"
        for module, tree in syntax_trees.items()
        if module.startswith("exactrecall.proofs")
        for name in iter_imported_names(tree, get_package(module))
        if "._" in name
    ]
    assert violations == []


@pytest.mark.parametrize("command", ["coefficient 2 3 1", "shells 4", "kanerva 8 3", "--help"])
def test_small_command_loads_no_heavy_library(command):
    log = run_python("-X", "importtime", "-m", "exactrecall", *command.split(), check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "exactrecall.cli" in loaded
    assert not loaded & {"sympy", "numpy", "scipy", "matplotlib", "z3", "hypothesis", "numkong"}


@pytest.mark.slow
def test_import_changes_no_global_setting():
    code = (
        "import sys, flint, mpmath, exactrecall\n"
        "def get_settings(): return sys.get_int_max_str_digits(), mpmath.mp.prec, flint.ctx.prec\n"
        "before = get_settings()\n"
        "for name in exactrecall.__all__: exec(f'from exactrecall.{name} import *')\n"
        "assert get_settings() == before\n"
    )
    result = run_python("-c", code)
    assert result.returncode == 0, result.stderr


def test_loading_installed_papers_imports_no_library_that_few_checks_need():
    code = (
        "import gc, sys\n"
        "from exactrecall.claims import load_papers\n"
        "load_papers([])\n"
        "print(gc.isenabled(), {'hypothesis', 'scipy', 'matplotlib'} & set(sys.modules))\n"
    )
    assert run_python("-c", code, check=True).stdout == "True set()\n"
