"""The Python checks of section 1. Reports print each docstring as the check's argument."""
