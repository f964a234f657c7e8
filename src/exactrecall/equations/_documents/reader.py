"""Extraction of the displayed equations of a manuscript, with their declarations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from exactrecall._io.paths import FilePath
from exactrecall._io.text import read_text
from exactrecall._tex.expander import expand_document
from exactrecall._tex.includes import MAX_SOURCE_BYTES
from exactrecall._tex.tokens import SourceLocation
from exactrecall.equations._documents.chains import Link, assemble_links
from exactrecall.equations._documents.dialect import EQUATION_DIALECT
from exactrecall.equations._documents.directives import Directive, Scope
from exactrecall.equations._documents.rows import split_rows
from exactrecall.equations._documents.scanner import Display, Scanner
from exactrecall.equations._documents.validation import validate_directives

Role = Literal["claim", "definition", "skipped"]

_ROLES: dict[str, Role] = {"definition": "definition", "skip": "skipped"}


@dataclass(frozen=True)
class DisplayedEquation:
    r"""One equation of a manuscript, or one link of a chain of relations.

    Attributes
    ----------
    latex : str
        The formula, with the author's macros expanded and without labels and layout.
    file : str
        The file that contains it.
    line : int
        The first line of the display or, if that has several equations, of this one's row.
    label : str or None
        Its ``\label``.
    aliases : tuple of str
        Its other labels, its ``\tag``, and the labels of the enclosing ``subequations``.
    variables, where, definitions
        The declarations in effect, as `check_equation` takes them.
    printed_conditions : tuple of str
        The conditions that the display prints after the equation. `where` includes them.
    role : {"claim", "definition", "skipped"}
        Only a claim is checked.
    problem : str or None
        Why the formula could not be extracted reliably. Such a claim is unsupported.

    Examples
    --------
    >>> DisplayedEquation("1 + 1 = 2", "paper.tex", 3, "eq:two").name
    'paper.tex:3 (eq:two)'
    """

    latex: str
    file: str
    line: int
    label: str | None = None
    aliases: tuple[str, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    where: str | None = None
    definitions: Mapping[str, str] = field(default_factory=dict)
    printed_conditions: tuple[str, ...] = ()
    role: Role = "claim"
    problem: str | None = None

    @property
    def name(self) -> str:
        """The file and line, and the label if there is one."""
        return f"{self.file}:{self.line}" + (f" ({self.label})" if self.label else "")


def read_equations(path: FilePath) -> list[DisplayedEquation]:
    r"""Extract the displayed equations of a LaTeX manuscript, without checking them.

    Macros and ``\input`` are expanded statically. No code is run.

    Parameters
    ----------
    path : str or path-like
        The main file of the manuscript.

    Returns
    -------
    list of DisplayedEquation
        Every displayed equation in source order, including definitions and skipped ones.

    Raises
    ------
    ValueError
        If a directive is invalid or a display is not closed. The message names the line.
    OSError
        If the file cannot be read.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("paper.tex").write_text(r"\begin{align} 4 &= 2 + 2 \\ &= 2^2 \end{align}")
    >>> [equation.latex for equation in read_equations("paper.tex")]
    ['4 = 2 + 2', '2 + 2 = 2^2']
    """
    file = str(path)
    text = read_text(path, MAX_SOURCE_BYTES)
    tokens = expand_document(text, file, Path(path).parent, EQUATION_DIALECT)
    return list(_Reader().iter_equations(Scanner(tokens, SourceLocation(file, 1))))


class _Reader:
    def __init__(self) -> None:
        self._scopes = [Scope()]  # the document's, then that of an open `subequations`
        self._unvalidated: list[Directive] = []
        self._pending_roles: list[Directive] = []  # they apply to the next display

    def iter_equations(self, scanner: Scanner) -> Iterator[DisplayedEquation]:
        for item in scanner.iter_items():
            if isinstance(item, Display):
                yield from self._read_display(item)
            elif isinstance(item, Directive) and item.keyword in _ROLES:
                self._pending_roles.append(item)
            elif isinstance(item, Directive):
                self._scopes[-1] = self._apply_directive(self._scopes[-1], item)
            elif item.startswith("\\begin"):
                self._scopes.append(self._scopes[-1])
            elif len(self._scopes) > 1:
                self._validate_directives(self._scopes.pop())
        self._validate_directives(self._scopes[-1])
        for directive in self._pending_roles:
            raise directive.location.create_error(f"no equation follows {directive.keyword}")

    def _apply_directive(self, scope: Scope, directive: Directive) -> Scope:
        if directive.keyword == "reset":
            self._validate_directives(scope)
        self._unvalidated.append(directive)
        return scope.apply_directive(directive)

    def _validate_directives(self, scope: Scope) -> None:
        """Validate the new directives together, so that one may use the name of a later one."""
        validate_directives(self._unvalidated, scope)
        self._unvalidated = []

    def _read_display(self, display: Display) -> Iterator[DisplayedEquation]:
        scope = self._scopes[-1]
        for directive in display.directives:
            scope = self._apply_directive(scope, directive)
        links = assemble_links(
            split_rows(display.environment, display.tokens, display.location), scope
        )
        markers = [*self._pending_roles, *(d for d in display.directives if d.keyword in _ROLES)]
        self._pending_roles = []
        roles = {link: marker for marker in markers for link in _select_links(marker, links)}
        if not links:
            role = _ROLES[markers[-1].keyword] if markers else "claim"
            location, problem = display.location, display.problem or "the display is empty"
            yield DisplayedEquation("", location.file, location.line, role=role, problem=problem)
        for link in links:
            equation = _create_equation(link, display, scope, is_only=len(links) == 1)
            marker = roles.get(link)
            if marker is None or (marker.keyword == "definition" and link != link.chain.links[0]):
                yield equation
            elif marker.keyword == "skip":
                yield replace(equation, role="skipped")
            else:
                pattern, body, rest = _split_definition(link, display, marker)
                scope = scope.add_definition(pattern, body)
                self._scopes = [outer.add_definition(pattern, body) for outer in self._scopes]
                self._unvalidated.append(Directive("define", f"{pattern}: {body}", marker.location))
                yield replace(equation, role="definition")
                if rest:
                    yield replace(equation, latex=rest, definitions=scope.definitions)
        self._validate_directives(scope)


def _select_links(marker: Directive, links: list[Link]) -> list[Link]:
    """Return the equations that `skip` or `definition` marks.

    They are those on its own line, or else the next one. Before the first equation of a display
    and after the last, it marks them all.
    """
    file, line = marker.location.file, marker.location.line
    if own_links := [link for link in links if (file, line) in link.lines]:
        return own_links
    following = [link for link in links if max(link.lines) > (file, line)]
    is_inside = 0 < len(following) < len(links) and following[0].location.file == file
    return following[:1] if is_inside else links


def _split_definition(link: Link, display: Display, marker: Directive) -> list[str]:
    """Return the pattern, the body, and the rest of the chain, which is a claim."""
    sides, problem = link.split_definition(), display.problem or link.chain.problem
    if problem or not (sides and sides[0] and sides[1]):
        cause = problem or "it must have the form `pattern = body`"
        raise marker.location.create_error(f"the equation cannot be a definition: {cause}")
    local = [item.argument for item in display.directives if item.keyword == "where"]
    if conditions := ", ".join([*local, *link.chain.conditions]):  # elsewhere it is undefined
        sides[1] = rf"\begin{{cases}} {sides[1]} & {conditions} \end{{cases}}"
    return sides


def _create_equation(
    link: Link, display: Display, scope: Scope, is_only: bool
) -> DisplayedEquation:
    location = display.location if is_only else link.location
    numberings = dict.fromkeys(link.numberings)
    labels = [label for numbering in numberings for label in numbering.labels]
    tags = [numbering.tag for numbering in numberings if numbering.tag]
    conditions = scope.select_conditions(" ".join([link.latex, *link.chain.conditions]))
    return DisplayedEquation(
        link.latex,
        location.file,
        location.line,
        labels[0] if labels else None,
        (*labels[1:], *tags, *display.group_labels),
        scope.variables,
        ", ".join([*conditions, *link.chain.conditions]) or None,
        scope.definitions,
        tuple(link.chain.conditions),
        problem=display.problem or link.chain.problem,
    )
