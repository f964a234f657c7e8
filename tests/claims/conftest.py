import pytest
from platforms import START_METHODS


@pytest.fixture(params=START_METHODS)
def start_method(request, monkeypatch):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", request.param)
