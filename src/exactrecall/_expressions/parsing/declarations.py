"""The symbol table: declared variables with their domains, and definition patterns."""

import difflib
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, get_args

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.errors import set_error_origin
from exactrecall._expressions.parsing.grouping import read_tokens
from exactrecall._expressions.parsing.patterns import (
    BUILTIN_ARGUMENT_COUNTS,
    Pattern,
    expand_double_signs,
    parse_pattern,
)
from exactrecall._expressions.parsing.tokens import (
    Token,
    format_name,
    format_tokens,
    iter_tokens,
    split_tokens,
)
from exactrecall._expressions.signatures import ARRAY_FUNCTIONS
from exactrecall._expressions.syntax import NumberSet

DefinitionBodies = Mapping[str, str | Callable[..., Any]]
INTEGER_SETS = ("natural", "positive integer", "integer")
_NUMBER_SETS: dict[str, NumberSet] = {name: name for name in get_args(NumberSet)}
_RANGE = re.compile(r"(.+?)(?<!\.)\.\.(?!\.)(.+)", re.DOTALL)
_TEST_LIMIT = re.compile(r"(.+),\s*tested to\s+([0-9]{1,9})(?:\s*\(([0-9]{1,9}) thorough\))?")
_ARRAY_SET = re.compile(r"(?P<entries>[^^]+?)\s*(?:\^\s*(?P<shape>.+))?", re.DOTALL)
_LISTED_INTEGERS = re.compile(r"\\?\{([-+]?[0-9]+(?:,[-+]?[0-9]+)*)\\?\}")
_BUILTIN_NAME = re.compile(r"[a-z]{4,}(?:_[a-z]+)*")


@dataclass(frozen=True)
class DeclaredDomain:
    """A number set, with the LaTeX of the two bounds if it is an integer range.

    For a vector or a matrix, it is the set of the entries, and `shape` has the LaTeX of the sizes.
    `values` has the elements of a listed set in ascending order.
    """

    number_set: NumberSet
    bounds: tuple[str, ...] = ()
    values: tuple[int, ...] = ()
    shape: tuple[str, ...] = ()
    test_limits: tuple[int, int] | None = None


@dataclass(frozen=True)
class Declarations:
    """Domains by normalized variable name, and patterns by the text of their head."""

    variables: Mapping[str, DeclaredDomain] = field(default_factory=dict)
    patterns: Mapping[str, list[Pattern]] = field(default_factory=dict)

    @cached_property
    def array_names(self) -> frozenset[str]:
        """The variables and the patterns whose value may be a vector or a matrix."""
        names = {name for name, domain in self.variables.items() if domain.shape}
        patterns = [pattern for group in self.patterns.values() for pattern in group]
        while found := [
            pattern
            for pattern in patterns
            if pattern.text not in names and _may_return_array(pattern, names)
        ]:
            names.update(text for item in found for text in (item.text, f"{item.head.text}()"))
        return frozenset(names)


def _may_return_array(pattern: Pattern, array_names: set[str]) -> bool:
    if not isinstance(pattern.body, str) or "matrix" in pattern.body:
        return True
    if pattern.builtin:
        return pattern.builtin in ARRAY_FUNCTIONS
    return bool(array_names) and not array_names.isdisjoint(_find_names(pattern.body))


@lru_cache(maxsize=1024)
def _find_names(latex: str) -> frozenset[str]:
    """Return each symbol of `latex` as a variable, and followed by `()` as a pattern's head."""
    names: set[str] = set()
    with suppress(ValueError):  # It is reported when a formula uses this body.
        for token in iter_tokens(read_tokens(latex)):
            base = replace(token, subscript=None)
            names |= {format_name(token), format_name(base), f"{token.text}()"}
    return frozenset(names)


def create_declarations(
    variables: Mapping[str, str] | None = None, definitions: DefinitionBodies | None = None
) -> Declarations:
    """Validate names, domains and patterns. A body or bound is parsed when a formula uses it.

    A key of `variables` may list several names. A pattern whose base is a parameter is stored
    under the empty string. Raise ValueError or TypeError for a malformed declaration.
    """
    domains: dict[str, DeclaredDomain] = {}
    for names, text in _validate_mapping("variables", variables).items():
        domain = _parse_domain(names, text)
        with set_error_origin(f"the variable {names}"):
            for tokens in split_tokens(read_tokens(names), (",",)):
                if domains.setdefault(_validate_name(names, tokens), domain) != domain:
                    raise ValueError(f"the variable {format_tokens(tokens)} has two domains")
    patterns: dict[str, list[Pattern]] = {}
    for text, body in expand_double_signs(_validate_mapping("definitions", definitions)):
        with set_error_origin(f"the pattern {text}"):
            pattern = parse_pattern(text, _validate_body(text, body))
            pattern.match(pattern.head, pattern.arguments)  # Raises for an argument such as n+1.
        patterns.setdefault(pattern.key, []).append(pattern)
    return Declarations(domains, patterns)


