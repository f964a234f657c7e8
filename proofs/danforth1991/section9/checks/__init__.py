"""The Python checks of section 9. Reports print each docstring as the check's argument."""
