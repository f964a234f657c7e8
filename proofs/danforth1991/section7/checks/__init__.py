"""The Python checks of section 7. Reports print each docstring as the check's argument."""
