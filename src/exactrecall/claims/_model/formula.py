"""A LaTeX formula with the declarations under which it is evaluated."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from exactrecall._numeric.exact import format_truncated
from exactrecall.equations._documents.directives import merge_definitions

Variables = Mapping[str, str]
Definitions = Mapping[str, str | Callable[..., Any]]

PYTHON_BODY = "a Python function"
TRUSTED_FUNCTION_PREFIX = "the Python function that defines "


@dataclass(frozen=True)
class Formula:
    """The arguments of `check_equation`. `latex` is empty if these are only declarations."""

    latex: str = ""
    variables: Variables = field(default_factory=dict)
    where: str = ""
    definitions: Definitions = field(default_factory=dict)

    def extend(self, other: "Formula") -> "Formula":
        """Return this formula with the parts of `other`. Conditions add up; the rest replace."""
        variables = {k: v for k, v in self.variables.items() if k not in other.definitions}
        definitions = merge_definitions(self.definitions, other.definitions)
        redeclared = other.variables.keys() - other.definitions.keys()
        return Formula(
            other.latex or self.latex,
            {**variables, **other.variables},
            ", ".join(filter(None, [self.where, other.where])),
            {key: body for key, body in definitions.items() if key not in redeclared},
        )


def create_formula(
    owner: str,
    latex: str,
    variables: Variables | None,
    where: str | None,
    definitions: Definitions | None,
) -> Formula:
    """Return a Formula, or raise TypeError with a message that starts with `owner`."""
    for name, text in (("formula", latex), ("where", where or "")):
        if not isinstance(text, str):
            raise TypeError(f"{owner}: {name} must be LaTeX text, not {format_truncated(text)}")
    for name, mapping, example in (
        ("variables", variables, '{"n": "natural"}'),
        ("definitions", definitions, '{"F_{n}": "fibonacci"}'),
    ):
        if mapping is not None and not _is_declaration_mapping(mapping, name == "definitions"):
            raise TypeError(
                f"{owner}: {name} must be a dict such as {example}, not {format_truncated(mapping)}"
            )
    domains = {  # one name for each key, so that a claim can redeclare one of "n, k"
        name.strip(): domain
        for names, domain in (variables or {}).items()
        for name in re.split(r",(?![^{]*\})", names)
    }
    return Formula(latex, domains, where or "", dict(definitions or {}))


def _is_declaration_mapping(mapping: object, allow_functions: bool) -> bool:
    return isinstance(mapping, Mapping) and all(
        isinstance(key, str) and (isinstance(value, str) or (allow_functions and callable(value)))
        for key, value in mapping.items()
    )


def describe_definitions(definitions: Definitions) -> dict[str, str]:
    """Return `definitions` with a fixed text in place of each Python function."""
    return {
        pattern: body if isinstance(body, str) else PYTHON_BODY
        for pattern, body in definitions.items()
    }
