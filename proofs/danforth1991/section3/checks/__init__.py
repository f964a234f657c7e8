"""The Python checks of section 3. Reports print each docstring as the check's argument."""
