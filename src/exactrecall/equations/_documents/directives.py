"""The `% exactrecall:` comments of a manuscript, and the declarations that they make."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple, TypeVar

from exactrecall._numeric.exact import format_truncated
from exactrecall._tex.tokens import SourceLocation, tokenize

T = TypeVar("T")

_USAGE = {
    "var": "var n, k: natural",
    "define": "define F_{n}: fibonacci",
    "where": r"where k \le n",
    "definition": "definition",
    "skip": "skip",
    "reset": "reset",
}
_COMMENT = re.compile(r"[%!]*\s*(exact[ _-]?recall|[a-z_-]{9,13})\b\s*([:;]?)\s*(\w*)(.*)", re.I)
_PREFIX_SIMILARITY = 0.85
_SYMBOL = re.compile(r"\\[A-Za-z]+|[A-Za-z]")
_WORD = re.compile(r"[a-z_]{4,}")  # the name of a builtin


class DirectiveToken(str):
    """The token that replaces a directive. The rest of its comment follows it as a group."""

    keyword: str
    location: SourceLocation


class Directive(NamedTuple):
    """A directive, with the macros in its argument expanded."""

    keyword: str
    argument: str
    location: SourceLocation


@dataclass(frozen=True)
class Scope:
    """The declarations in effect. Scopes share their mappings, which are never modified."""

    variables: Mapping[str, str] = field(default_factory=dict)
    definitions: Mapping[str, str] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()

    def apply_directive(self, directive: Directive) -> "Scope":
        """Return this scope after `directive`. A name's latest declaration replaces the others."""
        try:
            if directive.keyword == "var":
                variables = split_variables([directive.argument])
                definitions = _omit_keys(self.definitions, variables)
                return Scope({**self.variables, **variables}, definitions, self.conditions)
            if directive.keyword == "define":
                return self.add_definition(*split_definition(directive.argument))
        except ValueError as error:
            raise directive.location.create_error(str(error)) from None
        if directive.keyword == "where":
            return replace(
                self, conditions=tuple(dict.fromkeys([*self.conditions, directive.argument]))
            )
        return Scope() if directive.keyword == "reset" else self

    def add_definition(self, pattern: str, body: str) -> "Scope":
        """Return this scope with the definition of `pattern`."""
        definitions = merge_definitions(self.definitions, {pattern: body})
        return Scope(_omit_keys(self.variables, {pattern: body}), definitions, self.conditions)

    def select_conditions(self, latex: str) -> list[str]:
        """Return the conditions that are linked to `latex` by declared symbols."""
        declared = [*self.variables.items(), *self.definitions.items()] if self.conditions else []
        if not "".join(chain([latex], self.conditions, *declared)).isascii():
            return list(self.conditions)  # a symbol may have two spellings
        groups = [find_symbols(condition) for condition in self.conditions]
        names = {name for key, _ in declared for name in find_symbols(key)}
        symbols, previous_count = set(find_symbols(latex)), -1
        while len(symbols) != previous_count:
            previous_count = len(symbols)
            for key, text in declared:
                is_formula = (
                    not _WORD.fullmatch(text)
                    if key in self.definitions
                    else ".." in text or "^" in text
                )
                if is_formula and not symbols.isdisjoint(find_symbols(key) or symbols):
                    symbols |= find_symbols(text)
            symbols.update(*(group for group in groups if group & symbols & names))
        return [
            condition
            for condition, group in zip(self.conditions, groups, strict=True)
            if group & symbols & names or not group & names
        ]


def merge_definitions(earlier: Mapping[str, T], later: Mapping[str, T]) -> dict[str, T]:
    """Return both mappings. A pattern of `later` replaces each preceding spelling of itself."""
    last_spellings = {_get_shape(pattern): pattern for pattern in later}
    kept = {key: body for key, body in earlier.items() if _get_shape(key) not in last_spellings}
    return kept | {key: later[key] for key in later if last_spellings[_get_shape(key)] == key}


