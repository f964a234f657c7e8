"""What differs between operating systems."""

import os
import sys

import pytest

# Windows has no fork, and on macOS the system libraries may crash after one.
START_METHODS = ["fork", "spawn"] if sys.platform == "linux" else ["spawn"]

needs_posix = pytest.mark.skipif(
    os.name != "posix", reason="needs POSIX signals, descriptors, links or permissions"
)
needs_fork = pytest.mark.skipif("fork" not in START_METHODS, reason="needs a safe os.fork")
