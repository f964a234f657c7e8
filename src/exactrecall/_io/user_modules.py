"""Loading a Python file that the user names on the command line."""

import math
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from exactrecall import _parallel

T = TypeVar("T")

_user_directories: list[str] = []
_load_settings: "WeakKeyDictionary[ModuleType, _parallel.ProcessSettings]" = WeakKeyDictionary()


def load_module(path: Path) -> ModuleType:
    """Run a Python file as a module. It can import sibling modules, but shadows no package."""
    if not path.is_file():
        raise ValueError(f"there is no Python file {path}")
    file = path.resolve()
    _add_to_import_path(file.parent)
    module = ModuleType(_choose_module_name(file))
    module.__file__ = str(file)
    sys.modules[module.__name__] = module  # where dataclasses and pickle look for it
    _load_settings[module] = _parallel.capture_settings()
    try:
        with redirect_stdout(sys.stderr):  # stdout is for results
            # Compile the source: cached bytecode misses an edit with the same size and mtime.
            exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        location = f"{path}{lines[-1] if lines else ''}"
        raise ValueError(f"{location}: {type(error).__name__}: {error}") from error
    return module


def get_load_settings(module: ModuleType) -> "_parallel.ProcessSettings | None":
    """Return the settings with which `load_module` ran `module`, or None if it did not."""
    return _load_settings.get(module)


def _add_to_import_path(directory: Path) -> None:
    """Put `directory` on sys.path, after installed packages and before earlier user directories."""
    others = [other for other in _user_directories if other != str(directory)]
    for module in iter_modules([str(directory)]):
        origin = getattr(sys.modules.get(module.name), "__file__", None) or ""
        if any(origin.startswith(str(Path(other, module.name))) for other in others):
            for name in [name for name in sys.modules if name.partition(".")[0] == module.name]:
                del sys.modules[name]
    installed = [entry for entry in sys.path if entry not in _user_directories]
    _user_directories[:] = others if str(directory) in installed else [str(directory), *others]
    sys.path[:] = [*installed, *_user_directories]


def _choose_module_name(file: Path) -> str:
    """Return the stem of `file`, with a prefix if another module already has that name."""
    if file.stem in sys.modules:
        origin = getattr(sys.modules[file.stem], "__file__", None)
    else:
        origin = getattr(file.stem.isidentifier() and find_spec(file.stem), "origin", None)
    return file.stem if origin == str(file) else f"_user_{file.stem.replace('.', '_')}"


def load_function(
    reference: str, modules: dict[Path, ModuleType] | None = None
) -> Callable[..., Any]:
    """Load the function that `reference`, of the form `FILE.py:FUNCTION`, names.

    Calls that share the cache `modules` execute each file once.
    """
    path, _, name = reference.rpartition(":")
    if not path or not name.isidentifier():
        raise ValueError(f"a function must be given as FILE.py:FUNCTION, not {reference!r}")
    modules = {} if modules is None else modules
    if (file := Path(path).resolve()) not in modules:
        modules[file] = load_module(Path(path))
    function: Callable[..., Any] | None = getattr(modules[file], name, None)
    if not callable(function):
        raise ValueError(f"{path} defines no function {name}")
    return function


def run_with_function(
    reference: str,
    task: Callable[[Callable[..., Any]], T],
    *,
    timeout: float = math.inf,
    on_status: Callable[[Any], None] | None = None,
) -> T:
    """In a worker, load the function `FILE.py:FUNCTION` and return `task(function)`.

    The file's code may change the worker's directory, so `task` should use absolute paths.

    Raises
    ------
    ValueError
        If the file cannot be loaded, exits, crashes or exceeds `timeout`. An exception of a
        built-in type or of this package is raised as it was in the worker.
    """

    def load_and_run() -> T:
        return task(load_function(reference))

    try:
        return _parallel.call_in_worker(load_and_run, timeout=timeout, on_status=on_status)
    except _parallel.WorkerError as error:
        raise type(error)(f"{reference}: {error}") from None