def get_variable_name(token: Token) -> str:
    """Return the name that `token` has as a variable, or an empty string if it cannot be one."""
    if token.text == r"\overline":
        return format_name(token).replace(token.text, token.text + format_tokens(token.children), 1)
    return format_name(token) if token.is_name else ""


def _validate_mapping(name: str, mapping: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if mapping is None:
        return {}
    if not isinstance(mapping, Mapping) or not all(isinstance(key, str) for key in mapping):
        raise TypeError(f"{name} must be a mapping with LaTeX strings as keys, not {mapping!r}")
    return mapping


def _validate_name(names: str, tokens: list[Token]) -> str:
    if len(tokens) != 1 or tokens[0].superscript or not get_variable_name(tokens[0]):
        raise ValueError(
            rf"a variable must be one symbol, such as n, \nu or x_{{1}}, not {names!r}"
        )
    return get_variable_name(tokens[0])


def _parse_domain(names: str, text: object) -> DeclaredDomain:
    if isinstance(text, str):
        words = " ".join(text.split())
        match = _TEST_LIMIT.fullmatch(words)
        with set_error_origin(f"the domain of {names}"):
            domain = parse_declared_set(match[1].strip() if match else words)
        if domain and not match:
            return domain
        if domain and match:
            limits = int(match[2]), int(match[3] or match[2])
            if domain.shape or domain.values or limits[1] < limits[0]:
                raise ValueError(
                    f"in the domain of {names}, 'tested to' must follow a number set or a range, "
                    f"and the thorough bound must not be the smaller one; got {text!r}"
                )
            return replace(domain, test_limits=limits)
        if re.match(r"\\mathbb\s*\{?F|GF\(|F_", words):
            raise ValueError(
                f"the domain of {names} must not be the finite field {text!r}; "
                r"declare integers, as in {0,1}^n, and write \bmod or \pmod in the formula"
            )
    raise ValueError(
        f"the domain of {names} must be {', '.join(_NUMBER_SETS)} or a range such as 0..n, "
        rf"not {text!r}; other forms are {{0,1}}^n, real^{{m \times n}} and 'natural, tested to 5'"
    )


def parse_declared_set(text: str) -> DeclaredDomain | None:
    """Parse a number set, a range or listed integers, or the vectors or matrices over a set."""
    if match := _RANGE.fullmatch(text):
        return DeclaredDomain("integer", match.groups())
    if not (match := _ARRAY_SET.fullmatch(text)):
        return None
    shape: tuple[str, ...] = ()
    if match["shape"]:
        *others, script = (token.superscript for token in read_tokens("x^" + match["shape"]))
        if others or not script or not (sizes := split_sizes(script)):
            return None
        shape = tuple(map(format_tokens, sizes))
    entries = match["entries"]
    if number_set := _NUMBER_SETS.get(entries) or commands.NUMBER_SETS.get(entries):
        return DeclaredDomain(number_set, shape=shape)
    if not (
        listed := _LISTED_INTEGERS.fullmatch(entries.replace(" ", "").replace(r"\pm1", "-1,1"))
    ):
        return None
    values = tuple(sorted(set(map(int, listed[1].split(",")))))
    if not shape and values[-1] - values[0] < len(values):
        return DeclaredDomain("integer", (str(values[0]), str(values[-1])))
    return DeclaredDomain("integer", values=values, shape=shape)


def split_sizes(superscript: Token) -> list[list[Token]]:
    r"""Return the sizes in a superscript `n` or `m \times n`, or nothing if it is neither."""
    sizes = split_tokens(superscript.children, (r"\cdot",))
    return sizes if len(sizes) <= 2 and all(sizes) else []


def _validate_body(pattern: str, body: object) -> str | Callable[..., Any]:
    if callable(body):
        return body
    if isinstance(body, int):
        return str(body)
    if not isinstance(body, str):
        raise TypeError(
            f"the definition of {pattern} must be LaTeX, a builtin name or a function, not {body!r}"
        )
    name = body.strip()
    if name not in BUILTIN_ARGUMENT_COUNTS and _BUILTIN_NAME.fullmatch(name):
        for suggestion in difflib.get_close_matches(name, BUILTIN_ARGUMENT_COUNTS, 1):
            raise ValueError(
                f"{name!r}, the definition of {pattern}, is no builtin; did you mean {suggestion}?"
            )
    return name if name in BUILTIN_ARGUMENT_COUNTS else body
