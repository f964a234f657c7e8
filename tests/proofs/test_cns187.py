from itertools import starmap, zip_longest

import numpy as np
import pytest
from fault_injection import (
    corrupt_field,
    corrupt_items,
    double_value,
    increment_value,
    inject_fault,
    negate_value,
    reverse_items,
)
from subprocesses import run_python

from exactrecall import claims, hopfield, shift, winner
from exactrecall.claims._checks.formula import FormulaChecker
from exactrecall.proofs.cns187.paper import paper


# The pytest plugin makes a test of each claim in `paper`.
def test_problems_are_covered_by_claims():
    assert len(paper.labels) == 17
    assert not paper.uncovered_labels


def test_formulas_are_evaluated_except_those_that_state_no_identity():
    names = [
        claim.name for claim in paper.claims if claim.formula and not paper.get_formulas(claim)
    ]
    assert names == ["fixed-point-equals-pattern", "spurious-states", "4.2.2"]


def test_findings_against_sheet_exclude_supplementary_claims():
    assert {
        claim.name for claim in paper.claims if claim.amendment and not claim.supplementary
    } == {
        "fixed-point-equals-pattern",
        "three-classes",
        "rotated-start",
        "orthogonality",
        "tonic-input-excites",
        "readout-exists",
    }


@pytest.mark.slow
def test_paper_import_calls_no_library_function():
    program = """
import sys
from exactrecall import claims, hopfield, shift, winner
import hypothesis.strategies, sympy, z3
directories = tuple(module.__path__[0] for module in (hopfield, shift, winner))
sys.setprofile(lambda frame, *_: frame.f_code.co_filename.startswith(directories) and print(frame))
import exactrecall.proofs.cns187.paper
"""
    assert run_python("-c", program, check=True).stdout == ""


def complement_proportion(proportion):
    return hopfield.Proportion(proportion.trials - proportion.successes, proportion.trials)


