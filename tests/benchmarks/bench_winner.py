"""The winner-take-all network and its memory, beside faiss, SciPy and plain NumPy."""

from functools import partial

import faiss
import numpy as np
from harness import Row, measure_fastest, run_script
from sheet_shared import (
    LOAD_SCRIPT,
    compute_couplings,
    count_figures,
    create_row,
    make_file_writer,
    make_potential_sampler,
    make_probe_sampler,
    make_tolerance_check,
    run_probe_command,
    solve_to_equilibrium,
)

from exactrecall import hopfield, winner


def recall_with_faiss(patterns, probes, thread_count):
    packed, queries = (np.packbits(side > 0, axis=1) for side in (patterns, probes))
    faiss.omp_set_num_threads(thread_count)
    index = faiss.IndexBinaryFlat(8 * packed.shape[1])
    index.add(packed)
    distances, nearest = index.search(queries, 2)
    tied = distances[:, 0] == distances[:, 1]
    return np.where(tied, None, nearest[:, 0]).tolist(), patterns[nearest[:, 0]] * ~tied[:, None]


def draw_recall_input(count, units, rng):
    """Return patterns, probes, and the thread count with which faiss is fastest on them."""
    patterns, probes = make_probe_sampler(count, units, 1000)(rng)

    def measure_faiss(thread_count):
        return measure_fastest(recall_with_faiss, (patterns, probes, thread_count)).seconds

    core_count = faiss.omp_get_max_threads()
    candidates = {core_count, *(2**power for power in range(core_count.bit_length()))}
    return patterns, probes, min(candidates, key=measure_faiss)


def recall_with_memory(patterns, probes, _thread_count):
    result = winner.Memory(patterns).recall(probes)
    return result.winners, result.outputs


def solve_winner(potentials, inputs=0):
    units = len(potentials.T)
    drives = np.broadcast_to(2 - units + inputs, potentials.shape)
    matrix, gain = np.eye(units) - 1, max(20, 2 * units)
    runs = zip(potentials, drives, strict=True)
    return [solve_to_equilibrium(matrix, start, gain, drive).argmax() for start, drive in runs]


def solve_memory(patterns, probes):
    inputs = probes @ patterns.T / (2 * len(patterns.T))
    return solve_winner(2 - len(patterns) + inputs, inputs)


def estimate_damage_with_numpy(count, units, seed):
    source, state, success_counts = (
        np.random.default_rng(seed),
        2 * np.eye(count)[0] - 1,
        np.zeros((2, 3)),
    )
    for _ in range(500):
        patterns = source.choice([-1.0, 1.0], (count, units))
        layers, probe = (
            (compute_couplings(patterns), patterns, np.eye(count) - 1, patterns.T),
            patterns[0],
        )
        for level, probability in enumerate((0.01, 0.02, 0.05)):
            recurrent, input_layer, inhibition, readout_layer = (
                layer * (source.random(layer.shape) >= probability) for layer in layers
            )
            overlaps = input_layer @ probe
            fields = inhibition @ state + 2 - count + overlaps / (2 * units)
            outputs = readout_layer @ state + patterns.sum(axis=0)
            success_counts[0, level] += (recurrent @ probe * probe > 0).all()
            success_counts[1, level] += (
                overlaps.argmax() == 0 and min(fields * state) > 0 and min(outputs * probe) > 0
            )
    return success_counts / 500


def estimate_damage(count, units, seed):
    levels = winner.damage(count, units, (0.01, 0.02, 0.05), seed=seed)
    return [[level.hopfield.value for level in levels], [level.nearest.value for level in levels]]


def run_winner_figures(count, units, seed):
    np.save("patterns.npy", hopfield.generate_random_patterns(count, units, seed))
    return count_figures("winner", "patterns.npy", "--trials", 500)


WINNER_SCRIPT = f"""{LOAD_SCRIPT}
print(*(probes @ patterns.T).argmax(axis=1))
"""


ROWS = [
    *(
        create_row(
            "winner.Memory.recall",
            f"1,000 probes, N = {units}, M = {count:,}",
            partial(draw_recall_input, count, units),
            recall_with_memory,
            recall_with_faiss,
            "faiss at its best thread count",
            lambda actual, expected: all(map(np.array_equal, actual, expected)),
        )
        for count, units in ((20_000, 256), (2000, 1024))
    ),
    create_row(
        "winner.Network.relax",
        "500 starts, M = 10",
        lambda rng: make_potential_sampler(1, 10, 500)(rng)[1:],
        lambda potentials: winner.Network(10).relax(potentials).winners,
        solve_winner,
        "solve_ivp for each",
        draw_larger=lambda rng: make_potential_sampler(1, 10, 5000)(rng)[1:],
    ),
    create_row(
        "winner.Memory.simulate",
        "300 probes, N = 100, M = 10",
        make_probe_sampler(10, 100, 300),
        lambda patterns, probes: winner.Memory(patterns).simulate(probes).winners,
        solve_memory,
        "solve_ivp for each, high gain only",
    ),
    create_row(
        "winner.damage",
        "3 x 500 trials, N = 100, M = 10",
        lambda rng: (10, 100, rng.getrandbits(32)),
        estimate_damage,
        estimate_damage_with_numpy,
        "NumPy, a trial at a time",
        make_tolerance_check(0.14),
    ),
    create_row(
        "exactrecall winner --probes",
        "800 probes, N = 1000, M = 500",
        make_file_writer(make_probe_sampler(500, 1000, 800)),
        lambda: run_probe_command("pattern", "winner"),
        lambda: run_script(WINNER_SCRIPT).split(),
        "a NumPy script",
    ),
    Row(
        "exactrecall winner --figures",
        "500 trials, N = 100, M = 10",
        lambda rng: (10, 100, rng.getrandbits(32)),
        run_winner_figures,
        compare=lambda figure_count, _: figure_count > 0,
    ),
]
