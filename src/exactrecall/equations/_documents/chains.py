"""Assembly of the rows of a display into equations.

A display is cut at its row ends, column boundaries, wide spaces, commas and words. Each fragment
then continues an expression, adds a link to a chain of relations, starts an equation, or states a
condition. Where the layout allows two readings, the equations are marked and are not checked.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise

from exactrecall._tex.tokens import SourceLocation, create_command_set
from exactrecall.equations._documents import clauses
from exactrecall.equations._documents.directives import Scope, find_symbols
from exactrecall.equations._documents.rows import WIDE_SPACE, Atom, Numbering, Row, join_tokens

_EQUALITIES = create_command_set("equiv coloneqq triangleq") | set("=≡")
_RELATIONS = (
    _EQUALITIES
    | set("<>≤≥≠≈∈")
    | create_command_set(
        "le leq leqslant leqq ge geq geqslant geqq ne neq lt gt approx sim simeq cong propto ll "
        "gg in notin mid nmid not"
    )
)
_CONNECTIVES = create_command_set(
    "Rightarrow Longrightarrow Leftarrow Longleftarrow Leftrightarrow Longleftrightarrow implies "
    "impliedby iff lor vee exists"
)
_SIGNS = create_command_set("pm mp") | set("-\N{MINUS SIGN}")
_OPERATORS = _SIGNS | create_command_set("times cdot div") | set("+/*")
_OPENERS = create_command_set("{ lbrace lfloor lceil langle lvert") | set("([")
_CLOSERS = create_command_set("} rbrace rfloor rceil rangle rvert") | set(")]")
_SPACES = frozenset({" ", "~", "{}", "\\,", "\\;", "\\:", "\\!", "\\ ", WIDE_SPACE})
_PUNCTUATION = frozenset(",;.")
_MODULUS = re.compile(
    r"\\p?mod\b|(\\left)?\([\\,;! ]*(\\b?mod\b|\\[a-z]+ ?\{ ?mod\b)|\\text\{ ?\(mod"
)
_MODULUS_ATOM_COUNT = 8

_AMBIGUOUS_ROW = (
    "line {line} may continue the line above or start an equation; end the line above with an "
    "operator to join them, or with a comma to separate them"
)
_AMBIGUOUS_CLAUSE = (
    r"{latex} may be a condition or an equation; write \text{{for}} or \text{{and}} before it"
)


@dataclass(eq=False)
class Chain:
    """Relations that share their sides, with the conditions that are printed after them."""

    conditions: list[str] = field(default_factory=list)
    problem: str | None = None
    links: list["Link"] = field(default_factory=list)


@dataclass(eq=False)
class Link:
    """One equation of a chain. `location` is that of the row with its first relation."""

    chain: Chain
    atoms: list[Atom]
    location: SourceLocation
    numberings: list[Numbering]
    lines: set[tuple[str, int]] = field(default_factory=set)  # the file and line of each atom
    depth: int = 0  # the number of open brackets
    has_relation: bool = False
    is_closed: bool = False  # by punctuation

    @property
    def latex(self) -> str:
        """The source of the equation."""
        return _format_atoms(self.atoms)

    @property
    def is_incomplete(self) -> bool:
        """Whether the equation ends inside brackets, or with an operator or a relation."""
        last = self.atoms[-1].text
        return self.depth > 0 or last in _OPERATORS or last in _RELATIONS

    def split_definition(self) -> list[str]:
        """Return the source before and after the first relation, if that is an equality."""
        indices = _find_relations(self.atoms)
        if not indices or self.atoms[indices[0]].text not in _EQUALITIES:
            return []
        left, right = self.atoms[: indices[0]], self.atoms[indices[0] + 1 :]
        end_index = indices[1] - indices[0] - 1 if indices[1:] else len(right)
        sides = [left, right[:end_index], right if indices[1:] else []]
        return [_format_atoms(side).removesuffix(":").strip() for side in sides]


@dataclass
class _Fragment:
    atoms: list[Atom]
    row: Row
    column: int
    starts_row: bool  # it is the first fragment of its column in its row
    is_indented: bool
    is_left_side: bool  # it starts before the alignment point of its column
    is_closed: bool = False

    @property
    def head(self) -> str:
        r"""The first atom, not counting `\left.`."""
        return next((text for text in _get_texts(self.atoms) if text not in ("\\left", ".")), "")

    @property
    def words(self) -> str | None:
        r"""The argument of `\text`, if the fragment starts with one or with "(" and one."""
        texts = [text for text in _get_texts(self.atoms[:4]) if text not in ("\\left", "(", "[")]
        match = clauses.TEXT.fullmatch(texts[0]) if texts else None
        return match and match[1]


def assemble_links(rows: list[Row], scope: Scope) -> list[Link]:
    """Return the equations that `rows` print, in source order. `scope` declares their symbols."""
    rows = _remove_system_brace([row for row in rows if _strip_spaces(row.atoms)])
    fragments = list(_cut_rows(rows))
    assembler = _Assembler(scope)
    is_quantified = bool(fragments) and _starts_condition(fragments[0].head)
    if is_quantified or any(_is_connective(atom) for row in rows for atom in row.atoms):
        # The parts of an implication are not claimed separately.
        atoms = [atom for row in rows for atom in row.atoms if atom.text != "&"]
        whole = _Fragment(_strip_spaces(atoms), rows[-1], 0, True, False, False)
        assembler.start_link(whole).numberings = [row.numbering for row in rows]
        return assembler.links
    for fragment, following in pairwise([*fragments, None]):
        assert fragment is not None
        assembler.add_fragment(fragment, following)
    return assembler.finish_links()


def _is_connective(atom: Atom) -> bool:
    words = clauses.TEXT.fullmatch(atom.text)
    return atom.text in _CONNECTIVES or bool(
        words and re.fullmatch(r"\W*(or|then|iff|implies|if and only if)\W*", words[1])
    )


def _get_texts(atoms: list[Atom]) -> list[str]:
    return [atom.text for atom in atoms if atom.text not in _SPACES]


def _strip_spaces(atoms: list[Atom]) -> list[Atom]:
    indices = [index for index, atom in enumerate(atoms) if atom.text not in _SPACES]
    return atoms[indices[0] : indices[-1] + 1] if indices else []


def _format_atoms(atoms: list[Atom]) -> str:
    return join_tokens(atom.text for atom in _strip_spaces(atoms))


def _remove_system_brace(rows: list[Row]) -> list[Row]:
    r"""Remove `\left\{ ... \right.` or `\left. ... \right\}` from around several rows."""
    if len(rows) < 2:
        return rows
    rows = [row._replace(atoms=_strip_spaces(row.atoms)) for row in rows]
    first, last = rows[0].atoms, rows[-1].atoms
    ending = re.search(r"\\right(\.|\\})[.,]?$", "".join(atom.text for atom in last[-3:]))
    if ending and _format_atoms(first[:2]) + ending[1] in ("\\left\\{.", "\\left.\\}"):
        del first[:2], last[-3 if last[-3].text == "\\right" else -2 :]
    return rows


def _iter_depths(atoms: list[Atom], depth: int = 0) -> Iterator[int]:
    r"""Yield the number of open brackets after each atom."""
    for index, atom in enumerate(atoms):
        # An array of cases has `\left\{` before it and `\right.` after it.
        closes_array = atom.text == "\\right" and "".join(
            item.text[:6] for item in atoms[max(0, index - 2) : index + 2] if item.text != " "
        ).endswith("\\begin\\right.")
        depth = max(0, depth + (atom.text in _OPENERS) - (atom.text in _CLOSERS or closes_array))
        yield depth


def _find_relations(atoms: list[Atom], depth: int = 0) -> list[int]:
    """Return the indices of the relations that are outside all brackets."""
    depths = _iter_depths(atoms, depth)
    return [
        index
        for index, (atom, depth) in enumerate(zip(atoms, depths, strict=True))
        if not depth and atom.text in _RELATIONS
    ]


def _find_modulus(atoms: list[Atom]) -> int:
    """Return the index at which the modulus of a congruence starts, or `len(atoms)`."""
    starts = (
        index
        for index, atom in enumerate(atoms)
        if atom.text[0] in "\\("
        and _starts_with_modulus(atoms[index : index + _MODULUS_ATOM_COUNT])
    )
    return next(starts, len(atoms))


def _starts_with_modulus(atoms: list[Atom]) -> bool:
    return bool(_MODULUS.match(join_tokens(atom.text for atom in atoms[:_MODULUS_ATOM_COUNT])))


def _cut_rows(rows: list[Row]) -> Iterator[_Fragment]:
    """Cut each row at the separators that are outside all brackets."""
    depth = 0
    for row in rows:
        fragment = _Fragment([], row, 0, True, False, False)
        fragments, ampersand_count = [fragment], 0
        has_ampersand = any(atom.text == "&" for atom in row.atoms)
        depths = list(_iter_depths(row.atoms, depth))
        for index, (atom, depth) in enumerate(zip(row.atoms, depths, strict=True)):
            text = atom.text
            ampersand_count += text == "&"
            is_punctuation = not depth and _is_punctuation(row.atoms, index)
            is_boundary = text == WIDE_SPACE or (text == "&" and ampersand_count % 2 == 0)
            starts_words = _starts_condition(text) or _is_conjunction(text)
            if fragment.atoms and not depth and (is_punctuation or is_boundary or starts_words):
                fragment.is_closed = is_punctuation
                fragment = _Fragment([], row, fragment.column, False, False, False)
                fragments.append(fragment)
            if not fragment.atoms:
                fragment.is_indented |= text == WIDE_SPACE
                if fragment.column != ampersand_count // 2 and len(fragments) > 1:
                    fragment.starts_row = True
                fragment.column = ampersand_count // 2
                fragment.is_left_side = has_ampersand and ampersand_count % 2 == 0
            if is_punctuation and not fragment.atoms and len(fragments) > 1:
                fragments[-2].is_closed = True
            elif text == "{}" and fragment.atoms and fragment.atoms[-1].text in _RELATIONS:
                continue
            elif text != "&" and (fragment.atoms or text not in _SPACES):
                fragment.atoms.append(atom)
        for fragment in fragments:
            fragment.atoms = _strip_spaces(fragment.atoms)
        yield from (fragment for fragment in fragments if fragment.atoms)


def _is_punctuation(atoms: list[Atom], index: int) -> bool:
    if atoms[index].text != ".":
        is_digit_group = [atom.text.isdigit() for atom in atoms[max(0, index - 1) : index + 4]]
        return atoms[index].text in _PUNCTUATION and is_digit_group != [True, False, *[True] * 3]
    previous = atoms[index - 1].text if index else "."
    is_last = all(
        atom.text in _SPACES or atom.text == "&" for atom in atoms[index + 1 : index + 10]
    )
    return is_last and previous not in ("\\right", "\\left", "\\bigr", "\\Bigr", ".")


def _starts_condition(text: str) -> bool:
    match = clauses.TEXT.fullmatch(text)
    return text == "\\forall" or bool(match and clauses.introduces_condition(match[1]))


def _is_conjunction(text: str) -> bool:
    match = clauses.TEXT.fullmatch(text)
    return bool(match and match[1].strip(" ,") == "and")


class _Assembler:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.links: list[Link] = []
        self._last_by_column: dict[int, Link] = {}
        self._row: Row | None = None
        self._row_links: list[Link] = []  # those that the current row has added to
        self._clause: list[_Fragment] = []  # the condition or remark that ends the current row
        self._is_remark = False

    def add_fragment(self, fragment: _Fragment, following: _Fragment | None) -> None:
        is_new_row = fragment.row is not self._row
        if is_new_row:
            self._end_row()
            self._row = fragment.row
        if not self.links:
            self.start_link(fragment)
            return
        above = self._last_by_column.get(fragment.column) if fragment.starts_row else None
        link = above or (self._row_links or self.links)[-1]
        if self._clause or self._starts_clause(fragment, link):
            self._clause.append(fragment)
        elif _is_conjunction(fragment.head):
            link.is_closed = True
            del fragment.atoms[0]
            fragment.atoms = _strip_spaces(fragment.atoms)
            fragment.is_left_side = True
            if fragment.atoms:
                self._add_formula(fragment, link, following, is_below=True)
            elif following:
                following.is_left_side = True
        else:
            self._add_formula(fragment, link, following, is_below=is_new_row or above is not None)

    def _starts_clause(self, fragment: _Fragment, link: Link) -> bool:
        """Return whether `fragment` is marked as a condition or a remark."""
        if link.is_incomplete or not link.has_relation or _starts_with_modulus(fragment.atoms):
            return False
        words, atoms = fragment.words, fragment.atoms
        if words is not None and not _is_conjunction(fragment.head):
            is_operator_name = words.isalpha() and len(atoms) > 1 and len(words) < 5
            if is_operator_name and not clauses.introduces_condition(words) and words != "by":
                return False
            is_set_apart = fragment.column > 0 or "(" in (fragment.head, words.lstrip()[:1])
            is_set_apart |= len(link.chain.links) > 1
            self._is_remark = clauses.is_remark(words, is_set_apart and not _find_relations(atoms))
            return True
        depths = list(_iter_depths(atoms))
        is_bracketed = fragment.head == "(" and 0 not in depths[2:-1]
        is_reference = atoms[0].text in ("\\eqref", "\\ref", "\\cref")
        self._is_remark = is_reference
        return (
            is_reference
            or fragment.head == "\\forall"
            or (is_bracketed and any(map(_is_condition_atom, atoms)))
        )

    def _add_formula(
        self, fragment: _Fragment, link: Link, following: _Fragment | None, is_below: bool
    ) -> None:
        head, has_relation = fragment.head, bool(_find_relations(fragment.atoms))
        # Some authors repeat the last operator or relation of a row at the start of the next.
        is_repeated = is_below and link.atoms[-1].text == head and head in _OPERATORS | _RELATIONS
        if is_repeated:
            link.atoms = _strip_spaces(link.atoms[:-1]) or link.atoms
            link.has_relation = bool(_find_relations(link.atoms))
        is_continued = link.is_incomplete or (is_repeated and head in _OPERATORS)
        is_listed = fragment.is_closed and following is not None and following.row is fragment.row
        is_listed &= len(fragment.atoms) == 1 and not fragment.is_left_side
        if is_continued or _starts_with_modulus(fragment.atoms):
            self._extend_link(link, fragment)
        elif head in _RELATIONS:
            if link.has_relation and is_below:
                self._continue_chain(link, fragment)
            else:
                self._extend_link(link, fragment)
        elif not is_below and link.has_relation and (link.is_closed or has_relation or is_listed):
            self._add_neighbor(fragment, link)
        elif link.is_closed and is_below:
            self.start_link(fragment)
        elif not is_below or (head in _OPERATORS and not (head in _SIGNS and has_relation)):
            self._extend_link(link, fragment)
        else:
            self._add_unmarked_row(fragment, link, following)

    def _add_neighbor(self, fragment: _Fragment, link: Link) -> None:
        """Add a fragment that follows the complete equation `link` in the same row."""
        if fragment.head in _OPERATORS - _SIGNS and not link.is_closed:
            self._extend_link(link, fragment)
            return
        latex = _format_atoms(fragment.atoms)
        are_inequalities = (_is_inequality(fragment.atoms), _is_inequality(link.atoms))
        role = clauses.classify_relation(
            _format_row_suffix(fragment), self._scope, _ends_with_inequality(link.atoms)
        ) or clauses.classify_unparsed_relation(latex, link.latex, are_inequalities)
        if not _find_relations(fragment.atoms):  # `p \text{ prime}`, or the `m` of `m, n > 0`
            role = "condition"
        elif role == "ambiguous" and fragment.is_left_side:
            role = "equation" if are_inequalities[0] == are_inequalities[1] else role
        if role == "condition":
            self._clause, self._is_remark = [fragment], False
        elif role == "ambiguous":
            self._extend_link(link, fragment)
            link.chain.problem = _AMBIGUOUS_CLAUSE.format(latex=latex)
        else:
            self.start_link(fragment)

    def _add_unmarked_row(
        self, fragment: _Fragment, link: Link, following: _Fragment | None
    ) -> None:
        """Add a row that starts with an operand, or with a sign and has a relation."""
        has_relation = bool(_find_relations(fragment.atoms))
        is_signed, is_multline = fragment.head in _SIGNS, fragment.row.is_multline
        precedes_relation = following is not None and following.head in _RELATIONS
        numbering = link.numberings[-1]
        has_own_number = numbering is not fragment.row.numbering and numbering.is_numbered
        if not link.has_relation:
            continues = is_signed or is_multline or fragment.is_indented or not has_relation
            starts = has_own_number and not continues
        elif has_relation:
            continues = is_signed and (is_multline or fragment.is_indented)
            starts = not is_multline and (not is_signed or fragment.is_left_side or has_own_number)
        else:
            continues = is_multline or not (precedes_relation or fragment.is_left_side)
            continues |= fragment.is_indented and not has_own_number
            starts = precedes_relation and (fragment.is_left_side or has_own_number)
        if starts and not continues:
            self.start_link(fragment)
            return
        self._extend_link(link, fragment)
        if not continues:
            link.chain.problem = _AMBIGUOUS_ROW.format(line=fragment.atoms[0].location.line)

    def start_link(self, fragment: _Fragment, chain: Chain | None = None) -> Link:
        link = Link(chain or Chain(), [], fragment.atoms[0].location, [])
        link.chain.links.append(link)
        self.links.append(link)
        self._last_by_column[fragment.column] = link
        self._extend_link(link, fragment)
        return link

    def _continue_chain(self, previous: Link, fragment: _Fragment) -> None:
        atoms = previous.atoms[: _find_modulus(previous.atoms)]
        last_side = atoms[max(_find_relations(atoms), default=-1) + 1 :]
        link = self.start_link(fragment, previous.chain)
        link.atoms[:0] = [*last_side, Atom(" ", link.location)]

    def _extend_link(self, link: Link, fragment: _Fragment) -> None:
        atoms = fragment.atoms
        if not link.has_relation and _find_relations(atoms, link.depth):
            link.has_relation, link.location = True, atoms[0].location
        *_, link.depth = _iter_depths(atoms, link.depth)
        link.lines.update((atom.location.file, atom.location.line) for atom in atoms)
        if link.atoms:
            atoms = _cancel_null_delimiters(link.atoms, atoms)
            separator = "," if link.is_closed and fragment.head not in _RELATIONS else " "
            link.atoms.append(Atom(separator, link.location))
        link.atoms += atoms
        link.is_closed = fragment.is_closed
        link.numberings.append(fragment.row.numbering)
        self._row_links.append(link)
        self._row = fragment.row

    def _end_row(self) -> None:
        """Give the pending condition to the equations that share a symbol with it.

        They are those of its row or, if it has a row to itself, any above it.
        """
        if self._clause:
            links = self._row_links or self.links
            links[-1].is_closed |= self._clause[-1].is_closed
            links[-1].numberings.append(self._clause[0].row.numbering)
            parts = [_format_atoms(item.atoms) + "," * item.is_closed for item in self._clause]
            if not self._is_remark and (condition := clauses.format_condition(" ".join(parts))):
                symbols = find_symbols(condition)
                related = [link for link in links if symbols & find_symbols(link.latex)]
                for chain in {link.chain for link in related or links}:
                    chain.conditions.append(condition)
        self._clause, self._row_links = [], []

    def finish_links(self) -> list[Link]:
        self._end_row()
        moduli: dict[Chain, list[Atom]] = {}
        for link in reversed(self.links):  # a modulus at the end of a chain is that of each link
            if modulus := link.atoms[_find_modulus(link.atoms) :]:
                moduli[link.chain] = modulus
            elif "\\equiv" in _get_texts(link.atoms):
                link.atoms += [Atom(" ", link.location), *moduli.get(link.chain, [])]
        for chain in {link.chain for link in self.links}:
            _share_numberings(chain.links[::-1])
            _share_numberings(chain.links)
        return self.links


def _share_numberings(links: list[Link]) -> None:
    """Give each link whose rows have no number the labels of the link before it in `links`."""
    for source, link in pairwise(links):
        if not any(item.is_numbered or item.labels or item.tag for item in link.numberings):
            link.numberings = [item for item in source.numberings if item.labels or item.tag]


def _is_condition_atom(atom: Atom) -> bool:
    return atom.text in _RELATIONS or bool(clauses.TEXT.fullmatch(atom.text))


def _is_inequality(atoms: list[Atom]) -> bool:
    return not any(atoms[index].text in _EQUALITIES for index in _find_relations(atoms))


def _ends_with_inequality(atoms: list[Atom]) -> bool:
    return any(atoms[index].text not in _EQUALITIES for index in _find_relations(atoms)[-1:])


def _format_row_suffix(fragment: _Fragment) -> str:
    """Return the source from the start of `fragment` to the end of its column in its row."""
    atoms = dropwhile(lambda atom: atom is not fragment.atoms[0], fragment.row.atoms)
    suffix, is_left_side = [], fragment.is_left_side
    for atom in atoms:
        if atom.text != "&":
            suffix.append(atom)
        elif is_left_side:
            is_left_side = False
        else:
            break
    return _format_atoms(suffix)


def _cancel_null_delimiters(before: list[Atom], after: list[Atom]) -> list[Atom]:
    r"""Delete each `\right.` of `before` that pairs with a `\left.` of `after`; return the rest."""
    left_indices = _find_null_delimiters(after, "\\left")
    right_indices = _find_null_delimiters(before, "\\right")[::-1] if left_indices else []
    after = list(after)
    count = min(len(left_indices), len(right_indices))
    for atoms, indices in ((before, right_indices[:count]), (after, left_indices[:count][::-1])):
        for index in indices:
            del atoms[index : index + 2]
    return after


def _find_null_delimiters(atoms: list[Atom], command: str) -> list[int]:
    pairs = enumerate(pairwise(atoms))
    return [
        index for index, (first, second) in pairs if (first.text, second.text) == (command, ".")
    ]
