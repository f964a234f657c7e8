"""A paper: an ordered collection of claims, and their dependency graph."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from types import ModuleType

from exactrecall._numeric.exact import format_truncated
from exactrecall._tables.formatting.table import Table
from exactrecall.claims._model.claim import (
    Claim,
    Definition,
    Verdict,
    split_definition,
    validate_name,
)
from exactrecall.claims._model.formula import Definitions, Formula, Variables, create_formula
from exactrecall.claims._model.section import Section

Contents = Section | Iterable[Claim | Section]


def claims_in(*modules: ModuleType) -> list[Claim]:
    """Collect the module-level claims of modules.

    Parameters
    ----------
    *modules : module
        The modules to search.

    Returns
    -------
    list of Claim
        Each claim once, in order of definition.

    Examples
    --------
    >>> from exactrecall.claims import Definition
    >>> section = ModuleType("section")
    >>> section.eq1 = Definition("eq1", "n is the dimension.")
    >>> [claim.name for claim in claims_in(section)]
    ['eq1']
    """
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, Claim)))


def _iter_contents(contents: Contents) -> Iterator[tuple[Claim, Formula | None]]:
    """Yield each claim with the declarations of its Section, or with None."""
    for item in [contents] if isinstance(contents, Section) else contents:
        if isinstance(item, Section):
            yield from ((claim, item.declarations) for claim in item.claims)
        else:
            yield item, None


class Paper:
    """A named collection of claims.

    Parameters
    ----------
    name : str
        The prefix of each claim's id: letters, digits and ``_.+-'()``.
    claims : Section, iterable of Claim or Section, or mapping of str to either
        The claims in order, optionally by section title.
    title : str, optional
        The title in reports; by default, `name`.
    labels : sequence of str, optional
        Labels that the claims must cover, such as every equation number.
    tables : callable, optional
        Returns the paper's tables by file stem, for ``exactrecall tables``.
    preface : str, optional
        The first paragraph of the errata and of the status page.
    variables, where, definitions : optional
        Declarations for every formula that is checked, as for `Claim`.
    inline_math : bool, default False
        Whether reports typeset ``$...$`` in the text of the paper and its claims as LaTeX.

    Raises
    ------
    ValueError
        If there is no claim, two claims have the same name, a claim refers to an unknown label,
        the `uses` of the claims form a cycle, an amendment changes nothing that is checked,
        `consequence_of` names no original error, or a definition is compared with itself.

    Examples
    --------
    >>> paper = Paper("p", [Claim("lemma", "A."), Claim("theorem", "B.", uses=["lemma"])])
    >>> [claim.name for claim in paper.find_affected_claims(paper.get_claim("lemma"))]
    ['theorem']
    """

    def __init__(
        self,
        name: str,
        claims: Contents | Mapping[str, Contents],
        *,
        title: str = "",
        labels: Sequence[str] = (),
        tables: Callable[[], Mapping[str, Table]] = dict,
        preface: str = "",
        variables: Variables | None = None,
        where: str | None = None,
        definitions: Definitions | None = None,
        inline_math: bool = False,
    ) -> None:
        validate_name("a paper's name", name)
        self.name = name
        self.title = title or name
        sections = claims if isinstance(claims, Mapping) else {"": claims}
        self._sections: dict[Claim, tuple[str, Formula | None]] = {}
        for section_title, contents in sections.items():
            for claim, declarations in _iter_contents(contents):
                # A later section may import the claim again.
                self._sections.setdefault(claim, (section_title, declarations))
        self.claims = tuple(self._sections)
        self.labels = tuple(labels)
        self._tables = tables
        self.preface = preface
        self.inline_math = inline_math
        self.declarations = create_formula(name, "", variables, where, definitions)
        if not self.claims or not all(isinstance(claim, Claim) for claim in self.claims):
            raise ValueError(
                f"{name}: claims must be one or more Claims, not {format_truncated(self.claims)}"
            )
        (claim_name, count), *_ = Counter(claim.name for claim in self.claims).most_common()
        if count > 1:
            raise ValueError(f"{name}: {count} claims are named {claim_name}")
        self._by_label = {label: claim for claim in self.claims[::-1] for label in claim.covers}
        self._by_label |= {claim.name: claim for claim in self.claims}
        self._uses = {claim: self._resolve_labels(claim, claim.uses) for claim in self.claims}
        self._affects = {claim: self._resolve_labels(claim, claim.affects) for claim in self.claims}
        try:
            TopologicalSorter(self._uses).prepare()
        except CycleError as error:
            cycle = " <- ".join(claim.name for claim in error.args[1])
            raise ValueError(f"{name}: the `uses` of the claims form a cycle: {cycle}") from None
        self._causes: dict[Claim, Claim] = {}
        for claim in self.claims:
            self._validate_formulas(claim)
            if claim.amendment and claim.amendment.consequence_of:
                self._causes[claim] = self._resolve_cause(claim, claim.amendment.consequence_of)

    def __repr__(self) -> str:
        return f"Paper({self.name!r}, {len(self.claims)} claims)"

    def _resolve_labels(self, claim: Claim, labels: Sequence[str]) -> list[Claim]:
        for label in labels:
            if label not in self._by_label:
                raise ValueError(f"{self.get_id(claim)} refers to {label}, which no claim covers")
        return [self._by_label[label] for label in labels]

    def _resolve_cause(self, claim: Claim, label: str) -> Claim:
        (cause,) = self._resolve_labels(claim, [label])
        if not cause.amendment or cause.amendment.consequence_of:
            raise ValueError(
                f"{self.get_id(claim)}: consequence_of must name a claim whose amendment is "
                f"not itself a consequence, not {label}"
            )
        return cause

    def _validate_formulas(self, claim: Claim) -> None:
        """Raise ValueError if the amendment or the formula of `claim` cannot affect its verdict."""
        formulas, amendment = self.get_formulas(claim), claim.amendment
        if amendment and not (formulas or (claim.checks and amendment.has_code)):
            raise ValueError(
                f"{self.get_id(claim)}: its amendment changes nothing that is checked; "
                "give the claim `variables`, or give both of them Python checks or statements"
            )
        if isinstance(claim, Definition) and formulas:
            for pattern, body in split_definition(formulas[0].latex).items():
                if formulas[0].definitions.get(pattern) == body:
                    raise ValueError(
                        f"{self.get_id(claim)} would be compared with itself; bind {pattern} to "
                        "a Python function in its `definitions`, or give `not_evaluated`"
                    )

    @property
    def uncovered_labels(self) -> list[str]:
        """The `labels` that no claim covers."""
        covered = {label for claim in self.claims for label in claim.covers}
        return [label for label in self.labels if label not in covered]

    def compute_tables(self) -> dict[str, Table]:
        """Call the paper's `tables` function.

        Returns
        -------
        dict of str to Table
            The tables by file stem.

        Raises
        ------
        ValueError
            If the function raises an exception, or a key is not a valid name.
        TypeError
            If a value is not a `Table`.
        """
        try:
            tables = dict(self._tables())
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"{self.name}: `tables` must return a dict, but: {cause}") from error
        for name, table in tables.items():
            validate_name("a table's name", name)
            if not isinstance(table, Table):
                raise TypeError(
                    f"{self.name}: {name} must be a Table, not {format_truncated(table)}"
                )
        return tables

    def get_claim(self, name: str) -> Claim:
        """Look up a claim.

        Parameters
        ----------
        name : str
            A claim's name, or a label.

        Returns
        -------
        Claim
            The claim with that name, or else the first that covers that label.

        Raises
        ------
        ValueError
            If there is no such claim.
        """
        if name not in self._by_label:
            raise ValueError(f"{self.name} has no claim {name}")
        return self._by_label[name]

    def get_formulas(self, claim: Claim) -> list[Formula]:
        """Return the formula of each reading of a claim, with all the declarations in effect.

        Parameters
        ----------
        claim : Claim
            A claim of this paper.

        Returns
        -------
        list of Formula
            One for each of `claim.readings`, or none if the claim's formula is not checked.
        """
        if not (claim.has_declarations or self._is_checked_by_default(claim)):
            return []
        section_declarations = self.get_section_declarations(claim) or Formula()
        formula = self.declarations.extend(section_declarations).extend(claim.get_formula())
        if claim.amendment:
            return [formula, formula.extend(claim.amendment.get_formula_changes())]
        return [formula]

    def _is_checked_by_default(self, claim: Claim) -> bool:
        """Return whether the formula of `claim` is checked without declarations of its own."""
        if claim.not_evaluated:
            return False
        if self.get_section_declarations(claim) is not None:
            return bool(claim.displayed_formula)
        if claim.checks or claim.statement is not None or claim.expect == Verdict.OPEN:
            return False
        if isinstance(claim, Definition):
            return False
        if claim.damage and not claim.amendment:
            return bool(claim.damage.restored) and self.declarations != Formula()
        return bool(claim.displayed_formula)

    def get_id(self, claim: Claim) -> str:
        """Return the id of a claim.

        Parameters
        ----------
        claim : Claim
            A claim of this paper.

        Returns
        -------
        str
            "PAPER:CLAIM".
        """
        return f"{self.name}:{claim.name}"

    def get_section(self, claim: Claim) -> str:
        """Return the title of the first section that lists a claim.

        Parameters
        ----------
        claim : Claim
            A claim of this paper.

        Returns
        -------
        str
            The title, which is empty if the paper has no sections.
        """
        return self._sections[claim][0]

    def get_section_declarations(self, claim: Claim) -> Formula | None:
        """Return the declarations of the `Section` that contains a claim.

        Parameters
        ----------
        claim : Claim
            A claim of this paper.

        Returns
        -------
        Formula or None
            None if the claim is in no `Section`.
        """
        return self._sections[claim][1]

    def get_cause(self, claim: Claim) -> Claim | None:
        """Return the claim whose error a claim repeats or inherits.

        Parameters
        ----------
        claim : Claim
            A claim of this paper.

        Returns
        -------
        Claim or None
            The claim that `consequence_of` names in its amendment, if any.
        """
        return self._causes.get(claim)

    def get_consequences(self, claim: Claim) -> list[Claim]:
        """Return the claims that repeat or inherit the error of a claim.

        Parameters
        ----------
        claim : Claim
            A claim of this paper.

        Returns
        -------
        list of Claim
            Those whose amendment names it in `consequence_of`, in the paper's order.
        """
        return [other for other, cause in self._causes.items() if cause is claim]

    def find_dependencies(self, claim: Claim) -> list[Claim]:
        """Find the claims that the proof of a claim uses, directly or transitively.

        Parameters
        ----------
        claim : Claim
            A claim of this paper.

        Returns
        -------
        list of Claim
            The dependencies, in the paper's order.
        """
        visited, pending = set(), list(self._uses[claim])
        while pending:
            if (dependency := pending.pop()) not in visited:
                visited.add(dependency)
                pending += self._uses[dependency]
        return [other for other in self.claims if other in visited]

    def find_affected_claims(
        self, claim: Claim, called: Mapping[Claim, Sequence[Claim]] | None = None
    ) -> list[Claim]:
        """Find the claims to which an error in a claim propagates, through `affects` and `uses`.

        Parameters
        ----------
        claim : Claim
            A claim of this paper.
        called : mapping of Claim to sequence of Claim, optional
            Further dependencies: the claims whose statements each claim's checks called.

        Returns
        -------
        list of Claim
            The affected claims, in the paper's order.
        """
        called = called or {}
        affected = {claim, *self._affects[claim]}
        while users := {
            other
            for other in self.claims
            if other not in affected
            and not affected.isdisjoint([*self._uses[other], *called.get(other, ())])
        }:
            affected |= users
        return [other for other in self.claims if other in affected and other is not claim]
