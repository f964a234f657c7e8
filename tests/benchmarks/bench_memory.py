"""Dense and sparse memories, error correction, and `exactrecall recall`."""

import json
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb

import flint
import kanerva_sdm
import numpy as np
import scipy.linalg
import scipy.sparse
from harness import Row, run_function_script, run_json_command, run_script
from scipy.spatial.distance import cdist
from sklearn.linear_model import RidgeCV

from exactrecall import kanerva, memory, radial, scd


def create_generator(rng):
    return np.random.default_rng(rng.getrandbits(64))


def is_close(actual, expected):
    return np.allclose(np.asarray(actual, float), expected, rtol=1e-6, atol=1e-8)


def is_equal(actual, expected):
    return np.array_equal(actual, expected)


def enumerate_cube(n):
    return np.arange(2**n)[:, None] >> np.arange(n)[::-1] & 1


def compute_ball_matrix(x, locations, r):
    """Activations by one matrix product, the fastest way in plain numpy."""
    first, second = (2 * rows.astype(np.float32) - 1 for rows in (x, locations))
    return first @ second.T >= x.shape[1] - 2 * r


# Dense memories


def create_dense_input(n, r, rng):
    return kanerva.Rule(n, r), enumerate_cube(n), create_generator(rng).integers(-1000, 1000, 2**n)


def run_dense(rule, x, y):
    instance = memory.DenseMemory(rule)
    instance.write(x, y)
    return instance.read(x).tolist()


