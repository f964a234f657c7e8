"""A section of a paper: claims that share the declarations of their symbols."""

from collections.abc import Iterable

from exactrecall.claims._model.claim import Claim
from exactrecall.claims._model.formula import Definitions, Variables, create_formula


class Section:
    r"""Claims whose formulas use the same symbols.

    Every displayed formula in a section is checked, unless its claim gives `not_evaluated`.

    Parameters
    ----------
    claims : iterable of Claim
        The claims in order.
    variables, where, definitions : optional
        Declarations as for `Claim`. They extend the paper's, and a claim's extend them.

    Raises
    ------
    TypeError
        If a declaration has the wrong type.

    Examples
    --------
    >>> from exactrecall.claims import Paper, verify
    >>> odd = Claim("eq1", "The sum of the odd numbers.", formula=r"\sum_{k=1}^n (2k - 1) = n^2")
    >>> paper = Paper("p", {"1 Sums": Section([odd], variables={"n": "natural"})})
    >>> verify(paper)["eq1"].strength.value
    'proved'
    """

    def __init__(
        self,
        claims: Iterable[Claim],
        *,
        variables: Variables | None = None,
        where: str | None = None,
        definitions: Definitions | None = None,
    ) -> None:
        self.claims = tuple(claims)
        self.declarations = create_formula("Section", "", variables, where, definitions)

    def __repr__(self) -> str:
        return f"Section({len(self.claims)} claims)"
