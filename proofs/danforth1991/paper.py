"""The report's table of contents."""

from types import ModuleType

from exactrecall.claims import Paper, Section, claims_in

from .section1 import example
from .section3 import eq01_operators
from .section4 import eq12_series
from .section5 import eq17_spectra, eq28_shells
from .section6 import (
    eq40_model,
    eq43_shells,
    eq50_vectors,
    eq61_generating,
    eq68_eigenvalues,
    eq72_parity,
    eq78_parity_rule,
    eq79_power_of_two,
    eq80_inverse,
    fig8_profiles,
    singular_pairs,
)
from .section7 import eq089_eigensystem, eq103_inverse
from .section8 import (
    eq109_problem,
    eq117_integrals,
    eq128_separation,
    eq133_shell_eigenvalue,
    eq138_harmonics,
    eq145_radial_factor,
    eq150_modes,
    eq156_spectrum,
    eq161_inverse,
    further_eigenvalues,
    further_recall,
)
from .section9 import conclusions, eq167_kanerva, eq170_scd, eq172_radial
from .tables import build_all_tables


def _create_sections(*modules: ModuleType) -> list[Section]:
    """Return the claims of each module, under that module's VARIABLES and DEFINITIONS."""
    return [
        Section(claims_in(module), variables=module.VARIABLES, definitions=module.DEFINITIONS)
        for module in modules
    ]


_CONTENTS = {
    "1 Introduction": _create_sections(example),
    "3 Notation": _create_sections(eq01_operators),
    "4 Series expansion of inverse operators": _create_sections(eq12_series),
    "5 Spectral representation": _create_sections(eq17_spectra, eq28_shells),
    "6 The Kanerva model": _create_sections(
        eq40_model,
        eq43_shells,
        eq50_vectors,
        eq61_generating,
        eq68_eigenvalues,
        eq72_parity,
        eq78_parity_rule,
        eq79_power_of_two,
        singular_pairs,
        eq80_inverse,
        fig8_profiles,
    ),
    "7 The Selected-Coordinate Design": _create_sections(eq089_eigensystem, eq103_inverse),
    "8 Radial activation rules": _create_sections(
        eq109_problem,
        eq117_integrals,
        eq128_separation,
        eq133_shell_eigenvalue,
        eq138_harmonics,
        eq145_radial_factor,
        eq150_modes,
        eq156_spectrum,
        eq161_inverse,
        further_eigenvalues,
        further_recall,
    ),
    "9 Summary and conclusions": _create_sections(
        eq167_kanerva, eq170_scd, eq172_radial, conclusions
    ),
}

paper = Paper(
    "danforth1991",
    _CONTENTS,
    title="D. G. Danforth, Total Recall in Distributive Associative Memories (1991)",
    labels=[*(f"eq{number}" for number in range(1, 175)), *(f"fig{n}" for n in range(1, 10))],
    tables=build_all_tables,
    inline_math=True,
    preface="RIACS Technical Report 91.03 was checked from an OCR text, with no scan to compare. "
    "An erratum therefore means false as transcribed: the printed page may differ. Passages that "
    "the OCR plainly damaged are listed apart, and what is judged is their restored reading. "
    "Claims without a number paraphrase the prose, and most of their formulas are ours. "
    "The two discrete inverses (EQ 86 and EQ 106) hold for every $n$, wherever an inverse exists. "
    "So do the conjectured parity rule (EQ 78), which is Lucas' theorem modulo $2$, and the "
    "power-of-two theorem. The coefficients $C$ of EQ 68 are Krawtchouk polynomials.",
)
