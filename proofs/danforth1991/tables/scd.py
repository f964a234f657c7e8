"""The Selected-Coordinate Design: its one-bit matrices, its eigensystem and its spectra."""

from exactrecall import scd
from exactrecall.latex import Caption, Math, Table

_LABELS = (1, 0, -1)  # the order of the columns of EQ 97
_LARGEST_N = 4
_CORNER = Math(r"x \backslash \dot{x}", "x \\ address")


def build_tables() -> dict[str, Table]:
    """Return the tables of this module by file stem."""
    return {
        "scd-activation": build_activation_table(),
        "scd-eigenvectors": build_eigenvector_table(),
        "scd-inverse": build_inverse_table(),
        "scd-inverse-2": build_two_bit_inverse_table(),
        "scd-spectrum": build_spectrum_table(),
    }


def build_activation_table() -> Table:
    """EQ 91."""
    caption = "Selected-Coordinate Design: the rule for one bit (EQ 91)"
    return _build_one_bit_table(scd.activation_matrix(1), caption, "tab:scd-activation")


def build_inverse_table() -> Table:
    """EQ 105."""
    caption = "Selected-Coordinate Design: the inverse for one bit (EQ 105)"
    return _build_one_bit_table(scd.inverse_matrix(1), caption, "tab:scd-inverse")


def build_eigenvector_table() -> Table:
    """EQ 97, with a column for each eigenvalue of EQ 95."""
    headers = [Math(rf"\Psi_{{{a}}}", f"Psi({a})") for a in _LABELS]
    rows = zip((-1, 0, 1), *(scd.eigenvector([a]) for a in _LABELS), strict=True)
    caption = Caption(
        "Selected-Coordinate Design: one-bit eigenvectors (EQ 97), for "
        r"$\lambda_a = 1 + a\sqrt{2}$",
        "Selected-Coordinate Design: one-bit eigenvectors (EQ 97), for lambda(a) = 1 + a sqrt(2)",
    )
    return Table([Math(r"\dot{x}", "address"), *headers], rows, caption, "tab:scd-eigenvectors")


def build_two_bit_inverse_table() -> Table:
    """EQ 106 at n = 2."""
    names = [Math(str(point), str(point)) for point in scd.points(2)]
    rows = [[name, *row] for name, row in zip(names, scd.inverse_matrix(2), strict=True)]
    caption = "Selected-Coordinate Design: the inverse for two bits (EQ 106)"
    return Table([_CORNER, *names], rows, caption, "tab:scd-inverse-2")


def build_spectrum_table() -> Table:
    """Return the distinct values of EQ 101, and how many labels have each."""
    sizes = range(1, _LARGEST_N + 1)
    spectra = [dict(scd.spectrum(n)) for n in sizes]
    rows = [[value, *(each.get(value) for each in spectra)] for value in spectra[-1]]
    headers = ["Eigenvalue", *(Math(f"n = {n}", f"n = {n}") for n in sizes)]
    caption = "Selected-Coordinate Design: the multiplicity of each eigenvalue (EQ 101)"
    return Table(headers, rows, caption, "tab:scd-spectrum")


def _build_one_bit_table(matrix: list[list[int]], caption: str, label: str) -> Table:
    rows = [[x, *row] for x, row in zip((-1, 0, 1), matrix, strict=True)]
    return Table([_CORNER, -1, 0, 1], rows, caption, label)
