"""The Python checks of section 6. Reports print each docstring as the check's argument."""
