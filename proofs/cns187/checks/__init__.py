"""The Python checks of the problem sheet, in one module for each module of claims."""
