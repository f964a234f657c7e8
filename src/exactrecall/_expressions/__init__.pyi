from . import formulas as formulas
from . import polynomials as polynomials
