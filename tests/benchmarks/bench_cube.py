"""The exact core: coefficients, transforms, parity, Kanerva's inverse and the SCD."""

import inspect
from decimal import Decimal
from functools import reduce
from math import comb
from pathlib import Path

import mpmath
import numpy as np
from flint import arb, ctx, fmpq, fmpz, fmpz_mat, fmpz_poly
from harness import Row, run_command, run_script

from exactrecall import hamming, kanerva, parity
from exactrecall._validation.scalars import validate_real


def evaluate_recurrence(rho, a, b):
    previous, value = 0, 1
    for k in range(rho):
        previous, value = value, ((a - b) * value - (a + b - k + 1) * previous) // (k + 1)
    return value


def compute_flint_row(n, w):
    return (fmpz_poly([1, -1]) ** w * fmpz_poly([1, 1]) ** (n - w)).coeffs()


def compute_flint_rows(n):
    return [compute_flint_row(n, w) for w in range(n + 1)]


def compute_ball_eigenvalues(n, r):
    """Use the three-term recurrence in the weight, on the shell r of the (n - 1)-cube."""
    values = [0, comb(n - 1, r)]
    for w in range(n - 1):
        values.append(((n - 1 - 2 * r) * values[-1] - w * values[-2]) // (n - 1 - w))
    return [sum(comb(n, k) for k in range(r + 1)), *values[1:]]


def invert_flint_spectrum(rows, eigenvalues):
    common = reduce(fmpz.lcm, eigenvalues, fmpz(1))
    sums = fmpz_mat(rows) * fmpz_mat(len(rows), 1, [common // value for value in eigenvalues])
    return [fmpq(total, common << (len(rows) - 1)) for total in sums.entries()]


def compute_flint_inverse(n, r):
    return invert_flint_spectrum(compute_flint_rows(n), compute_ball_eigenvalues(n, r))


def compute_flint_inverses(n):
    """Return the inverse at each radius that has one, from one table of the shells."""
    rows = compute_flint_rows(n)
    spectra = (compute_ball_eigenvalues(n, r) for r in range(1, n))
    return [invert_flint_spectrum(rows, spectrum) for spectrum in spectra if all(spectrum)]


def approximate_flint_inverse(n, r):
    """Transform the reciprocal eigenvalues in fixed point, with n + 200 bits and no error bound."""
    sizes, bit_count = compute_flint_row(n, 0), n + 200
    pairs = zip(sizes, compute_ball_eigenvalues(n, r), strict=True)
    sums = compute_flint_transform([(size << bit_count) // value for size, value in pairs])
    with ctx.workprec(150):
        return [
            (arb(total) / (size << (n + bit_count))).str(35, radius=False)
            for total, size in zip(sums, sizes, strict=True)
        ]


def compute_flint_spectrum(profile, rows=None):
    rows = rows or compute_flint_rows(len(profile) - 1)
    return (fmpz_mat(rows) * fmpz_mat(len(profile), 1, profile)).entries()


def invert_flint_rule(profile):
    rows = compute_flint_rows(len(profile) - 1)
    return invert_flint_spectrum(rows, compute_flint_spectrum(profile, rows))


def compute_flint_transform(values):
    total, power = fmpz_poly(), fmpz_poly([1])
    plus, minus = fmpz_poly([1, 1]), fmpz_poly([1, -1])
    for value in values:
        total, power = total * plus + value * power, power * minus
    return [total[k] for k in range(len(values))]


def count_read_terms(n, r, offset):
    return [
        weight
        * sum(
            comb(offset, i) * comb(n - offset, d - i)
            for i in range(min(d, offset) + 1)
            if offset + d - 2 * i <= r
        )
        for d, weight in enumerate(compute_flint_inverse(n, r))
    ]


def transform_object_array(values):
    values = values.astype(object)
    for _ in range(len(values).bit_length() - 1):
        values = np.concatenate([values[::2] + values[1::2], values[::2] - values[1::2]])
    return values


def compute_numpy_parity_rows(max_n):
    signs, rho = np.frombuffer(b"+-", np.uint8), np.arange(max_n + 1)
    return [
        signs[((rho[: n + 1] & ~n) == 0).view(np.uint8)].tobytes().decode()
        for n in range(max_n + 1)
    ]


def has_equal_fractions(actual, expected):
    return [(v.numerator, v.denominator) for v in actual] == [(v.p, v.q) for v in expected]


def has_equal_rows(actual, expected):
    # exactrecall prefixes a sign with a quote, so that spreadsheets do not parse it as a formula.
    return actual.replace("'", "").splitlines()[1:] == expected.splitlines()


def has_close_decimals(actual, expected):
    pairs = zip(map(Decimal, map(str, actual)), map(Decimal, expected), strict=True)
    return all(abs(value - reference) <= abs(reference) / 10**28 for value, reference in pairs)


def read_second_column(output, header_count):
    return [line.split(",")[1] for line in output.splitlines()[header_count:]]


def make_central_sampler(n):
    def draw_arguments(rng):
        b = rng.randrange(n // 5, 4 * n // 5)
        return rng.randrange(3 * n // 10, n // 2), n - b, b

    return draw_arguments


def make_size_sampler(n):
    return lambda rng: (n + rng.randrange(-n // 100, n // 100 + 1),)


def has_equal_leading_digits(approximations, fractions):
    """Return whether each mpf has a relative error of at most 10^-30."""
    for approximation, exact in zip(approximations, fractions, strict=True):
        numerator, denominator = validate_real("value", approximation).as_integer_ratio()
        expected = exact.numerator * denominator  # cross-multiplying avoids a very slow gcd
        if abs(numerator * exact.denominator - expected) * 10**30 > abs(expected):
            return False
    return True


def make_rule_sampler(n):
    """Sample an invertible rule with an even dimension near `n` and r near 0.45 n."""

    def draw_arguments(rng):
        while True:
            size = n + 2 * rng.randint(-(n // 200), n // 200)
            r = round(size * 0.45) + rng.randint(-(n // 200) - 1, n // 200 + 1)
            if r not in kanerva.singular_radii(size):
                return size, r

    return draw_arguments


def make_vector_sampler(length, bits=10):
    return lambda rng: ([rng.randrange(-(2**bits), 2**bits) for _ in range(length)],)


def make_profile_sampler(n):
    """Sample a profile whose eigenvalues are all odd, so that it is invertible."""
    return lambda rng: ([1, *(2 * rng.randrange(100) for _ in range(n))],)


def make_array_sampler(n, bits):
    dtype = np.int64 if bits < 63 else object
    return lambda rng: (np.array(make_vector_sampler(2**n, bits)(rng)[0], dtype),)


def make_file_sampler(draw_arguments):
    def write_values(rng):
        Path("values.csv").write_text("".join(f"{value}\n" for value in draw_arguments(rng)[0]))
        return ("values.csv",)

    return write_values


def make_csv_runner(*subcommand):
    return lambda *arguments: run_command(*subcommand, *arguments, "--format", "csv")


def make_flint_runner(rows):
    """Return a runner of a script that prints the expression `rows` with the flint baselines."""
    helpers = (
        compute_flint_row,
        compute_flint_rows,
        compute_ball_eigenvalues,
        invert_flint_spectrum,
        compute_flint_inverse,
        compute_flint_inverses,
        approximate_flint_inverse,
        compute_flint_spectrum,
        invert_flint_rule,
        compute_flint_transform,
    )
    imports = "from functools import reduce\nfrom math import comb\nfrom flint import *\n"
    return make_script_runner(imports + "".join(map(inspect.getsource, helpers)), rows)


def make_script_runner(preamble, rows):
    code = f"""import sys
{preamble}
numbers = [int(word) for word in sys.argv[1:] if word.isdigit()]
values = [] if numbers else [int(line) for line in open(sys.argv[1])]
for row in {rows}:
    print(*row, sep=",")
"""
    return lambda *arguments: run_script(code, *arguments)


POLYNOMIALS_LABEL = "python-flint polynomials"
MATRIX_LABEL = "python-flint's integer matrix product"


COEFFICIENT_SCRIPT = """import sys
from math import comb
rho, a, b = map(int, sys.argv[1:])
print(sum((-1)**k * comb(a, rho - k) * comb(b, k) for k in range(rho + 1)))
"""
HORNER_LABEL = "Horner's rule in python-flint, uncertified"
PARITY_GRID = (
    "([n, *('+-'[n & k == k] * (k <= n) for k in range(numbers[0] + 1))]"
    " for n in range(numbers[0] + 1))"
)


ROWS = [
    Row(
        "hamming.shell_table",
        "n = 1,000",
        make_size_sampler(1000),
        hamming.shell_table,
        compute_flint_rows,
        POLYNOMIALS_LABEL,
    ),
    Row(
        "hamming.krawtchouk_transform",
        "n = 200",
        make_vector_sampler(201),
        hamming.krawtchouk_transform,
        compute_flint_transform,
        "Horner's rule in python-flint",
        draw_larger=make_vector_sampler(2001),
    ),
    Row(
        "hamming.krawtchouk_transform",
        "n = 2,000",
        make_vector_sampler(2001),
        hamming.krawtchouk_transform,
        compute_flint_transform,
        "Horner's rule in python-flint",
    ),
    Row(
        "hamming.walsh_hadamard_array",
        "2^18 values of 30 bits",
        make_array_sampler(18, 30),
        hamming.walsh_hadamard_array,
        transform_object_array,
        "numpy, Python integers",
        compare=np.array_equal,
    ),
    Row(
        "hamming.walsh_hadamard_array",
        "2^18 values of 100 bits",
        make_array_sampler(18, 100),
        hamming.walsh_hadamard_array,
        transform_object_array,
        "numpy, Python integers",
        compare=np.array_equal,
    ),
    Row(
        "kanerva.inverse",
        "n = 100",
        make_rule_sampler(100),
        kanerva.inverse,
        compute_flint_inverse,
        MATRIX_LABEL,
        compare=has_equal_fractions,
        draw_larger=make_rule_sampler(1000),
    ),
    Row(
        "kanerva.inverse",
        "n = 1,000, r near 450",
        make_rule_sampler(1000),
        kanerva.inverse,
        compute_flint_inverse,
        MATRIX_LABEL,
        compare=has_equal_fractions,
    ),
    *(
        Row(
            "kanerva.approximate_inverse",
            f"n = 2,000, r = {r:,}",
            lambda rng, r=r: (2000, r),
            kanerva.approximate_inverse,
            kanerva.inverse,
            "kanerva.inverse",
            compare=has_equal_leading_digits,
        )
        for r in (2, 50, 200, 900, 1500)
    ),
    Row(
        "kanerva.CubeRule.inverse",
        "n = 256",
        make_profile_sampler(256),
        lambda values: kanerva.CubeRule(values).inverse(),
        invert_flint_rule,
        MATRIX_LABEL,
        compare=has_equal_fractions,
    ),
    Row(
        "kanerva.CubeRule.read_terms",
        "n = 256",
        lambda rng: (*make_rule_sampler(256)(rng), rng.randrange(1, 250)),
        lambda n, r, offset: kanerva.Rule(n, r).read_terms(offset),
        count_read_terms,
        "python-flint and math.comb",
        compare=has_equal_fractions,
    ),
    Row(
        "exactrecall shells",
        "n = 600",
        make_size_sampler(600),
        make_csv_runner("shells"),
        make_flint_runner("([w, *row] for w, row in enumerate(compute_flint_rows(*numbers)))"),
        "a python-flint script",
        compare=has_equal_rows,
    ),
    Row(
        "exactrecall krawtchouk",
        "n = 3,000",
        make_file_sampler(make_vector_sampler(3001)),
        make_csv_runner("krawtchouk", "--file"),
        make_flint_runner("enumerate(compute_flint_transform(values))"),
        "a python-flint script",
        compare=has_equal_rows,
    ),
    Row(
        "exactrecall parity",
        "3,000 rows",
        make_size_sampler(3000),
        make_csv_runner("parity"),
        make_script_runner(
            "",
            "((n, ''.join(['+-'[n & k == k] for k in range(n + 1)]))"
            " for n in range(numbers[0] + 1))",
        ),
        "EQ 78 in a Python script",
        compare=has_equal_rows,
    ),
    Row(
        "exactrecall cube-rule",
        "n = 300",
        make_file_sampler(make_profile_sampler(300)),
        make_csv_runner("cube-rule", "--file"),
        make_flint_runner("enumerate(invert_flint_rule(values))"),
        "a python-flint script",
        compare=has_equal_rows,
    ),
    Row(
        "hamming.coefficient",
        "a + b = 10^5",
        make_central_sampler(10**5),
        hamming.coefficient,
        evaluate_recurrence,
        "the three-term recurrence",
    ),
    *(
        Row(
            "kanerva.approximate_inverse",
            f"n = {n:,}, 30 digits",
            make_rule_sampler(n),
            lambda n, r: [mpmath.nstr(value, 35) for value in kanerva.approximate_inverse(n, r)],
            approximate_flint_inverse,
            HORNER_LABEL,
            has_close_decimals,
            draw_larger,
        )
        for n, draw_larger in ((300, make_rule_sampler(3000)), (3000, None))
    ),
    *(
        Row(
            "exactrecall kanerva --digits",
            f"n = {n:,}, 30 digits",
            make_rule_sampler(n),
            make_csv_runner("kanerva", "--digits", 30),
            make_flint_runner("enumerate(approximate_flint_inverse(*numbers))"),
            HORNER_LABEL,
            lambda actual, expected: has_close_decimals(
                read_second_column(actual, 1), read_second_column(expected, 0)
            ),
            draw_larger,
        )
        for n, draw_larger in ((300, make_rule_sampler(3000)), (3000, None))
    ),
    Row(
        "exactrecall kanerva",
        "n = 600",
        make_rule_sampler(600),
        make_csv_runner("kanerva"),
        make_flint_runner("enumerate(compute_flint_inverse(*numbers))"),
        "a python-flint script",
        has_equal_rows,
    ),
    *(
        Row(
            "kanerva.inverse, every radius",
            f"n = {n}",
            lambda rng, n=n: (n,),
            lambda n: [
                kanerva.inverse(n, r) for r in range(1, n) if kanerva.diagnose(n, r).invertible
            ],
            compute_flint_inverses,
            MATRIX_LABEL,
            lambda actual, expected: all(
                has_equal_fractions(*pair) for pair in zip(actual, expected, strict=True)
            ),
            draw_larger,
        )
        for n, draw_larger in ((16, lambda rng: (160,)), (160, None))
    ),
    *(
        Row(
            "exactrecall inverses",
            f"n = {n}",
            lambda rng, n=n: (n,),
            make_csv_runner("inverses"),
            make_flint_runner("zip(range(numbers[0] + 1), *compute_flint_inverses(*numbers))"),
            "a python-flint script",
            has_equal_rows,
            draw_larger,
        )
        for n, draw_larger in ((16, lambda rng: (160,)), (160, None))
    ),
    Row(
        "parity.binomial_rows",
        "10,000 rows",
        make_size_sampler(10_000),
        parity.binomial_rows,
        compute_numpy_parity_rows,
        "EQ 78 in NumPy",
    ),
    *(
        Row(
            "exactrecall parity --grid",
            f"{n:,} rows",
            make_size_sampler(n),
            make_csv_runner("parity", "--grid"),
            make_script_runner("", PARITY_GRID),
            "EQ 78 in a Python script",
            has_equal_rows,
            draw_larger,
        )
        for n, draw_larger in ((100, make_size_sampler(1000)), (1000, None))
    ),
    Row(
        "exactrecall coefficient",
        "a + b = 10",
        make_central_sampler(10),
        lambda *call: run_command("coefficient", *call),
        lambda *call: run_script(COEFFICIENT_SCRIPT, *call),
        "a math.comb script",
    ),
    Row(
        "exactrecall walsh",
        "2^15 values",
        make_file_sampler(make_vector_sampler(2**15)),
        make_csv_runner("walsh", "--file"),
        make_script_runner(
            "import numpy as np\n" + inspect.getsource(transform_object_array),
            "enumerate(transform_object_array(np.array(values)))",
        ),
        "a NumPy script on Python integers",
        has_equal_rows,
    ),
]
