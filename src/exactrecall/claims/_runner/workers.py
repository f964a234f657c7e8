"""Evaluation of claims in worker processes, which are killed when a check hangs."""

import gc
import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from threadpoolctl import threadpool_limits

from exactrecall._parallel import TaskResult, get_start_method, report_status, run_tasks
from exactrecall._parallel.settings import capture_settings
from exactrecall.claims._checks import formula
from exactrecall.claims._model.check import Check, Effort, Finding, Outcome
from exactrecall.claims._model.claim import Claim, Definition, Verdict
from exactrecall.claims._model.paper import Paper
from exactrecall.claims._model.result import Evidence, Judgement
from exactrecall.claims._runner.call_tracking import CallTracker
from exactrecall.claims._runner.evaluation import evaluate_claim
from exactrecall.claims._runner.loading import is_installed, load_papers
from exactrecall.claims._runner.transfer import PaperLoader, make_paper_loader

MAX_FORMULA_MEMORY_BYTES = 2**30  # for each worker of a paper that has only formulas
_COLLECTION_THRESHOLD = 20_000  # net allocations of containers; Python's default is 700 or 2,000

Selection = Sequence[tuple[Paper, Claim]]
# Receives a claim's id, its judgement and its duration in seconds.
ResultCallback = Callable[[tuple[str, Judgement, float]], None]


@dataclass(frozen=True)
class RunOptions:
    """Options of a run. `timeout` applies to each check; the caller removes the directory.

    `reported_ids` has the claims whose mutants will be reported; None stands for all claims.
    """

    effort: Effort
    jobs: int
    timeout: float
    temporary_directory: str
    reported_ids: frozenset[str] | None = None


def evaluate_claims(selection: Selection, options: RunOptions, on_result: ResultCallback) -> None:
    """Evaluate the claims of papers that are loaded in this process.

    The installed papers share one pool of workers, and each other paper has its own pool.
    """
    papers = dict.fromkeys(paper for paper, _ in selection)
    installed = _InstalledPapers(filter(is_installed, papers))
    shared = [(paper, claim) for paper, claim in selection if paper in installed]
    _run_pool(shared, partial(list, installed), options, on_result)
    for paper in papers:
        if paper not in installed:
            is_inherited = get_start_method() == "fork"
            loader = [paper].copy if is_inherited else make_paper_loader(paper)
            _run_pool([item for item in selection if item[0] is paper], loader, options, on_result)


@cache
def limit_blas_threads() -> None:
    """Limit a worker, and those that it forks, to one BLAS thread: each has only one core."""
    threadpool_limits(1)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # for libraries yet to load


class _InstalledPapers(list[Paper]):
    """Pickled by name, so that a spawned worker imports them before its timeout starts."""

    def __reduce__(self) -> tuple[Any, ...]:
        return load_papers, ([paper.name for paper in self],)


class _ClaimWorker:
    """A worker's task function. It loads the papers once, and resets its settings each time."""

    def __init__(self, load: PaperLoader, options: RunOptions) -> None:
        self._load = load
        self._options = options
        self._settings = capture_settings()

    @cached_property
    def _papers(self) -> dict[str, tuple[Paper, CallTracker]]:
        papers = {paper.name: (paper, CallTracker(paper.claims)) for paper in self._load()}
        gc.set_threshold(_COLLECTION_THRESHOLD)
        return papers

    def __call__(self, paper_name: str, claim_name: str) -> Judgement:
        tempfile.tempdir = self._options.temporary_directory  # a killed worker cannot clean up
        paper, tracker = self._papers[paper_name]
        claim = paper.get_claim(claim_name)
        effort, timeout = self._options.effort, self._options.timeout
        reported_ids = self._options.reported_ids
        is_reported = reported_ids is None or paper.get_id(claim) in reported_ids
        limit_blas_threads()
        self._settings.apply()
        sys.set_int_max_str_digits(0)  # a witness may be an integer of any length
        with warnings.catch_warnings():
            warnings.filterwarnings("error", "overflow encountered in scalar")  # numpy continues
            is_definition = isinstance(claim, Definition)
            checkers = [
                formula.FormulaChecker(item, timeout, is_definition)
                for item in paper.get_formulas(claim)
            ]
            return evaluate_claim(
                claim, checkers, effort, tracker, _report_check_start, is_reported
            )


def _run_pool(
    selection: Selection, load: PaperLoader, options: RunOptions, on_result: ResultCallback
) -> None:
    papers = {paper for paper, _ in selection}
    has_code = any(claim.checks for paper in papers for claim in paper.claims)
    if get_start_method() == "fork" and any(paper.get_formulas(item) for paper, item in selection):
        _ = formula.FormulaChecker  # imported once here, and not once in each worker
    task_results = run_tasks(
        _ClaimWorker(load, options),
        [(paper.name, claim.name) for paper, claim in selection],
        jobs=options.jobs,
        timeout=options.timeout,
        memory_bytes=None if has_code else MAX_FORMULA_MEMORY_BYTES,
    )
    with closing(task_results):
        for index, result in task_results:
            paper, claim = selection[index]
            claim_id = paper.get_id(claim)
            on_result((claim_id, _get_judgement(claim_id, result), result.seconds))


def _get_judgement(claim_id: str, result: TaskResult) -> Judgement:
    if result.error is None:
        judgement: Judgement = result.value
        return judgement
    if result.status is None:
        raise ValueError(f"a worker could not load {claim_id}: {result.error}")
    check, subject = result.status
    finding = Finding(Outcome.ERROR, detail=str(result.error))
    return Judgement(Verdict.OPEN, (Evidence(check, subject, finding),))


def _report_check_start(check: Check, subject: str) -> None:
    """Restart the timeout, and tell the parent which check to report if this worker dies."""
    report_status((check.strip_code(), subject))
