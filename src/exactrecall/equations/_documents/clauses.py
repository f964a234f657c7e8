r"""Classification of what follows an equation in a display: `\text{for } n \ge 1`, or a remark."""

import re

from exactrecall._expressions.parsing.declarations import create_declarations
from exactrecall._expressions.parsing.statements import ClauseRole, classify_clause
from exactrecall.equations._documents.directives import Scope

TEXT = re.compile(r"\\(?:text(?:rm|normal|it|up)?|[mh]box) ?\{(.*)\}", re.DOTALL)

_CONDITION_WORDS = re.compile(
    r"\b(for|if|when|whenever|where|with|provided( that)?|assuming|valid)\b"
    r"( (all|any|every|each)\b)?"
)
_REMARK = re.compile(r"\W*(by|since|because|using|via|see|cf)\b|.*\\(eq|c|C|auto)?ref\b")
_RESTRICTION = re.compile(
    r"\$|\\|(?<!')\b[A-Za-z]\b|\b(even|odd|prime|otherwise|else|or|and|mod|integers?|positive)\b"
)
_GREEK = (
    "alpha|beta|gamma|delta|epsilon|eta|theta|kappa|lambda|mu|nu|xi|rho|sigma|tau|phi|chi|psi|omega"
)
_VARIABLE = rf"(?:[A-Za-z]|\\(?:var)?(?:{_GREEK})\b|\\ell\b)"
_PLAIN_COMMAND = re.compile(
    rf"{_VARIABLE}|\\(?:pi|infty|Re|Im|arg|gcd|left|right|[lr]?vert|[lc]?dots[bc]?|not|in|notin|"
    r"[lg]eq?(?:slant)?|neq?|[lg]t|equiv|[pb]?mod|n?mid|setminus|[,;:! {}])(?![A-Za-z])"
    r"|\\[,;:! {}]|\\(?:mathbb|mathbf|operatorname|mathrm|text) ?(?:\{\w+\}|\w)"
    r"(?:[_^](?:\{[^{}]*\}|.))?"
    r"|\\[td]?frac ?\{(?:\d+|\\pi)\}\{\d+\}"
)
_PLAIN_TEXT = re.compile(r"[-+\d\s.,()\[\]{}|<>=/≤≥≠∈]*")
_LARGE_OPERATOR = re.compile(r"\\(sum|prod|int|[td]?binom|choose|det|begin)(?![A-Za-z])")
_DOTS = r"\\[lc]?dots[bc]?|\.\.\.|…"
_LISTED_RANGE = re.compile(
    rf"(?P<name>{_VARIABLE}) ?= ?(?P<first>-?\d+)(?P<next>(?: ?, ?-?\d+)*) ?, ?(?:{_DOTS})"
    r"(?: ?, ?(?P<last>[^,=<>]+)(?=,|$))?"
)
_VARIABLE_LIST = re.compile(rf"{_VARIABLE}(?: ?, ?{_VARIABLE})*")


def is_remark(text: str, is_set_apart: bool) -> bool:
    """Return whether the words `text` justify a step and do not restrict its variables.

    Words that are set apart, as in parentheses, need not start with "by" or "since".
    """
    may_restrict = _RESTRICTION.search(text) or _CONDITION_WORDS.search(text)
    return bool(_REMARK.match(text)) or (is_set_apart and not may_restrict)


def introduces_condition(text: str) -> bool:
    """Return whether the words `text` start a condition, as "for all" does."""
    return bool(_CONDITION_WORDS.match(text.lstrip(" ,(~\\")))


def classify_relation(latex: str, scope: Scope, follows_inequality: bool) -> ClauseRole | None:
    """Return the parser's role for the first relation of `latex`; None if it cannot be parsed."""
    try:
        declarations = create_declarations(scope.variables, scope.definitions)
        return classify_clause(latex, declarations, follows_inequality)
    except ValueError:
        return None


def classify_unparsed_relation(
    latex: str, previous: str, are_inequalities: tuple[bool, bool]
) -> ClauseRole:
    """Return the role of the relation `latex`, which follows the equation `previous` in a row.

    This rule is for a relation that cannot be parsed, as on the parameters of a definition.
    `are_inequalities` tells for each of the two whether it has no equality or congruence.
    """
    if _is_plain(latex):
        if not _is_plain(previous) or re.search(r"\\(not)?in\b", latex):
            return "condition"
        return "condition" if are_inequalities == (True, False) else "ambiguous"
    if re.match(rf"{_VARIABLE} ?=", latex) and not re.match(rf"{_VARIABLE} ?=", previous):
        return "condition"
    if are_inequalities == (True, False) and not _LARGE_OPERATOR.search(latex):
        return "ambiguous"
    return "equation"


def format_condition(latex: str) -> str:
    """Rewrite a printed condition in the syntax of `where`; return "" if it restricts nothing."""
    latex = re.sub(r"\\q?quad\b|\\[,;:! ]|~", " ", latex)
    latex = re.sub(r"\\(?:text[a-z]*|[mh]box) ?\{((?:[^{}]|\{[^{}]*\})*)\}", _unwrap_text, latex)
    latex = re.sub(rf"(^|,) *(\\text\{{ \w+\}}) *({_VARIABLE}) *(?=,|\.?$)", r"\1 \3 \2", latex)
    latex = " ".join(latex.replace("\\forall", ",").split())
    latex = re.sub(r"(?: ?[,;] ?)+", ", ", re.sub(r"(?<![.])\.$", "", latex)).strip(", ")
    match = re.fullmatch(r"(?:\\left)?\((.*?)(?:\\right)?\)", latex)
    if match and re.match(r"[^()]*(\(|$)", match[1]):
        latex = match[1].strip(", ")
    return "" if _VARIABLE_LIST.fullmatch(latex) else _LISTED_RANGE.sub(_format_range, latex)


def _is_plain(latex: str) -> bool:
    """Return whether `latex` has no function, power or subscript."""
    return not re.search(r"(?<![A-Za-z\\])[A-Za-z]\(", latex) and bool(
        _PLAIN_TEXT.fullmatch(_PLAIN_COMMAND.sub("", latex))
    )


def _unwrap_text(match: re.Match[str]) -> str:
    r"""Rewrite the argument of `\text`: formulas stay, and connecting words become commas."""
    parts = match[1].split("$")
    for index in range(0, len(parts), 2):
        words = re.sub(r"\band\b", ",", _CONDITION_WORDS.sub(",", parts[index]))
        words = re.sub(r"\bis( an?)?\b", "", words)
        parts[index] = re.sub(r"[A-Za-z]{2,}(?: [A-Za-z]+)*", r"\\text{ \g<0>}", words)
    return " ".join(parts)


def _format_range(match: re.Match[str]) -> str:
    r"""Rewrite `k = 1, 2, \dots, n` as inequalities, if its step is 1."""
    name, first = match["name"], int(match["first"][:20])
    listed = re.findall(r"-?\d+", match["next"])
    if listed != [str(first + offset + 1) for offset in range(len(listed))]:
        return match[0]
    upper_bound = rf", {name} \le {match['last']}" if match["last"] else ""
    return rf"{name} \in \mathbb{{Z}}, {name} \ge {match['first']}{upper_bound}"
