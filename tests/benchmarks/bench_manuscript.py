"""Checking one equation, and the equations of a manuscript.

No other tool reads a manuscript's equations. The baseline is what an author would do instead:
retype each equation in Python, and evaluate it at 20 points, which proves nothing. The equations
are ten templates with random constants, no two are equal, and one in 20 has a misprint.
"""

import json
import math
from fractions import Fraction
from pathlib import Path

from harness import Row, run_function_script, run_json_command

from exactrecall.equations import check_document, check_equation

VARIABLES = {"n": "natural", "x": "real"}
# Each equation in LaTeX, and as a Python condition.
TEMPLATES = [
    (
        r"\sum_{k=0}^{n} \binom{n}{k} A^k = (A+1)^n",
        "sum(comb(n, k) * A**k for k in range(n + 1)) == (A + 1)**n",
    ),
    (
        r"\sum_{k=0}^{n} \binom{A}{k} \binom{B}{n-k} = \binom{A+B}{n}",
        "sum(comb(A, k) * comb(B, n - k) for k in range(n + 1)) == comb(A + B, n)",
    ),
    (
        r"\sum_{k=1}^{n} (A k + B) = \frac{A n(n+1)}{2} + B n",
        "sum(A * k + B for k in range(1, n + 1)) == A * n * (n + 1) // 2 + B * n",
    ),
    (
        r"(x + A)(x - B) = x^2 + (A - B) x - A \cdot B",
        "(x + A) * (x - B) == x**2 + (A - B) * x - A * B",
    ),
    (
        r"\sin(x + A) = \sin(x) \cos(A) + \cos(x) \sin(A)",
        "abs(sin(x) * cos(A) + cos(x) * sin(A) - sin(x + A)) < 1e-12",
    ),
    (
        r"\sum_{k=0}^{n} \binom{k+A}{k} = \binom{n+A+1}{n}",
        "sum(comb(k + A, k) for k in range(n + 1)) == comb(n + A + 1, n)",
    ),
    (r"\left\lfloor \frac{n}{A} \right\rfloor \le \frac{n + B}{A}", "n // A <= (n + B) / A"),
    (r"(n + A)^{5} \equiv n + A \pmod{5}", "(n + A)**5 % 5 == (n + A) % 5"),
    (
        r"\sum_{j=0}^{n} \sum_{k=0}^{j} A = A \binom{n+2}{2}",
        "sum(A for j in range(n + 1) for k in range(j + 1)) == A * comb(n + 2, 2)",
    ),
    (
        r"\sum_{k=0}^{\infty} \frac{A}{B^k} = \frac{A \cdot B}{B - 1}",
        "abs(sum(A / B**k for k in range(60)) - A * B / (B - 1)) < 1e-9",
    ),
]


def make_manuscript_sampler(count):
    def draw(rng):
        equations = {}
        while (index := len(equations)) < count:
            formula, condition = (
                text + " + 1" * (index % 20 == 3) for text in TEMPLATES[index % len(TEMPLATES)]
            )
            constants = str.maketrans({name: str(rng.randrange(2, 400)) for name in "AB"})
            equations[formula.translate(constants)] = condition.translate(constants)
        lines = [f"% exactrecall: var {name}: {domain}" for name, domain in VARIABLES.items()]
        lines += [f"Hence\n\\begin{{equation}}\n{item}.\n\\end{{equation}}" for item in equations]
        Path("paper.tex").write_text("\n".join(lines))
        Path("conditions.json").write_text(json.dumps(list(equations.values())))
        return (list(equations),)

    return draw


def evaluate_conditions():
    """Return whether each condition holds at 20 points."""
    points = [(index, Fraction(index - 9, 7)) for index in range(20)]
    conditions = json.loads(Path("conditions.json").read_text())
    functions = (eval(f"lambda n, x: {condition}", dict(vars(math))) for condition in conditions)
    return [all(function(*point) for point in points) for function in functions]


def run_condition_script(_formulas):
    imports = "import math\nfrom fractions import Fraction\nfrom pathlib import Path"
    return run_function_script(imports, [evaluate_conditions])


def run_check_command(*arguments):
    report = run_json_command("check-equation", *arguments, allow_failed_checks=True)
    return [result["status"] for result in report["equations"]]


def has_equal_verdicts(statuses, expected):
    verdicts = {"proved": True, "tested": True, "refuted": False}
    return list(map(verdicts.get, statuses)) == expected


ROWS = [
    Row(
        name,
        f"{count} equation{'s' * (count > 1)}",
        make_manuscript_sampler(count),
        subject,
        peer,
        "retyped in Python, 20 points, no proof",
        has_equal_verdicts,
        make_manuscript_sampler(10 * count) if count == 20 else None,
    )
    for name, subject, peer, counts in [
        (
            "equations.check_equation",
            lambda formulas: [check_equation(*formulas, VARIABLES).status],
            lambda _: evaluate_conditions(),
            [1],
        ),
        (
            "exactrecall check-equation",
            lambda formulas: run_check_command(*formulas, "--var", "n: natural"),
            run_condition_script,
            [1],
        ),
        (
            "equations.check_document",
            lambda _: [result.status for result in check_document("paper.tex")],
            lambda _: evaluate_conditions(),
            [20, 200],
        ),
        (
            "exactrecall check-equation",
            lambda _: run_check_command("paper.tex"),
            run_condition_script,
            [20, 200],
        ),
    ]
    for count in counts
]
