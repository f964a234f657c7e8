"""Papers whose files run in a worker, so that a command's own process runs no user's code."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from typing import Any

from exactrecall._parallel import (
    WorkerError,
    WorkerProcess,
    report_status,
    validate_timeout,
)
from exactrecall._tables.formatting.table import Table
from exactrecall.claims._model.claim import Amendment, Assumption, Claim, Correction, Definition
from exactrecall.claims._model.formula import Formula, describe_definitions
from exactrecall.claims._model.paper import Paper
from exactrecall.claims._model.section import Section
from exactrecall.claims._runner.loading import collect_papers, load_paper_file
from exactrecall.claims._runner.transfer import find_modules_holding
from exactrecall.claims._runner.workers import (
    ResultCallback,
    RunOptions,
    evaluate_claims,
    limit_blas_threads,
)

_DEFAULT_TIMEOUT = 120.0
_THOROUGH_TIMEOUT = 1200.0


def resolve_timeout(timeout: float | None, thorough: bool = False) -> float:
    """Return `timeout`, validated, or the default if it is None."""
    default = _THOROUGH_TIMEOUT if thorough else _DEFAULT_TIMEOUT
    return default if timeout is None else validate_timeout(timeout)


@contextmanager
def open_papers(
    sources: Sequence[str], only: Sequence[str] = (), *, timeout: float | None = None
) -> Iterator[list[Paper]]:
    """Yield the papers that `load_papers` would return, with a RemotePaper for each of a file.

    `timeout` is the seconds that loading a file, or computing a paper's tables, may take.
    """
    seconds = resolve_timeout(timeout)
    origins: set[tuple[str, str]] = set()

    def load_file(source: str | os.PathLike[str]) -> list[Paper]:
        client = _FileClient(stack.enter_context(WorkerProcess(_FileServer())), source, seconds)
        papers: list[Paper] = []
        for description, files in client.call("load", source):
            paper_origins = {(description["name"], file) for file in files}
            if origins.isdisjoint(paper_origins):  # two files may import the same paper
                papers.append(RemotePaper(client, description))
            origins.update(paper_origins)
        return papers

    with ExitStack() as stack:
        yield collect_papers(sources, only, load_file)


class _FileClient:
    """The parent's handle on the worker that has loaded the file `source`."""

    def __init__(self, worker: WorkerProcess, source: object, timeout: float) -> None:
        self._worker, self._source, self._timeout = worker, source, timeout

    def call(self, *arguments: Any, **options: Any) -> Any:
        try:
            return self._worker.call(*arguments, **{"timeout": self._timeout, **options})
        except WorkerError as error:
            raise type(error)(f"{self._source}: {error}") from None


class RemotePaper(Paper):
    """A paper's text and structure. Its statements, checks and tables stay in a worker."""

    def __init__(self, client: _FileClient, description: dict[str, Any]) -> None:
        super().__init__(**description)
        self._client = client

    def compute_tables(self) -> dict[str, Table]:
        """Return the tables, which the worker computes."""
        tables: dict[str, Table] = self._client.call("compute_tables", self.name)
        return tables

    def evaluate_claims(
        self, names: list[str], options: RunOptions, on_result: ResultCallback
    ) -> None:
        """Evaluate the claims with these names. The worker enforces each check's timeout."""
        self._client.call(
            "evaluate_claims", self.name, names, options, timeout=float("inf"), on_status=on_result
        )


class _FileServer:
    """The server for `_FileClient`: it loads one file, and dispatches requests by method name."""

    def __call__(self, method: str, *arguments: Any) -> Any:
        handler: Callable[..., Any] = getattr(self, method)
        return handler(*arguments)

    def load(self, source: str) -> list[tuple[dict[str, Any], list[str]]]:
        self._papers = {}
        descriptions = []
        for paper in collect_papers([source], (), load_paper_file):
            self._papers[paper.name] = paper
            modules = find_modules_holding(paper)
            files = [os.path.realpath(str(module.__file__)) for module in modules]
            descriptions.append((_describe_paper(paper), files))
        return descriptions

    def compute_tables(self, paper_name: str) -> dict[str, Table]:
        return self._papers[paper_name].compute_tables()

    def evaluate_claims(self, paper_name: str, names: list[str], options: RunOptions) -> None:
        paper = self._papers[paper_name]
        limit_blas_threads()
        evaluate_claims([(paper, paper.get_claim(name)) for name in names], options, report_status)


def _describe_paper(paper: Paper) -> dict[str, Any]:
    """Return the arguments of a Paper that has the text of `paper` and none of its code."""
    sections: dict[str, list[Claim | Section]] = {}
    for claim in paper.claims:
        described = _describe_claim(claim)
        declarations = paper.get_section_declarations(claim)
        sections.setdefault(paper.get_section(claim), []).append(
            Section([described], **_describe_declarations(declarations))
            if declarations
            else described
        )
    names = ("name", "title", "labels", "preface", "inline_math")
    text = {name: getattr(paper, name) for name in names}
    return {**text, **_describe_declarations(paper.declarations), "claims": sections}


def _describe_claim(claim: Claim) -> Claim:
    values = {field.name: getattr(claim, field.name) for field in fields(Claim)}
    values.update(_describe_code(claim), mutants=dict.fromkeys(claim.mutants))
    if amendment := claim.amendment:
        cls = Assumption if isinstance(amendment, Assumption) else Correction
        text = {field.name: getattr(amendment, field.name) for field in fields(Amendment)}
        values["amendment"] = cls(**text | _describe_code(amendment))
    return (Definition if isinstance(claim, Definition) else Claim)(**values)


def _describe_code(owner: Claim | Amendment) -> dict[str, Any]:
    checks = [check.strip_code() for check in owner.checks]
    statement = None if owner.statement is None else ...
    return {"statement": statement, "checks": checks, **_describe_declarations(owner)}


def _describe_declarations(owner: Claim | Amendment | Formula) -> dict[str, Any]:
    variables, definitions = owner.variables, owner.definitions
    return {
        "variables": None if variables is None else dict(variables),
        "where": owner.where,
        "definitions": None if definitions is None else describe_definitions(definitions),
    }