def run_dense_with_objects(rule, x, y):
    def transform_values(values):
        for _ in range(rule.n):
            values = np.concatenate([values[::2] + values[1::2], values[::2] - values[1::2]])
        return values

    common = np.lcm.reduce(np.array(rule.eigenvalues(), object))
    spectrum = np.array(rule.eigenvalues(), object)[x.sum(axis=1)]
    contents = transform_values(transform_values(y.astype(object)) * (common // spectrum))
    return (
        transform_values(transform_values(contents) * spectrum) // (common * len(y) ** 2)
    ).tolist()


def create_scd_input(n, rng):
    x = np.array(list(product((-1, 0, 1), repeat=n)), np.int8)
    return scd.Rule(n), x, create_generator(rng).integers(-(10**15), 10**15, len(x))


def run_scd_with_objects(rule, x, y):
    values = y.astype(object)
    for step in [lambda a, b, c: (b - c, a - b + c, b - a)] * rule.n:
        values = np.stack(step(*values.reshape(3, -1)), axis=1)
    for _ in range(rule.n):
        a, b, c = values.reshape(3, -1)
        values = np.stack((a + b, a + b + c, b + c), axis=1)
    return values.ravel().tolist()


def create_interleaved_input(n, r, rng):
    rule, x, y = create_dense_input(n, r, rng)
    indices = rng.sample(range(2**n), 50)
    return rule, x[indices], y[indices]


def run_interleaved(rule, x, y):
    instance = memory.DenseMemory(rule)
    return [
        instance.write(point, datum) or instance.read(point)
        for point, datum in zip(x, y, strict=True)
    ]


def run_interleaved_with_objects(rule, x, y):
    inverse = rule.inverse()
    common = np.lcm.reduce(np.array([weight.denominator for weight in inverse], object))
    weights = np.array([int(weight * common) for weight in inverse], object)
    location_indices, contents, sums = np.arange(2**rule.n), 0, []
    for index, datum in zip(x @ 2 ** np.arange(rule.n), y.tolist(), strict=True):
        distances = np.bitwise_count(location_indices ^ index)
        contents = contents + (weights * datum)[distances]
        sums.append(contents[distances <= rule.r].sum() // common)
    return sums


def run_dense_correction(rule, x, y):
    return memory.DenseMemory(rule).correct(x, y, 1000).errors


def iterate_correction(a, y, epochs, square):
    contents, errors = np.zeros((a.shape[1], *y.shape[1:])), []
    for _ in range(epochs + 1):
        error = y - a @ contents
        errors.append(np.mean(error**2) ** 0.5)
        contents += a.T @ error / square
    return errors


def iterate_dense_correction(rule, x, y):
    a = compute_ball_matrix(x, x, rule.r).astype(float)
    return iterate_correction(a, y, 1000, sum(comb(rule.n, d) for d in range(rule.r + 1)) ** 2)


# Sparse memories. kanervasdm does not expose its locations, so the two memories differ: both must
# recall the written bits from cues with 2% of their bits flipped.


def create_sdm_input(n, r, locations, row_count, rng, is_prebuilt=False):
    x = create_generator(rng).integers(2, size=(row_count, n))
    pair = (
        (create_sdm(n, r, locations), create_peer(n, r, locations)) if is_prebuilt else (None, None)
    )
    cues = x ^ (create_generator(rng).random(x.shape) < 0.02)
    return (n, r, locations), x, cues, x.tolist(), cues.tolist(), *pair


def create_full_sdm_input(rng):
    """Write zeros first, so that reads can skip under 1% of the locations, which are unwritten."""
    arguments = create_sdm_input(1000, 451, 100_000, 200, rng, is_prebuilt=True)
    addresses = create_generator(rng).integers(2, size=(5000, 1000))
    arguments[-2].write(addresses, 0 * addresses)
    return arguments


def create_sdm(n, r, locations):
    return memory.SparseMemory(kanerva.Rule(n, r), locations)


def create_peer(n, r, locations):
    return kanerva_sdm.KanervaSDM(n, n, locations, r)


def run_sdm(sizes, x, cues, rows, cue_rows, instance, peer):
    instance = instance or create_sdm(*sizes)
    instance.write(x, 2 * x - 1)
    return instance.read(cues) > 0


def run_sdm_per_row(sizes, x, cues, rows, cue_rows, instance, peer):
    for row in x:
        instance.write(row, 2 * row - 1)
    return [instance.read(cue) > 0 for cue in cues]


def run_peer_sdm(sizes, x, cues, rows, cue_rows, instance, peer):
    peer = peer or create_peer(*sizes)
    for row in rows:
        peer.write(row, row)
    return [peer.read(cue) for cue in cue_rows]


def create_cleanup_input(rng):
    _, x, _, rows, _, instance, peer = create_sdm_input(256, 107, 20_000, 40, rng, is_prebuilt=True)
    cues = x ^ (create_generator(rng).random(x.shape) < 0.08)
    return x, rows, cues, instance, peer


def run_cleanup(x, rows, cues, instance, peer):
    instance.write(x, x)
    return instance.clean_up(cues).addresses


def run_peer_cleanup(x, rows, cues, instance, peer):
    def find_fixed_point(cue):
        for _ in range(20):
            if cue == (cue := peer.read(cue)):
                break
        return cue

    for row in rows:
        peer.write(row, row)
    return [find_fixed_point(cue) for cue in cues.tolist()]


def create_explicit_input(rule, locations, row_count, columns, rng):
    numpy_rng, n = create_generator(rng), getattr(rule, "n", 8)
    instance = memory.SparseMemory(rule, locations, rng.getrandbits(32), n=n)
    if isinstance(rule, radial.Rule):
        x = numpy_rng.uniform(-0.3, 0.3, (row_count, n))
    else:
        x = numpy_rng.choice([-1, 1] if isinstance(rule, scd.Rule) else [0, 1], (row_count, n))
    return instance, instance.locations, x, numpy_rng.integers(-9, 9, (row_count, columns))


def compute_activations(instance, locations, x):
    if isinstance(instance.rule, radial.Rule):
        return np.exp(cdist(x, locations, "sqeuclidean") / float(-2 * instance.rule.scale**2))
    if isinstance(instance.rule, scd.Rule):
        matches = x.astype(np.float32) @ locations.T.astype(np.float32)
        active = matches == np.count_nonzero(locations, axis=1)
    else:
        active = compute_ball_matrix(x, locations, instance.rule.r)
    return scipy.sparse.csr_array(active).astype(float)


def add_noise(rule, x):
    """Return cues that differ from the addresses `x`: perturbed, or with one entry flipped."""
    if isinstance(rule, radial.Rule):
        return x + np.random.default_rng(0).normal(scale=0.01, size=x.shape)
    flipped = -x if isinstance(rule, scd.Rule) else 1 - x
    return np.where(np.eye(*x.shape, dtype=bool), flipped, x)


def run_plain(instance, locations, x, y):
    instance.write(x, y)
    return instance.read(add_noise(instance.rule, x))


def run_plain_with_scipy(instance, locations, x, y):
    contents = compute_activations(instance, locations, x).T @ y
    return compute_activations(instance, locations, add_noise(instance.rule, x)) @ contents


def run_fit(instance, locations, x, y, exact=False):
    instance.fit(x, y, exact)
    return instance.read(x ^ np.eye(*x.shape, dtype=int))


def run_fit_with_cholesky(instance, locations, x, y):
    s = compute_activations(instance, locations, x)
    contents = s.T @ scipy.linalg.solve((s @ s.T).toarray(), y, assume_a="pos")
    return compute_activations(instance, locations, x ^ np.eye(*x.shape, dtype=int)) @ contents


def run_fit_with_flint(instance, locations, x, y):
    s, nearby = (
        flint.fmpq_mat(compute_ball_matrix(rows, locations, instance.rule.r).astype(int).tolist())
        for rows in (x, x ^ np.eye(*x.shape, dtype=int))
    )
    contents = s.transpose() * (s * s.transpose()).solve(flint.fmpq_mat(y.tolist()))
    return [[Fraction(int(v.p), int(v.q)) for v in row] for row in (nearby * contents).tolist()]


def iterate_sparse_correction(instance, locations, x, y):
    s = compute_activations(instance, locations, x)
    return iterate_correction(s, y, 200, np.linalg.eigvalsh((s @ s.T).toarray())[-1])


def create_ridge_input(row_count, rng):
    numpy_rng = create_generator(rng)
    x, locations = (numpy_rng.integers(2, size=(size, 256)) for size in (row_count, 20_000))
    return locations, x, numpy_rng.normal(size=(row_count, 8))


def run_ridge(locations, x, y):
    instance = memory.SparseMemory(SDM, locations)
    return instance.fit(x, y, exact=False, ridge=30).leave_one_out_error


def run_ridge_with_sklearn(locations, x, y):
    s = compute_ball_matrix(x, locations, SDM.r)
    s = s[:, s.any(axis=0)].astype(float)
    return (-RidgeCV([30], fit_intercept=False).fit(s, y).best_score_) ** 0.5


def create_written_input(rng):
    instance, locations, x, y = create_explicit_input(
        kanerva.Rule(1000, 451), 100_000, 200, 1000, rng
    )
    instance.write(x, y)
    s = compute_activations(instance, locations, x)
    return instance, locations, x, y, (s.T @ y).astype(np.int16)


def save_and_load(instance, locations, x, y, counters):
    instance.save("ours.npz")
    return memory.SparseMemory.load("ours.npz").read(x[0])


def save_and_load_arrays(instance, locations, x, y, counters):
    np.savez("peer.npz", locations=locations, counters=counters)
    with np.load("peer.npz") as archive:
        active = (archive["locations"] != x[0].astype(np.int8)).sum(axis=1) <= 451
        return archive["counters"][active].sum(axis=0)


def run_ensemble_trials(rule, x, y):
    a, numpy_rng = compute_ball_matrix(x, x, rule.r).astype(float), np.random.default_rng(0)
    contents = np.linalg.solve(a, y)
    return np.mean(
        [a @ (contents * (numpy_rng.random(len(x)) < 0.5)) for _ in range(10_000)], axis=0
    )


def create_recall_input(n, rng):
    np.savetxt("x.csv", enumerate_cube(n), "%d", ",")
    np.savetxt("y.csv", create_generator(rng).integers(-99, 99, (2**n, 4)), "%d", ",")
    return n, memory.default_radius(n)


def run_recall(n, r):
    table = run_json_command("recall", "x.csv", "y.csv")
    return [[float(cell) for cell in row[1:]] for row in table["rows"]]


RECALL_BY_NUMPY = """
import json, sys
import numpy as np
x, y = np.loadtxt("x.csv", delimiter=","), np.loadtxt("y.csv", delimiter=",")
a = 1.0 * (x @ (1 - x).T + (1 - x) @ x.T <= int(sys.argv[1]))
inverse, step, rows = np.linalg.inv(a), a[0].sum() ** -2, []
for load in sorted({round(len(x) ** (k / 8)) for k in range(1, 9)}):
    target, contents = y * (np.arange(len(y)) < load)[:, None], 0 * y
    for _ in range(1000):
        contents += step * (a @ (target - a @ contents))
    plain = (a @ (a @ target))[:load]
    plain *= (plain * y[:load]).sum() / (plain**2).sum()
    reads = plain, (a @ contents)[:load], (a @ (inverse @ target))[:load]
    rows.append([np.linalg.norm(s - y[:load]) / np.linalg.norm(y[:load]) for s in reads])
print(json.dumps(rows))
"""


def create_dense_row(n, r):
    size, create_input = f"n = {n}, r = {r}, integers", partial(create_dense_input, n, r)
    return Row(
        "dense write and read", size, create_input, run_dense, run_dense_with_objects, OBJECTS
    )


def create_sdm_row(
    name, n, r, locations, row_count, implementation=run_sdm, is_prebuilt=True, **options
):
    size = f"n = {n}, {locations:,} locations, {row_count} writes and noisy reads"
    create_input = partial(create_sdm_input, n, r, locations, row_count, is_prebuilt=is_prebuilt)
    return Row(
        name, size, create_input, implementation, run_peer_sdm, "kanervasdm", is_equal, **options
    )


def create_explicit_row(
    name,
    rule,
    locations,
    row_count,
    columns,
    implementation,
    peer,
    peer_name,
    is_same=is_close,
    **options,
):
    size = f"{locations:,} locations, {row_count:,} points, {columns} columns"
    create_input = partial(create_explicit_input, rule, locations, row_count, columns)
    return Row(name, size, create_input, implementation, peer, peer_name, is_same, **options)


OBJECTS = "butterflies on Python integers"
SCIPY = "matrix products in NumPy and SciPy"
SDM = kanerva.Rule(256, 107)


def create_noise_input(row_count, rng):
    """Save the arrays of `create_ridge_input` in the files that both sides load."""
    locations, x, y = create_ridge_input(row_count, rng)
    for name, array in ("locations", locations), ("x", x), ("y", y):
        np.save(name, array.astype(np.int8) if name != "y" else array)
    return ()


def load_noise_input():
    return [np.load(f"{name}.npy") for name in ("locations", "x", "y")]


def evaluate_noisy_cues(ridge):
    locations, x, y = load_noise_input()
    scores = memory.evaluate_writes(SDM, x, y, locations, noise=0.05, ridge=ridge).scores
    return [score.error for score in scores.values()]


def run_noise_command(ridge):
    options = ["--locations", "locations.npy", "--radius", SDM.r, "--noise", 0.05]
    table = run_json_command(
        "recall", "x.npy", "y.npy", *options, *["--ridge", ridge] * bool(ridge)
    )
    return [float(row[table["columns"].index("rms error")]) for row in table["rows"]]


def evaluate_noisy_cues_with_numpy(ridge):
    """Score plain, iterated, least-norm and ridge writes, each solved on the Gram matrix."""
    locations, x, y = load_noise_input()
    cues = x ^ (np.random.default_rng(0).random(x.shape) < 0.05)
    s, noisy = (compute_ball_matrix(rows, locations, 107).astype(np.float32) for rows in (x, cues))
    gram, cross = (s @ s.T).astype(float), (noisy @ s.T).astype(float)
    values, vectors = np.linalg.eigh(gram)
    gains = [(1 - (1 - values / values[-1]) ** 1000) / values, 1 / values]
    gains += [1 / (values + ridge)] * bool(ridge)
    plain = y * (gram @ y * y).sum() / ((gram @ y) ** 2).sum()
    solutions = [plain, *(vectors @ (gain[:, None] * (vectors.T @ y)) for gain in gains)]
    return [
        np.mean((matrix @ item - y) ** 2) ** 0.5 for matrix in (gram, cross) for item in solutions
    ]


def run_noise_script(ridge):
    functions = [compute_ball_matrix, load_noise_input, evaluate_noisy_cues_with_numpy]
    return run_function_script("import numpy as np", functions, ridge)


ROWS = [
    *(
        Row(
            "exactrecall recall",
            f"n = {n}, every address",
            partial(create_recall_input, n),
            run_recall,
            lambda n, r: json.loads(run_script(RECALL_BY_NUMPY, r)),
            "a numpy script, in floats",
            partial(np.allclose, rtol=0.01, atol=1e-8),
        )
        for n in (8, 9)
    ),
    create_dense_row(12, 4),
    create_dense_row(16, 6),
    create_dense_row(20, 8),
    Row(
        "dense SCD write and read",
        "n = 12",
        partial(create_scd_input, 12),
        run_dense,
        run_scd_with_objects,
        OBJECTS,
    ),
    Row(
        "dense write, then read, in a loop",
        "n = 16, 50 iterations",
        partial(create_interleaved_input, 16, 6),
        run_interleaved,
        run_interleaved_with_objects,
        "EQ 4 and 5 on Python integers",
    ),
    Row(
        "dense error correction",
        "n = 10, 1,000 epochs",
        partial(create_dense_input, 10, 4),
        run_dense_correction,
        iterate_dense_correction,
        "EQ 12 in numpy",
        is_close,
        draw_larger=partial(create_dense_input, 13, 4),
    ),
    create_sdm_row(
        "sparse write and read",
        1000,
        451,
        100_000,
        200,
    ),
    Row(
        "sparse write and read, full memory",
        "n = 1000, 100,000 locations, 200 writes and noisy reads after 5,000 writes",
        create_full_sdm_input,
        run_sdm,
        run_peer_sdm,
        "kanervasdm",
        is_equal,
    ),
    create_sdm_row(
        "sparse setup, write and read",
        1000,
        451,
        100_000,
        200,
        is_prebuilt=False,
    ),
    create_sdm_row(
        "sparse write and read",
        256,
        107,
        10_000,
        50,
        draw_larger=partial(create_sdm_input, 256, 107, 100_000, 50, is_prebuilt=True),
    ),
    create_sdm_row("sparse single calls", 1000, 451, 100_000, 20, implementation=run_sdm_per_row),
    create_sdm_row("sparse setup, write and read", 256, 103, 10**6, 20, is_prebuilt=False),
    Row(
        "clean-up",
        "n = 256, 40 cues",
        create_cleanup_input,
        run_cleanup,
        run_peer_cleanup,
        "kanervasdm",
        is_equal,
    ),
    create_explicit_row(
        "sparse Kanerva, n = 256", SDM, 100_000, 200, 256, run_plain, run_plain_with_scipy, SCIPY
    ),
    create_explicit_row(
        "sparse SCD", scd.Rule(256), 100_000, 200, 256, run_plain, run_plain_with_scipy, SCIPY
    ),
    create_explicit_row(
        "sparse Gaussian",
        radial.Gaussian(0.3),
        20_000,
        500,
        8,
        run_plain,
        run_plain_with_scipy,
        SCIPY,
    ),
    create_explicit_row(
        "fit in floats", SDM, 50_000, 1000, 32, run_fit, run_fit_with_cholesky, "Cholesky in scipy"
    ),
    create_explicit_row(
        "exact fit",
        SDM,
        10_000,
        60,
        8,
        partial(run_fit, exact=True),
        run_fit_with_flint,
        "fmpq_mat",
        is_equal,
    ),
    create_explicit_row(
        "sparse error correction, 200 epochs",
        SDM,
        20_000,
        500,
        32,
        lambda instance, locations, x, y: instance.correct(x, y, 200).errors,
        iterate_sparse_correction,
        "EQ 12 in scipy",
    ),
    Row(
        "save and load",
        "n = 1000, 100,000 locations",
        create_written_input,
        save_and_load,
        save_and_load_arrays,
        "numpy.savez of whole arrays",
        is_equal,
    ),
    Row(
        "ensemble average",
        "n = 8, 10,000 memories",
        partial(create_dense_input, 8, 3),
        lambda rule, x, y: memory.ensemble_average(rule, x, y, 0.5, 10_000).mean,
        run_ensemble_trials,
        "a trial at a time in numpy",
        is_close,
    ),
    *(
        Row(
            "ridge fit with leave-one-out error",
            f"20,000 locations, {count:,} points, 8 columns",
            partial(create_ridge_input, count),
            run_ridge,
            run_ridge_with_sklearn,
            "scikit-learn's RidgeCV",
            is_close,
            draw_larger,
        )
        for count, draw_larger in ((100, partial(create_ridge_input, 1000)), (1000, None))
    ),
    *(
        Row(
            name,
            f"20,000 locations, {count:,} points, 8 columns",
            partial(create_noise_input, count),
            partial(subject, ridge),
            partial(peer, ridge),
            "NumPy on the Gram matrix",
            partial(np.allclose, rtol=0.1, atol=1e-3),  # the two sides draw different noise
            partial(create_noise_input, 10 * count) if count < 1000 else None,
        )
        for name, subject, peer, ridge in [
            ("evaluate_writes, noise", evaluate_noisy_cues, evaluate_noisy_cues_with_numpy, 0),
            ("exactrecall recall --noise", run_noise_command, run_noise_script, 0),
            ("exactrecall recall --noise --ridge", run_noise_command, run_noise_script, 30),
        ]
        for count in (100, 1000)
    ),
]
