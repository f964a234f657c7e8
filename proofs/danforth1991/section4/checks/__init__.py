"""The Python checks of section 4. Reports print each docstring as the check's argument."""
