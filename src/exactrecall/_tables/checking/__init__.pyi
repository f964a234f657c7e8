from . import table_formula as table_formula
