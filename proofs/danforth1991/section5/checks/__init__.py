"""The Python checks of section 5. Reports print each docstring as the check's argument."""
