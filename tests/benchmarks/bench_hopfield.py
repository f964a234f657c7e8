"""The Hopfield network, beside hopfieldkit, SciPy, sympy and plain NumPy."""

import inspect
from fractions import Fraction
from math import comb

import hopfieldkit
import numpy as np
import sympy
from flint import fmpz_mat
from harness import Row, run_function_script, run_json_command, run_script
from sheet_shared import (
    LOAD_SCRIPT,
    compute_couplings,
    count_figures,
    create_row,
    make_file_writer,
    make_pattern_sampler,
    make_potential_sampler,
    make_probe_sampler,
    make_tolerance_check,
    run_probe_command,
    sample_signs,
    solve_to_equilibrium,
)
from sympy.polys.matrices import DomainMatrix

from exactrecall import hopfield

Network = hopfield.Network


STATES = hopfield.generate_random_patterns(200, 200)


def create_kit_network(patterns):
    """Return a hopfieldkit network with integer weights. It resolves exact ties to +1."""
    network = hopfieldkit.HopfieldNetwork(len(patterns.T))
    network.weights = compute_couplings(patterns)
    return network


def recall_with_kit(patterns, probes):
    network = create_kit_network(patterns)
    return [network.recall(probe, order="sequential") for probe in probes]


def recall_singly(patterns, probes):
    network = Network.hebbian(patterns)
    return [network.recall(probe, "up") for probe in probes]


def recall_synchronous_with_numpy(patterns, probes):
    matrix, final_states = compute_couplings(patterns), []
    for state in probes.astype(float):
        successor = np.sign(matrix @ state + 0.5)
        while not np.array_equal(second_successor := np.sign(matrix @ successor + 0.5), state):
            state, successor = successor, second_successor
        final_states.append(state)
    return final_states


def find_first_failure_with_numpy(patterns):
    for count in range(1, len(patterns) + 1):
        first = patterns[:count].astype(float)
        if (first * (first @ first.T @ first) <= count).any():
            return count
    return None


def solve_hopfield(patterns, potentials):
    matrix = compute_couplings(patterns) / len(patterns.T)
    return np.sign([solve_to_equilibrium(matrix, start) for start in potentials])


def record_trajectories(patterns, potentials):
    network = Network.hebbian(patterns)
    final_states = np.array(
        [hopfield.trajectory(network, start).potentials[-1] for start in potentials]
    )
    return np.sign(final_states.round(4))


def relax(patterns, potentials):
    return hopfield.relax(Network.hebbian(patterns), potentials).states


def relax_singly(patterns, potentials):
    return np.vstack([relax(patterns, start) for start in potentials])


def make_agreement_check(min_agreement):
    """Return a comparison that allows some runs near a basin boundary to differ.

    A unit that we report as 0 ended at V = 0, where the peer's sign is noise.
    """
    return lambda actual, expected: (
        ((actual == expected) | (actual == 0)).all(axis=1).mean() >= min_agreement
    )


def estimate_correct_proportions(patterns):
    proportions = []
    for count in range(1, len(patterns) + 1):
        activities = np.random.default_rng(count).uniform(-1, 1, (300, len(patterns.T)))
        final_states = solve_hopfield(patterns[:count], np.arctanh(activities) / 10)
        proportions.append(
            (abs(final_states @ patterns[:count].T).max(axis=1) == len(patterns.T)).mean()
        )
    return proportions


def estimate_retrieval_proportions(patterns, ratios=(1, 5, 20)):
    noise = np.random.default_rng(0).normal(size=(300, len(patterns.T)))
    final_states = (solve_hopfield(patterns, patterns[0] / ratio**0.5 + noise) for ratio in ratios)
    return [(final_state == patterns[0]).all(axis=1).mean() for final_state in final_states]


def estimate_capacity_with_numpy(units, counts, seed):
    source, proportions = np.random.default_rng(seed), []
    for count in counts:
        sets = (source.choice([-1.0, 1.0], (count, units)) for _ in range(1000))
        proportions.append(
            np.mean([(item * (item @ item.T @ item) > count).all() for item in sets])
        )
    return proportions


