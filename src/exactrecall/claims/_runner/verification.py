"""The `verify` function: it selects claims, evaluates them and assembles the report."""

import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence

from exactrecall._parallel import MAX_JOBS, exit_on_signals, get_core_count
from exactrecall._validation.scalars import validate_integer
from exactrecall.claims._model.check import Effort
from exactrecall.claims._model.claim import Claim
from exactrecall.claims._model.paper import Paper
from exactrecall.claims._model.result import Judgement, Result
from exactrecall.claims._reports.report import Report
from exactrecall.claims._runner.dependencies import apply_dependencies, find_missing_claims
from exactrecall.claims._runner.isolation import RemotePaper, resolve_timeout
from exactrecall.claims._runner.loading import load_papers
from exactrecall.claims._runner.selection import select_claims
from exactrecall.claims._runner.workers import RunOptions, Selection, evaluate_claims


def verify(
    *papers: Paper | str | os.PathLike[str],
    only: Sequence[str] = (),
    thorough: bool = False,
    lean: bool = False,
    jobs: int | None = None,
    timeout: float | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Run the checks of papers, and compare each claim's verdict with the expected one.

    Parameters
    ----------
    *papers : Paper, str or path
        Papers, names of installed papers, Python files and LaTeX manuscripts; by default, every
        installed paper.
    only : str or sequence of str, optional
        Ids, names, labels or glob patterns of the claims to report; by default, all claims.
        The claims on which their strength depends run too.
    thorough : bool, default False
        Whether checks use their larger bounds and example counts.
    lean : bool, default False
        Whether Lean checks run.
    jobs : int, optional
        The number of worker processes; by default, one for each core.
    timeout : float, optional
        The time limit of each check in seconds; by default 120, or 1,200 if `thorough`.
    progress : callable, optional
        Called as ``progress(completed_count, total_count)`` after each claim.

    Returns
    -------
    Report
        The results. A check that raises, crashes or times out is an error in its result.

    Raises
    ------
    ValueError
        If a paper cannot be loaded, a pattern matches no claim, `jobs` or `timeout` is out of
        range, or `lean` is true and Lean is not on PATH.

    Examples
    --------
    >>> verify("danforth1991", only=["eq85"])["eq85"]
    <danforth1991:eq85: holds>
    """
    only = [only] if isinstance(only, str) else only
    verifier = Verifier(Effort(thorough, lean), jobs, timeout, is_single_use=True)
    loaded_papers = load_papers(papers, only)
    results = verifier.verify_claims(select_claims(loaded_papers, only), progress)
    uncovered = tuple(
        f"{paper.name}:{label}" for paper in loaded_papers for label in paper.uncovered_labels
    )
    has_checked = any(result.evidence and not result.skipped for result in results)
    # Selecting only claims without checks, such as definitions, is not a failure.
    is_vacuous = not has_checked and (not only or any(result.skipped for result in results))
    return Report(tuple(results), verifier.effort, () if only else uncovered, is_vacuous)


class Verifier:
    """Evaluates claims and those on which their strength depends, each at most once.

    If `is_single_use`, no later call can select a dependency, so it runs fewer automatic mutants.
    """

    def __init__(
        self,
        effort: Effort,
        jobs: int | None = None,
        timeout: float | None = None,
        *,
        is_single_use: bool = False,
    ) -> None:
        self.effort = effort
        self._is_single_use = is_single_use
        self._jobs = (
            get_core_count() if jobs is None else validate_integer("jobs", jobs, 1, MAX_JOBS)
        )
        self._timeout = resolve_timeout(timeout, effort.thorough)
        if effort.lean and shutil.which("lean") is None:
            raise ValueError(
                "Lean proofs need `lean` on PATH: install it with elan, or omit --lean"
            )
        self._results: dict[Paper, dict[Claim, Result]] = defaultdict(dict)

    def verify_claims(
        self, selection: Selection, progress: Callable[[int, int], None] | None = None
    ) -> list[Result]:
        """Return the results in the order of `selection`. `progress` is as for `verify`."""
        selected: dict[Paper, list[Claim]] = defaultdict(list)
        for paper, claim in selection:
            selected[paper].append(claim)
        selected_ids = frozenset(paper.get_id(claim) for paper, claim in selection)
        reported_ids = selected_ids if self._is_single_use else None
        with (
            exit_on_signals(),
            tempfile.TemporaryDirectory(prefix="exactrecall-", ignore_cleanup_errors=True) as path,
        ):
            options = RunOptions(self.effort, self._jobs, self._timeout, path, reported_ids)
            while pending := [
                (paper, claim)
                for paper, claims in selected.items()
                for claim in find_missing_claims(paper, claims, self._results[paper])
            ]:
                self._run_claims(pending, options, progress)
        results = {paper: apply_dependencies(paper, self._results[paper]) for paper in selected}
        return [results[paper][claim] for paper, claim in selection]

    def _count_results(self) -> int:
        return sum(map(len, self._results.values()))

    def _run_claims(
        self, selection: Selection, options: RunOptions, progress: Callable[[int, int], None] | None
    ) -> None:
        claims = {paper.get_id(claim): (paper, claim) for paper, claim in selection}
        total_count = self._count_results() + len(claims)

        def add_result(message: tuple[str, Judgement, float]) -> None:
            claim_id, judgement, seconds = message
            paper, claim = claims[claim_id]
            self._results[paper][claim] = Result(paper, claim, judgement, seconds)
            if progress:
                progress(self._count_results(), total_count)

        local_selection = [item for item in selection if not isinstance(item[0], RemotePaper)]
        evaluate_claims(local_selection, options, add_result)
        for paper in dict.fromkeys(paper for paper, _ in selection):
            if isinstance(paper, RemotePaper):
                names = [claim.name for owner, claim in selection if owner is paper]
                paper.evaluate_claims(names, options, add_result)
