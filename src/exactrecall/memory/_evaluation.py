"""Evaluation of each way of writing on noisy cues, held-out rows and probes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np

from exactrecall._numeric.exact import format_truncated
from exactrecall.memory._correction import validate_epochs
from exactrecall.memory._data import parse_data
from exactrecall.memory._dense.memory import DenseMemory
from exactrecall.memory._rationals import Array
from exactrecall.memory._sampling import (
    add_noise,
    split_rows,
    validate_address_rows,
    validate_noise,
)
from exactrecall.memory._scoring import (
    Score,
    compute_score,
    detect_coding,
    read_floats,
    read_thresholds,
)
from exactrecall.memory._sparse.fitting import Fit
from exactrecall.memory._sparse.memory import SparseMemory
from exactrecall.memory._sparse.ridge import validate_ridge
from exactrecall.memory._writing import (
    compute_rescaling_factor,
    open_memory_factory,
    store_in_one_step,
    write_plain_and_iterated,
)


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation:
    """The result of `evaluate_writes`.

    Attributes
    ----------
    scores : dict
        A `Score` for each key (cues, noise, method). `cues` is "stored", "held-out" or "probes",
        `noise` is a float, and `method` is "plain", "iterated", "one-step" or "ridge".
    memories : dict
        The memory that each method wrote.
    fits : dict
        The `Fit` of "one-step" and of "ridge", for a sparse memory.
    stored_rows, held_out_rows : numpy.ndarray
        The row indices of each part, as `split_rows` returns them.

    Examples
    --------
    >>> from exactrecall import kanerva
    >>> evaluate_writes(kanerva.Rule(2, 1), [[0, 0], [0, 1]], [3, 4])
    <Evaluation: 2 rows stored, 0 held out; plain, iterated, one-step>
    """

    scores: dict[tuple[str, float, str], Score]
    memories: dict[str, DenseMemory | SparseMemory]
    fits: dict[str, Fit]
    stored_rows: Array
    held_out_rows: Array

    def __repr__(self) -> str:
        return (
            f"<Evaluation: {len(self.stored_rows):,} rows stored, "
            f"{len(self.held_out_rows):,} held out; {', '.join(self.memories)}>"
        )


def evaluate_writes(
    rule: Any,
    addresses: Any,
    data: Any,
    locations: Any = None,
    *,
    noise: Any = (),
    holdout: Any = 0,
    probes: tuple[Any, Any] | None = None,
    ridge: Any = 0,
    epochs: SupportsIndex = 1000,
    seed: SupportsIndex = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Evaluation:
    """Store the rows by each method, and score each memory on the same cues.

    Plain sums are rescaled by the factor that fits the stored rows best.

    Parameters
    ----------
    rule : kanerva.CubeRule, scd.Rule or radial.Rule
        The activation rule.
    addresses, data : array_like
        Rows of addresses, and a number or a row for each.
    locations : int or array_like, optional
        The locations of a sparse memory, as in `SparseMemory`. By default the memory is dense.
    noise : number or sequence of numbers
        Noise levels, as in `add_noise`. Each set of cues is scored at these, and without noise.
    holdout : number
        The fraction of the distinct addresses that are scored but not stored.
    probes : tuple, optional
        Further cues to score: their addresses, and the data that they should read.
    ridge : number or "auto"
        Unless it is 0, the method "ridge" is `SparseMemory.fit` with this penalty.
    epochs : int
        The number of epochs of error correction for iterated writing.
    seed : int
        The seed of random locations, of the split and of the noise.
    progress : callable, optional
        Called before each step with the number of completed steps and the total.

    Returns
    -------
    Evaluation
        The scores and the memories.

    Raises
    ------
    TypeError, ValueError
        If an argument is invalid or exceeds a limit, or `ridge` is given for a dense memory.

    Examples
    --------
    >>> from exactrecall import kanerva
    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> result = evaluate_writes(kanerva.Rule(2, 1), corners, [5, 5, 5, 5], holdout=0.5)
    >>> result.scores["held-out", 0, "one-step"]  # total recall reads 0 at every other address
    <Score: 2 cues, error 5 (5 to 5)>
    """
    epochs, penalty = validate_epochs(epochs), validate_ridge(ridge)
    if penalty and locations is None:
        raise ValueError("ridge applies only to a sparse memory: give a number of locations")
    requested_levels = noise if np.iterable(noise) and not isinstance(noise, str) else [noise]
    levels = sorted({0.0, *(validate_noise(rule, level) for level in requested_levels)})
    rows = validate_address_rows("addresses", addresses)
    numbers, data_format = parse_data(data, len(rows), is_single=False, column_count=None)
    values = numbers.to_floats()
    stored, held_out = split_rows(rows, holdout, seed)
    with open_memory_factory(rule, rows, locations, seed, stored) as create_memory:
        cue_sets = {"stored": (rows[stored], values[stored])}
        if len(held_out):
            cue_sets["held-out"] = rows[held_out], values[held_out]
        if probes is not None:
            cue_sets["probes"] = _parse_probes(probes, values.shape[1])
            create_memory("none").count_active_locations(
                cue_sets["probes"][0]
            )  # validates them early
        coding = detect_coding(np.vstack([expected for _, expected in cue_sets.values()]))

        x, target = rows[stored], values if data_format.returns_floats else numbers.to_rationals()
        y = data_format.restore_shape(target[stored])
        report = progress or (lambda completed, total: None)
        report(0, 3)
        memories = write_plain_and_iterated(create_memory, x, y, epochs)
        report(1, 3)
        memories["one-step"] = create_memory("write")
        fit = store_in_one_step(memories["one-step"], x, y, exact=None)
        fits = {"one-step": fit} if fit else {}
        if penalty:
            memories["ridge"] = ridge_memory = create_memory("write")
            assert isinstance(ridge_memory, SparseMemory)
            fits["ridge"] = ridge_memory.fit(x, y, ridge=penalty)
        report(2, 3)

        # A dense memory has no count column, so a second one holds all-ones data for thresholds.
        count_memories = {}
        if coding == "bits" and locations is None:
            count_memories = write_plain_and_iterated(
                create_memory, x, np.ones(len(x), int), epochs
            )
        plain_factor = compute_rescaling_factor(read_floats(memories["plain"], x), values[stored])

        def score_method(method: str, cues: Array, expected: Array) -> Score:
            memory, factor = memories[method], plain_factor if method == "plain" else 1
            thresholds: Array | float = 0.0
            if method in count_memories:
                thresholds = read_floats(count_memories[method], cues) / 2
            elif coding == "bits":
                thresholds = read_thresholds(memory, cues)
            sums = factor * read_floats(memory, cues)
            return compute_score(sums, expected, coding, factor * thresholds)

        scores: dict[tuple[str, float, str], Score] = {}
        for name, (clean_cues, expected) in cue_sets.items():
            for level in levels:
                cues = add_noise(rule, clean_cues, level, seed)
                scores |= {
                    (name, level, key): score_method(key, cues, expected) for key in memories
                }
    return Evaluation(scores, memories, fits, stored, held_out)


def _parse_probes(probes: Any, column_count: int) -> tuple[Array, Array]:
    if not isinstance(probes, tuple) or len(probes) != 2:
        raise TypeError(f"probes must be a tuple (addresses, data), not {format_truncated(probes)}")
    rows = validate_address_rows("the addresses of probes", probes[0])
    return rows, parse_data(probes[1], len(rows), False, column_count)[0].to_floats()