@lru_cache(maxsize=4096)
def find_symbols(latex: str) -> frozenset[str]:
    """Return the letters and commands of `latex`, which include every variable in it."""
    return frozenset(_SYMBOL.findall(latex.replace("\\var", "\\")))


@lru_cache(maxsize=4096)
def _get_shape(pattern: str) -> str:
    """Return `pattern` without its braces and the names of its parameters."""
    head, arguments = re.split(r"(?=[_^(])|$", pattern, maxsplit=1)
    literal = r"\\(?:text|math)\w*\s*\{\w*\}|\\(?:pm|mp)(?![A-Za-z])"
    arguments = re.sub(rf"({literal})|\\?[A-Za-z]+", lambda m: m[1] or "#", arguments)
    return re.sub(r"[\s{}]", "", head + arguments)


def _omit_keys(mapping: Mapping[str, str], omitted: Mapping[str, str]) -> Mapping[str, str]:
    if not any(key in mapping for key in omitted):
        return mapping
    return {key: value for key, value in mapping.items() if key not in omitted}


def rewrite_comment(text: str, location: SourceLocation) -> list[str]:
    """Return the tokens of the directive in a comment; raise ValueError if it is mistyped."""
    if not (match := _COMMENT.match(text)):
        return []
    prefix, separator, keyword, argument = match.groups()
    is_similar = get_close_matches(prefix.lower(), ["exactrecall"], cutoff=_PREFIX_SIMILARITY)
    if not is_similar or not (separator or keyword in _USAGE):
        return []
    if (prefix.lower(), separator) != ("exactrecall", ":"):
        raise location.create_error("a directive must start with `% exactrecall:`")
    if keyword not in _USAGE:
        suggestions = get_close_matches(keyword.lower(), _USAGE, n=1)
        raise location.create_error(
            f"unknown directive {format_truncated(keyword + argument)}; "
            + (f"did you mean {suggestions[0]}?" if suggestions else f"use {', '.join(_USAGE)}")
        )
    tokens = tokenize(argument)
    if bool("".join(tokens).strip()) == (_USAGE[keyword] == keyword):
        raise location.create_error(f"expected the form `% exactrecall: {_USAGE[keyword]}`")
    depths = [0, *accumulate((token == "{") - (token == "}") for token in tokens)]
    if min(depths) or depths[-1]:
        raise location.create_error(f"the braces of the {keyword} directive are unbalanced")
    token = DirectiveToken("\\exactrecall@directive")
    token.keyword, token.location = keyword, location
    return [token, "{", *tokens, "}"]


def split_variables(declarations: Iterable[str]) -> dict[str, str]:
    """Map each name in declarations such as `n, k: natural; x: real` to its domain.

    >>> split_variables(["n, k: natural; x: real"])
    {'n': 'natural', 'k': 'natural', 'x': 'real'}
    """
    variables: dict[str, str] = {}
    for declaration in re.split(r"(?<!\\);", ";".join(declarations)):
        names, domain = _split_at_colon(declaration, "n, k: natural")
        for name in map(str.strip, re.split(r",(?![^{]*\})", names)):
            if variables.setdefault(name, domain) != domain:
                raise ValueError(f"the variable {format_truncated(name)} has two domains")
    return variables


def split_definition(declaration: str) -> tuple[str, str]:
    """Return the pattern and the body of a declaration such as `F_{n}: fibonacci`."""
    return _split_at_colon(declaration, "F_{n}: fibonacci")


def split_definitions(declarations: Iterable[str]) -> dict[str, str]:
    """Map the pattern of each --define option to its body."""
    bodies: dict[str, str] = {}
    for pattern, body in map(split_definition, declarations):
        if bodies.setdefault(pattern, body) != body:
            raise ValueError(f"--define gives {pattern} twice")
    return bodies


def _split_at_colon(declaration: str, example: str) -> tuple[str, str]:
    parts = [part.strip() for part in re.split(r"(?<!\\):=?", declaration, maxsplit=1)]
    if len(parts) != 2 or not all(parts):
        raise ValueError(
            f"a declaration must have the form `{example}`, not `{declaration.strip()[:100]}`"
        )
    return parts[0], parts[1]
