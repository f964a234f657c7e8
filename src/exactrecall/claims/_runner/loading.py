"""Loading of papers: installed papers by entry point, and other papers from files."""

import gc
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from exactrecall._io.user_modules import load_module
from exactrecall.claims._model.claim import Claim
from exactrecall.claims._model.paper import Paper
from exactrecall.claims._runner.manuscripts import load_manuscript

_ENTRY_POINT_GROUP = "exactrecall.papers"


def list_installed_papers() -> list[str]:
    """List the papers in the entry-point group ``exactrecall.papers``.

    Returns
    -------
    list of str
        Their names, sorted.

    Examples
    --------
    >>> "danforth1991" in list_installed_papers()
    True
    """
    return sorted(entry_points(group=_ENTRY_POINT_GROUP).names)


def load_papers(
    sources: Sequence[Paper | str | os.PathLike[str]], only: Sequence[str] = ()
) -> list[Paper]:
    """Load papers in the calling process.

    Parameters
    ----------
    sources : sequence of Paper, str or path
        Papers, names of installed papers, Python files and LaTeX manuscripts. If empty, the
        installed papers.
    only : sequence of str, optional
        Claim patterns. If `sources` is empty and each pattern begins with the name of an
        installed paper, only those papers are loaded.

    Returns
    -------
    list of Paper
        Each paper once, in the order of `sources`.

    Raises
    ------
    ValueError
        If a source does not exist, fails to load, defines no paper or has a claim that is in no
        paper, or if two papers have the same name.

    Examples
    --------
    >>> [paper.name for paper in load_papers(["cns187"])]
    ['cns187']
    """
    return collect_papers(sources, only, load_paper_file)


def collect_papers(
    sources: Sequence[Paper | str | os.PathLike[str]],
    only: Sequence[str],
    load_file: Callable[[str | os.PathLike[str]], list[Paper]],
) -> list[Paper]:
    """Implement `load_papers`, with `load_file` for each source that is a Python file."""
    if not sources:
        installed = list_installed_papers()
        prefixes = {pattern.partition(":")[0] for pattern in only}
        sources = sorted(prefixes) if prefixes and prefixes <= set(installed) else installed
    loaded = (_load_source(source, load_file) for source in dict.fromkeys(sources))
    papers = list(dict.fromkeys(paper for group in loaded for paper in group))
    for name, count in Counter(paper.name for paper in papers).items():
        if count > 1:
            raise ValueError(f"{count} papers are named {name}")
    return papers


def is_manuscript(source: str | os.PathLike[str]) -> bool:
    """Return whether `source` names a LaTeX file."""
    return Path(source).suffix.lower() in (".tex", ".ltx")


def is_installed(paper: Paper) -> bool:
    """Return whether an entry point offers this object."""
    return any(
        entry.load() is paper for entry in entry_points(group=_ENTRY_POINT_GROUP, name=paper.name)
    )


def _reject_unlisted_claims(module: ModuleType, papers: list[Paper], source: object) -> None:
    """Raise ValueError if `module` defines a public claim that none of `papers` lists."""
    for name, value in vars(module).items():
        if not isinstance(value, Claim) or name.startswith("_"):
            continue
        is_listed = any(value in paper.claims for paper in papers)
        if not is_listed and not _is_imported(value, module):
            raise ValueError(
                f"{source}: the claim {value.name} is in no Paper: list it, or name it _{name}"
            )


def _is_imported(claim: Claim, module: ModuleType) -> bool:
    others = [other for other in sys.modules.values() if type(other) is ModuleType]
    return any(
        value is claim for other in others if other is not module for value in vars(other).values()
    )


def load_paper_file(source: str | os.PathLike[str]) -> list[Paper]:
    """Run a Python file in this process, and return its papers."""
    module = load_module(Path(source))
    if papers := [value for value in vars(module).values() if isinstance(value, Paper)]:
        _reject_unlisted_claims(module, papers, source)
        # An installed paper that the file only imports is not one of the file's papers.
        return [paper for paper in papers if not is_installed(paper)] or papers
    raise ValueError(f"{source} defines no Paper: add `paper = Paper(NAME, [CLAIMS])`")


@contextmanager
def _suspend_garbage_collection() -> Iterator[None]:
    """Disable the cyclic collector during an import, which creates many objects and no garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # moves the objects to the oldest generation, untraversed
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()


def _load_source(
    source: Paper | str | os.PathLike[str],
    load_file: Callable[[str | os.PathLike[str]], list[Paper]],
) -> list[Paper]:
    if isinstance(source, Paper):
        return [source]
    if Path(source).suffix == ".py":
        return load_file(source)
    if is_manuscript(source):
        return [load_manuscript(source)]
    for entry in entry_points(group=_ENTRY_POINT_GROUP, name=str(source)):
        with _suspend_garbage_collection():
            return [entry.load()]
    names = ", ".join(list_installed_papers())
    raise ValueError(
        f"there is no paper {str(source)!r}: give a .py or .tex file, or one of {names}"
    )
