"""A sample of each paper's claims for the quick run. test_papers.py verifies all of them."""

import pytest

from exactrecall import claims

SAMPLE_STRIDE = 12


@pytest.mark.parametrize("paper_name", ["danforth1991", "cns187"])
def test_sampled_claims_have_expected_verdicts(paper_name):
    [paper] = claims.load_papers([paper_name])
    report = claims.verify(paper, only=[claim.name for claim in paper.claims[::SAMPLE_STRIDE]])
    assert report.ok, claims.format_text(report)
