"""The pytest plugin of `make coverage`, which makes forked workers save their coverage data.

A worker is stopped with SIGTERM and restores that signal's default action when it starts, so
coverage's own option `sigterm` has no effect in it.
"""

import signal

from coverage import Coverage

from exactrecall._parallel import worker


def save_and_terminate(signal_number, frame):
    Coverage.current().save()
    signal.signal(signal_number, signal.SIG_DFL)
    signal.raise_signal(signal_number)


def pytest_configure():
    limit_memory = worker.limit_memory  # a worker calls it once, before its first task

    def install_handler(memory_bytes):
        signal.signal(signal.SIGTERM, save_and_terminate)
        limit_memory(memory_bytes)

    worker.limit_memory = install_handler
