"""The progress bar on a terminal."""

import sys

from rich.progress import Progress

from exactrecall.cli import _output


def test_progress_bar_limits_refresh_rate(monkeypatch):
    completed_counts = []
    current_time = 100.0
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(_output, "monotonic", lambda: current_time)
    monkeypatch.setattr(
        Progress, "update", lambda *_, completed, **__: completed_counts.append(completed)
    )
    with _output.track_progress("tabulate") as report_progress:
        for done in range(1, 1001):
            current_time += done == 500
            report_progress(done, 1000)
    assert completed_counts == [1, 500, 1000]