def compute_binomial_tail(count, units):
    terms = (count - 1) * (units - 1)
    outcome_count, term = 0, comb(terms, 0)
    for up in range((terms - units + 2) // 2):
        outcome_count, term = outcome_count + term, term * (terms - up) // (up + 1)
    return Fraction(outcome_count, 2**terms)


def make_code_sampler(count, units):
    def draw(rng):
        patterns = sample_signs(rng, count, units)
        return patterns, hopfield.decorrelate(patterns, "pseudo-inverse").codes

    return draw


def compute_sympy_transform(patterns, codes):
    source, target = (DomainMatrix.from_list(side.tolist(), sympy.QQ) for side in (patterns, codes))
    exact = target.transpose() * (source * source.transpose()).inv() * source
    return [
        [Fraction(int(value.numerator), int(value.denominator)) for value in record]
        for record in exact.to_list()
    ]


def decode_with_flint(patterns, codes):
    """Compute the sign of T-hat S in exact rationals, for 200 states."""
    weights = fmpz_mat((codes @ codes.T).tolist()).solve(fmpz_mat((codes @ STATES.T).tolist()))
    sums = fmpz_mat(patterns.T.tolist()) * weights.numer_denom()[0]
    return np.reshape([(item > 0) - (item < 0) for item in sums.entries()], STATES.T.shape).T


def estimate_overlaps_with_kit(units, counts, network_count, seed):
    """Return the mean overlap at each load, from the first 50 patterns of random networks."""
    numpy_rng, overlaps = np.random.default_rng(seed), []
    for count in counts:
        samples = (numpy_rng.choice([-1, 1], (count, units)) for _ in range(network_count))
        products = [recall_with_kit(stored, stored[:50]) * stored[:50] for stored in samples]
        overlaps.append(np.mean(products))
    return overlaps


def run_overlap_command(units, network_count, seed):
    """Return the overlaps, and save their sizes for `run_overlap_script`."""
    np.save("patterns.npy", hopfield.generate_random_patterns(2, units, seed))
    options = ["--table", "overlap", "--trials", 50 * network_count, "--seed", seed]
    rows = run_json_command("hopfield", "patterns.npy", *options)["rows"]
    np.save("sizes.npy", [[int(row[0]), int(row[1])] for row in rows])
    return [float(row[3]) for row in rows]


def estimate_saved_sizes(network_count, seed):
    sizes = np.load("sizes.npy")
    return [
        estimate_overlaps_with_kit(units, [count], network_count, seed)[0]
        for units, count in sizes.tolist()
    ]


def run_overlap_script(_units, network_count, seed):
    functions = [
        compute_couplings,
        create_kit_network,
        recall_with_kit,
        estimate_overlaps_with_kit,
        estimate_saved_sizes,
    ]
    return run_function_script("import hopfieldkit, numpy as np", functions, network_count, seed)


def integrate_by_euler(patterns, potentials):
    """Step the unconverged rows together, until their speeds are below 10^-6."""
    matrix = compute_couplings(patterns) / len(patterns.T)
    potentials, active = potentials.astype(float), np.arange(len(potentials))
    for _ in range(20_000):
        velocities = np.tanh(10 * potentials[active]) @ matrix - potentials[active]
        potentials[active] += 0.1 * velocities
        if not len(active := active[np.abs(velocities).max(axis=1) > 1e-6]):
            break
    return np.sign(potentials)


def retrieve_with_numpy(patterns, probes):
    """Map the probes to random codes by the pseudo-inverse, integrate, and map back."""
    codes = np.random.default_rng(0).choice([-1, 1], patterns.shape)
    states = integrate_by_euler(codes, probes @ np.linalg.pinv(patterns) @ codes)
    return np.sign(states @ np.linalg.pinv(codes) @ patterns)


def run_probe_script(function):
    """Return the results of `function` for patterns.csv and probes.csv, as the command prints."""
    source = "".join(
        map(
            inspect.getsource,
            [compute_couplings, integrate_by_euler, retrieve_with_numpy, recall_masked_with_numpy],
        )
    )
    loop = f"for state in {function.__name__}(patterns, probes):\n"
    loop += '    print("".join(np.where(state > 0, ".", "#")))'
    return run_script(f"{LOAD_SCRIPT}{source}{loop}").split()


def are_most_states_equal(actual, expected):
    return np.mean([np.array_equal(*pair) for pair in zip(actual, expected, strict=True)]) >= 0.95


def make_masked_sampler(count, units, probe_count):
    """Return a sampler of noisy probes in which about a third of the pixels are unknown, as 0."""

    def draw(rng):
        patterns, probes = make_probe_sampler(count, units, probe_count)(rng)
        return patterns, probes * (
            np.random.default_rng(rng.getrandbits(32)).random(probes.shape) > 1 / 3
        )

    return draw


def recall_masked_with_numpy(patterns, probes):
    """Update one unit of all probes at a time. hopfieldkit does not accept unknown pixels."""
    matrix, states, previous = compute_couplings(patterns), probes.T.astype(float, order="C"), None
    while not np.array_equal(states, previous):
        previous = states.copy()
        for unit, weights in enumerate(matrix):
            states[unit] = np.sign(weights @ states + 0.5)
    return states.T


def create_size_pair(name, make_sampler, *arguments):
    """Return a small row with its growth, and a large row, on `make_sampler(M, N, probe_count)`."""
    return [
        create_row(
            name,
            f"{probe_count:,} probes, N = {units}, M = {count}",
            make_sampler(count, units, probe_count),
            *arguments,
            draw_larger=make_sampler(count, units, 10 * probe_count) if units < 1000 else None,
        )
        for count, units, probe_count in ((5, 100, 100), (50, 1000, 500))
    ]


def make_probe_file_writer(*sizes):
    return make_file_writer(make_probe_sampler(*sizes))


def run_hopfield_figures(patterns):
    np.save("patterns.npy", patterns)
    return count_figures("hopfield", "patterns.npy", "--decorrelate", "none", "--trials", 300)


KIT_SCRIPT = f"""{LOAD_SCRIPT}
import hopfieldkit
network = hopfieldkit.HopfieldNetwork(patterns.shape[1])
network.weights = patterns.T @ patterns - len(patterns) * np.eye(patterns.shape[1])
for probe in probes:
    print("".join(np.where(network.recall(probe, order="sequential") > 0, ".", "#")))
"""


ROWS = [
    *(
        create_row(
            "Network.recall",
            f"{probes:,} probes, N = {units}, M = {count}",
            make_probe_sampler(count, units, probes),
            lambda patterns, probes: Network.hebbian(patterns).recall(probes, "up"),
            recall_with_kit,
            "hopfieldkit",
            draw_larger=make_probe_sampler(count, units, 10 * probes),
        )
        for count, units, probes in ((10, 100, 1000), (100, 1000, 200))
    ),
    create_row(
        "Network.recall, one a call",
        "300 probes, N = 100, M = 10",
        make_probe_sampler(10, 100, 300),
        recall_singly,
        recall_with_kit,
        "hopfieldkit",
    ),
    create_row(
        "Network.recall_synchronous",
        "1,000 probes, N = 100, M = 10",
        make_probe_sampler(10, 100, 1000),
        lambda patterns, probes: Network.hebbian(patterns).recall_synchronous(probes, "up").states,
        recall_synchronous_with_numpy,
        "NumPy, a probe at a time",
        draw_larger=make_probe_sampler(10, 100, 10_000),
    ),
    create_row(
        "hopfield.first_failure",
        "N = 1000",
        make_pattern_sampler(200, 1000),
        hopfield.first_failure,
        find_first_failure_with_numpy,
        "NumPy, for each M",
    ),
    create_row(
        "hopfield.relax",
        "1,000 starts, N = 100, M = 10",
        make_potential_sampler(10, 100, 1000),
        relax,
        solve_hopfield,
        "solve_ivp for each, to rest (98% of ends must agree)",
        make_agreement_check(0.98),
        draw_larger=make_potential_sampler(10, 100, 10_000),
    ),
    create_row(
        "hopfield.relax",
        "50 starts, N = 1000, M = 10",
        make_potential_sampler(10, 1000, 50),
        relax,
        solve_hopfield,
        "solve_ivp for each, to rest (95% of ends must agree)",
        make_agreement_check(0.95),
    ),
    *(
        create_row(
            name,
            f"50 starts, N = {units}, M = 10",
            make_potential_sampler(10, units, 50),
            function,
            solve_hopfield,
            "solve_ivp, to rest (95% of ends must agree)",
            make_agreement_check(0.95),
        )
        for name, units, function in (
            ("hopfield.relax, one a call", 100, relax_singly),
            ("hopfield.trajectory", 100, record_trajectories),
            ("hopfield.trajectory", 1000, record_trajectories),
        )
    ),
    create_row(
        "hopfield.basin_fractions",
        "300 starts, N = 100, M = 1..5",
        make_pattern_sampler(5, 100),
        lambda patterns: [
            item.correct.value for item in hopfield.basin_fractions(patterns, starts=300)
        ],
        estimate_correct_proportions,
        "solve_ivp for each",
        make_tolerance_check(0.17),
    ),
    create_row(
        "hopfield.noise_curve",
        "3 x 300 starts, N = 100, M = 5",
        make_pattern_sampler(5, 100),
        lambda patterns: [
            item.value
            for item in hopfield.noise_curve(patterns, 0, None, (1, 5, 20), 300).retrieved
        ],
        estimate_retrieval_proportions,
        "solve_ivp for each",
        make_tolerance_check(0.17),
    ),
    create_row(
        "hopfield.random_capacity",
        "1,000 sets, N = 100, M = 5..14",
        lambda rng: (100, range(5, 15), rng.getrandbits(32)),
        lambda units, counts, seed: [
            item.all_stable.value for item in hopfield.random_capacity(units, counts, seed=seed)
        ],
        estimate_capacity_with_numpy,
        "NumPy, a set at a time",
        make_tolerance_check(0.1),
    ),
    create_row(
        "hopfield.unit_error_probability",
        "N near 500, M = 70",
        lambda rng: (70, rng.randrange(490, 510)),
        hopfield.unit_error_probability,
        compute_binomial_tail,
        "the binomial recurrence",
        draw_larger=lambda rng: (700, 500),
    ),
    create_row(
        "Transform.forward",
        "N = 200, M = 20",
        make_code_sampler(20, 200),
        lambda patterns, _: hopfield.decorrelate(patterns, "pseudo-inverse").forward(),
        compute_sympy_transform,
        "sympy DomainMatrix",
    ),
    create_row(
        "Transform.decode",
        "200 states, N = 200, M = 20",
        make_code_sampler(20, 200),
        lambda patterns, _: hopfield.decorrelate(patterns, "pseudo-inverse").decode(STATES),
        decode_with_flint,
        "python-flint",
    ),
    *(
        create_row(
            "hopfield.estimate_overlaps",
            f"{network_count} networks, N = {units}, M = {count}",
            lambda rng, sizes=(units, [count], network_count): (*sizes, rng.getrandbits(32)),
            lambda *arguments: [item.mean for item in hopfield.estimate_overlaps(*arguments)],
            estimate_overlaps_with_kit,
            "hopfieldkit",
            make_tolerance_check(0.03),
            draw_larger=draw_larger,
        )
        for units, count, network_count, draw_larger in (
            (100, 10, 20, lambda rng: (100, [10], 200, 0)),
            (1000, 120, 4, None),
        )
    ),
    *(
        create_row(
            "exactrecall hopfield --table overlap",
            f"2 networks for each load, N = {units}",
            lambda rng, units=units: (units, 2, rng.getrandbits(32)),
            run_overlap_command,
            run_overlap_script,
            "a hopfieldkit script",
            lambda actual, expected: abs(np.mean(actual) - np.mean(expected)) < 0.05,
            draw_larger=draw_larger,
        )
        for units, draw_larger in ((100, lambda rng: (100, 20, 0)), (1000, None))
    ),
    *create_size_pair(
        "hopfield.relax, Euler",
        make_probe_sampler,
        lambda patterns, probes: hopfield.relax(Network.hebbian(patterns), probes, step=0.1).states,
        integrate_by_euler,
        "Euler's method in NumPy",
        are_most_states_equal,
    ),
    *create_size_pair(
        "exactrecall hopfield --step",
        make_probe_file_writer,
        lambda: run_probe_command("state", "hopfield", "--simulate", "--step", 0.1),
        lambda: run_probe_script(integrate_by_euler),
        "a NumPy script",
        are_most_states_equal,
    ),
    *create_size_pair(
        "hopfield.retrieve, decorrelated",
        make_probe_sampler,
        lambda patterns, probes: (
            hopfield.retrieve(
                hopfield.decorrelate(patterns, "pseudo-inverse"), probes, step=0.1
            ).outputs
        ),
        retrieve_with_numpy,
        "pinv and Euler's method in NumPy",
        are_most_states_equal,
    ),
    *create_size_pair(
        "exactrecall hopfield --decorrelate",
        make_probe_file_writer,
        lambda: run_probe_command(
            "state", "hopfield", "--step", 0.1, "--decorrelate", "pseudo-inverse"
        ),
        lambda: run_probe_script(retrieve_with_numpy),
        "a NumPy script",
        are_most_states_equal,
    ),
    *create_size_pair(
        "Network.recall, unknown pixels",
        make_masked_sampler,
        lambda patterns, probes: Network.hebbian(patterns).recall(probes, "up"),
        recall_masked_with_numpy,
        "NumPy, all probes together",
    ),
    *create_size_pair(
        "exactrecall hopfield --probes, unknown pixels",
        lambda *sizes: make_file_writer(make_masked_sampler(*sizes)),
        lambda: run_probe_command("state", "hopfield", "--ties", "up"),
        lambda: run_probe_script(recall_masked_with_numpy),
        "a NumPy script",
    ),
    *create_size_pair(
        "exactrecall hopfield --probes",
        make_probe_file_writer,
        lambda: run_probe_command("state", "hopfield", "--ties", "up"),
        lambda: run_script(KIT_SCRIPT).split(),
        "a hopfieldkit script",
    ),
    Row(
        "exactrecall hopfield --figures",
        "300 trials, N = 100, M = 5",
        make_pattern_sampler(5, 100),
        run_hopfield_figures,
        compare=lambda figure_count, _: figure_count > 0,
    ),
]
