import pytest
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

from exactrecall.claims import Effort, Scaled, assume, sampled


def test_strategy_function_is_called_only_when_check_runs():
    calls = []
    check = sampled(n=lambda: calls.append(None) or st.integers(0))(lambda statement, n: n < 77)
    assert not calls
    assert (check.run(None, Effort()).witness["n"], len(calls)) == ("77", 1)


def test_sampled_is_seeded_shrinks_and_scales():
    def draw_examples(seed, effort):
        examples = []
        check = sampled(examples=Scaled(20, 40), seed=seed, n=st.integers())
        finding = check(lambda statement, n: examples.append(n) is None).run(None, effort)
        assert finding.cases == len(examples)
        return examples

    assert draw_examples(1, Effort()) == draw_examples(1, Effort()) != draw_examples(2, Effort())
    assert len(draw_examples(1, Effort(thorough=True))) == 3 * 40
    check = sampled(n=st.integers(0))(lambda statement, n: n < 77)
    assert check.run(None, Effort()).witness["n"] == "77"


def test_sampled_propagates_exception():
    with pytest.raises(ZeroDivisionError):
        sampled(n=st.integers())(lambda statement, n: 1 // n == 1).run(None, Effort())


@pytest.mark.parametrize("failing_value", [1023, 2048, 4097, 70_000, 69_999])
def test_sampled_tries_powers_of_two_and_range_ends(failing_value):
    strategy = st.tuples(st.integers(5, 70_000)).map(lambda values: values[0])
    check = sampled(n=strategy)(lambda statement, n: n != failing_value)
    assert check.run(None, Effort()).witness["n"] == str(failing_value)


@pytest.mark.slow
def test_sampled_is_inconclusive_with_few_valid_cases():
    def compare_rare_case(statement, n):
        assume(n % 300 == 0)
        return True

    finding = sampled(examples=100, n=st.integers(0, 10**9))(compare_rare_case).run(None, Effort())
    assert finding.outcome == "inconclusive"
    assert "were in the domain" in finding.detail
    assert (
        sampled(n=st.integers(0, 9))(compare_rare_case).run(None, Effort()).outcome == "supported"
    )


def test_sampled_ignores_literals_cached_by_an_earlier_search(monkeypatch):
    def draw_examples():
        examples = []
        sampled(n=st.integers())(lambda statement, n: examples.append(n) is None).run(
            None, Effort()
        )
        return examples

    expected = draw_examples()
    monkeypatch.setattr(providers, "_local_constants", Constants(integers={918_273, 645_546}))
    providers.CONSTANTS_CACHE.cache.clear()
    assert draw_examples() == expected
    providers.CONSTANTS_CACHE.cache.clear()


@pytest.mark.parametrize(
    ("statement", "expected"),
    [(lambda n: str(n) != "1000", "1000"), (lambda n: n != 7919, "7919")],
)
def test_sampled_tries_powers_of_ten_and_code_constants(statement, expected):
    check = sampled(n=st.integers(1, 10**9))(lambda statement, n: statement(n))
    assert check.run(statement, Effort()).witness["n"] == expected
