import pytest

from exactrecall._parallel import get_start_method


def pytest_itemcollected(item):
    if not isinstance(item, pytest.Function):  # the plugin's item for a claim of a bundled paper
        item.add_marker(pytest.mark.slow)


def pytest_runtest_setup(item):
    fixture_names = getattr(item, "fixturenames", ())  # the item of a claim has no fixtures
    if "monkeypatch" in fixture_names and get_start_method() != "fork":
        pytest.skip("only a forked worker inherits a fault that monkeypatch injects")
