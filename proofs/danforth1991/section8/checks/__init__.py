"""The Python checks of section 8. Reports print each docstring as the check's argument."""
