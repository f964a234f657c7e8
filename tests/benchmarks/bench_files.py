"""Reading data files, beside the reader that a user would call for a known format."""

from functools import partial

import numpy as np
import python_calamine
import scipy.io
from harness import Row, run_function_script, run_json_command
from openpyxl import Workbook

from exactrecall import hopfield
from exactrecall._io.numeric import read_matrix

COLUMN_COUNT = 256


def write_bits(path, row_count, rng):
    """Write random rows of 0 and 1 in the format of `path`, and probes.npy with copies of ten."""
    rows = np.random.default_rng(rng.getrandbits(32)).integers(2, size=(row_count, COLUMN_COUNT))
    np.save("probes.npy", rows[-10:])
    if path.endswith(".csv"):
        np.savetxt(path, rows, "%d", ",")
    elif path.endswith(".mat"):
        scipy.io.savemat(path, {"patterns": rows.astype(float)})
    else:
        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for row in rows.tolist():
            sheet.append(row)
        workbook.save(path)
    return (path,)


def write_decimals(row_count, rng):
    rows = np.random.default_rng(rng.getrandbits(32)).normal(size=(row_count, 20))
    np.savetxt("data.csv", rows, "%.6f", ",")
    return ("data.csv",)


def read_csv(path):
    return np.loadtxt(path, delimiter=",")


def read_workbook(path):
    workbook = python_calamine.CalamineWorkbook.from_path(path)
    return np.array(workbook.get_sheet_by_index(0).to_python())


def read_mat(path):
    return scipy.io.loadmat(path)["patterns"]


def find_nearest_rows(reader_name, path):
    patterns, probes = globals()[reader_name](path), np.load("probes.npy")
    return ((2.0 * probes - 1) @ patterns.T).argmax(axis=1).tolist()


def run_winner_command(path):
    options = ["--probes", "probes.npy", "--layout", "rows"]
    table = run_json_command("winner", path, *options)
    return [int(row[table["columns"].index("pattern")]) for row in table["rows"]]


FORMATS = [
    ("CSV", "data.csv", read_csv, "numpy", "numpy.loadtxt", 10_000),
    ("workbook", "data.xlsx", read_workbook, "python_calamine", "python-calamine", 2000),
    (".mat", "data.mat", read_mat, "scipy.io", "scipy.io.loadmat", 10_000),
]

ROWS = [
    *(
        Row(
            name,
            f"{kind}, {row_count:,} rows of {COLUMN_COUNT} bits",
            partial(write_bits, path, row_count),
            subject,
            peer,
            peer_name,
            compare,
            partial(write_bits, path, 1000) if row_count == 100 else None,
        )
        for kind, path, reader, module, peer_name, large_row_count in FORMATS
        for name, subject, peer, compare in [
            (
                "hopfield.read_patterns",
                lambda path: hopfield.read_patterns(path, layout="rows"),
                reader,
                lambda actual, expected: np.array_equal(actual > 0, expected),
            ),
            (
                "exactrecall winner FILE",
                run_winner_command,
                partial(
                    run_function_script,
                    f"import numpy as np, {module}",
                    [reader, find_nearest_rows],
                    reader.__name__,
                ),
                np.array_equal,
            ),
        ]
        for row_count in (100, large_row_count)
    ),
    *(
        Row(
            "read_matrix, exact",
            f"CSV, {row_count:,} rows of 20 decimals",
            partial(write_decimals, row_count),
            lambda path: read_matrix(path).values,
            read_csv,
            "numpy.loadtxt, to floats",
            lambda actual, expected: np.array_equal(actual.astype(float), expected),
            draw_larger,
        )
        for row_count, draw_larger in ((1000, partial(write_decimals, 10_000)), (20_000, None))
    ),
]
