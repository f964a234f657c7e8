"""The rows of docs/benchmarks.md, which `run.py --published` measures.

Each entry is the name on the page, then the topic, the name and part of the size of one row.
"""

SECTIONS = {
    "Papers": [
        ("`verify danforth1991`", "claims", "exactrecall verify danforth1991", ""),
        ("`explain eq85`", "claims", "exactrecall explain eq85", ""),
    ],
    "Equations": [
        ("Prove sums from LaTeX", "equations", "equations.check_equation", "classical"),
        ("Prove sums from LaTeX", "equations", "equations.check_equation", "without"),
        ("`check-equation`, a formula", "manuscript", "exactrecall check-equation", "1 equation"),
        ("`check-equation`, a manuscript", "manuscript", "exactrecall check-equation", "200"),
        (
            "`conjecture --var`",
            "conjecture",
            "exactrecall conjecture --var",
            "functions, every k <= n <= 500",
        ),
        ("Find a counterexample", "conjecture", "conjecture.find_counterexample", "fails"),
    ],
    "Tables and data files": [
        ("`check-table` against a CSV file", "tables", "exactrecall check-table", "50 rows"),
        ("`check-table` against a CSV file", "tables", "exactrecall check-table", "5,000 rows"),
        ("`check-table` against a formula", "tables", "exactrecall check-table, formula", "5,000"),
        ("`tabulate`", "tables", "exactrecall tabulate", "2,000 rows of 10 reals"),
        ("Read a data file", "files", "hopfield.read_patterns", "CSV, 10,000"),
    ],
    "Activation rules": [
        ("`coefficient`", "cube", "exactrecall coefficient", ""),
        ("Kanerva's exact inverse", "cube", "kanerva.inverse", "n = 1,000"),
        ("Kanerva's inverse, rounded", "cube", "kanerva.approximate_inverse", "n = 3,000"),
        ("`inverses`", "cube", "exactrecall inverses", "n = 160"),
        ("`kanerva-theory`", "theory", "exactrecall kanerva-theory", "n = 1,000"),
        ("`census`", "census", "exactrecall census", ""),
        ("Certified Bessel zeros", "radial", "radial.bessel_zeros, mpmath", "near 7/2"),
        ("Certified Bessel zeros", "radial", "radial.bessel_zeros", "near 7/2"),
        ("Certified Bessel zeros", "radial", "radial.bessel_zeros", "10,000 zeros"),
    ],
    "Memories": [
        ("Sparse memory, empty", "memory", "sparse write and read", "n = 1000"),
        ("Sparse memory, in use", "memory", "sparse write and read, full memory", ""),
        ("Sparse memory, empty", "memory", "sparse write and read", "n = 256"),
        ("Sparse memory, empty, n = 256", "memory", "sparse Kanerva, n = 256", ""),
        ("Dense memory, exact write and read", "memory", "dense write and read", "n = 16"),
        ("Ridge fit", "memory", "ridge fit with leave-one-out error", "1,000 points"),
        ("`recall --noise`", "memory", "exactrecall recall --noise", "1,000 points"),
    ],
    "Networks": [
        ("Hopfield recall", "hopfield", "Network.recall", "N = 100,"),
        (
            "Hopfield recall, unknown pixels",
            "hopfield",
            "Network.recall, unknown pixels",
            "N = 1000,",
        ),
        ("Hopfield dynamics", "hopfield", "hopfield.relax, Euler", "N = 1000,"),
        ("Nearest-pattern recall", "winner", "winner.Memory.recall", "N = 1024"),
        ("Nearest-pattern recall", "winner", "winner.Memory.recall", "N = 256"),
    ],
}