# For each claim, a library function that it calls, and a corruption of that function's result.
FAULTS = {
    "4.1.1": (hopfield.Network, "weights", double_value),
    "zero-diagonal": (hopfield.Network, "weights", increment_value),
    "self-coupling": (hopfield.Network, "fields", double_value),
    "diagonal-and-stability": (hopfield.Network, "energies", corrupt_items(double_value)),
    "lyapunov-descends": (hopfield, "lyapunov", double_value),
    "always-decreasing": (hopfield, "safe_step", double_value),
    "hundred-iterations": (hopfield, "relax", corrupt_field("potentials", negate_value)),
    "integral": (hopfield, "lyapunov", double_value),
    "fixed-point-equals-pattern": (hopfield, "relax", corrupt_field("potentials", negate_value)),
    "three-classes": (hopfield, "classify", corrupt_items(lambda _: "spurious")),
    "4.1.2": (hopfield, "basin_fractions", reverse_items),
    "error-bars": (hopfield.Proportion, "interval", lambda bounds: (bounds[0], 0.9 * bounds[1])),
    "4.1.3": (hopfield, "first_failure", lambda _: 5),
    "random-capacity": (
        hopfield,
        "random_capacity",
        corrupt_items(corrupt_field("all_stable", complement_proportion)),
    ),
    "unit-error": (hopfield, "unit_error_probability", double_value),
    "spurious-states": (hopfield, "relax", corrupt_field("potentials", np.fliplr)),
    "inner-products": (hopfield, "inner_products", abs),
    "digits-are-correlated": (hopfield, "digits", negate_value),
    "grey-scale": (hopfield, "inner_products", abs),
    "4.1.4": (hopfield.Network, "crosstalk", negate_value),
    "stable-iff": (hopfield.Network, "recall", negate_value),
    "4.1.5": (hopfield.Transform, "backward", np.transpose),
    "padding": (hopfield.Transform, "forward", double_value),
    "rotation": (hopfield.Transform, "forward", double_value),
    "weakly-correlated": (hopfield, "inner_products", double_value),
    "pseudo-inverse": (hopfield.Transform, "forward", np.transpose),
    "padding-amplifies-noise": (np.linalg, "svdvals", lambda values: 10 * values),
    "rotated-start": (hopfield.Transform, "forward", lambda matrix: matrix / 10),
    "all-digits-kept": (hopfield.Transform, "decode", negate_value),
    "4.1.6": (hopfield.Transform, "decode", np.fliplr),
    "one-wrong-pixel": (hopfield.Transform, "encode", negate_value),
    "faintness": (hopfield, "noise_curve", corrupt_field("retrieved", reverse_items)),
    "4.1.7": (hopfield, "noise_curve", corrupt_field("retrieved", reverse_items)),
    "orthogonality": (hopfield, "orthogonal_patterns", abs),
    "hundred-orthogonal": (hopfield, "hadamard_matrix", abs),
    "even-size": (hopfield, "orthogonal_patterns", abs),
    "perfect-decorrelation": (hopfield.Transform, "backward", double_value),
    "4.1.8": (hopfield.Network, "crosstalk", double_value),
    "up-to-n-minus-1": (
        hopfield.Network,
        "stability",
        corrupt_items(lambda _: hopfield.Stability((), ())),
    ),
    "enough-gain": (hopfield, "retrieve", corrupt_field("outputs", negate_value)),
    "n-memories": (hopfield.Network, "couplings", lambda matrix: matrix + 1),
    "lyapunov-in-m": (winner, "energy", double_value),
    "4.2.1": (winner, "stable_counts", lambda _: [1]),
    "exactly-m-states": (winner.Network, "relax", corrupt_field("potentials", abs)),
    "order-is-kept": (winner.Network, "relax", corrupt_field("potentials", double_value)),
    "4.2.2": (winner.Network, "relax", corrupt_field("potentials", np.fliplr)),
    "4.2.3": (winner, "low_gain_equilibrium", reverse_items),
    "overlap-and-distance": (hopfield, "inner_products", abs),
    "4.2.4": (winner.Memory, "input_weights", negate_value),
    "4.2.5": (
        winner.Memory,
        "switch",
        corrupt_field("high", corrupt_field("potentials", np.fliplr)),
    ),
    "readout-exists": (winner.Memory, "readout_without_bias", double_value),
    "4.2.6": (winner.Memory, "readout_without_bias", double_value),
    "readout-with-bias": (winner.Memory, "readout", lambda layer: (layer[0], 0 * layer[1])),
    "4.2.7": (winner.Memory, "simulate", corrupt_field("outputs", negate_value)),
    "nearest-capacity": (winner.Memory, "recall", corrupt_field("outputs", negate_value)),
    "weights-per-bit": (winner, "weights_per_bit", lambda costs: {**costs, "nearest": 2}),
    "damage": (winner, "damage", corrupt_items(corrupt_field("nearest", complement_proportion))),
    "fourier-transform": (shift, "spectrum", np.conj),
    "4.3.1": (shift, "translate", np.transpose),
    "moduli-identify": (shift, "same_moduli", lambda _: True),
    "4.3.2": (shift.Recogniser, "ambiguities", lambda _: []),
    "turn-and-negation": (shift, "autocorrelation", np.transpose),
    "homometric": (shift.Recogniser, "ambiguities", lambda _: []),
    "spectra-are-correlated": (shift, "exact_spectrum", double_value),
    "cropping": (shift, "same_moduli", lambda _: True),
    "recognition": (shift.Recogniser, "locate", reverse_items),
}


def is_failing(name):
    """Return whether the final reading is unsupported, or an amended original is supported."""

    def is_supported(reading, formula):
        checks = [*([FormulaChecker(formula, 60).check] if formula else []), *reading.checks]
        findings = (check.run(reading.statement, claims.Effort()) for check in checks)
        return all(finding.outcome is claims.Outcome.SUPPORTED for finding in findings)

    claim = paper.get_claim(name)
    *original, final = zip_longest(claim.readings, paper.get_formulas(claim))
    return not is_supported(*final) or any(starmap(is_supported, original))


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_library_fault_fails_claim(monkeypatch, name):
    owner, function, corrupt = FAULTS[name]
    inject_fault(monkeypatch, owner, function, corrupt)
    assert is_failing(name)


def test_wrong_default_alpha_fails_claim(monkeypatch):
    network = winner.Network
    monkeypatch.setattr(winner, "Network", lambda units: network(units, alpha=1))
    assert is_failing("tonic-input-excites")


def test_faults_cover_all_claims_that_use_library():
    uncovered_names = {claim.name for claim in paper.claims} - set(FAULTS)
    assert uncovered_names == {"atanh", "input-layer", "norm", "tonic-input-excites"}
