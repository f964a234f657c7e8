"""Formatting of a syntax tree as LaTeX that parses to the same tree."""

from dataclasses import replace
from decimal import Context, Decimal, Inexact
from fractions import Fraction

from exactrecall._expressions import syntax
from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.patterns import parse_pattern_syntax
from exactrecall._expressions.parsing.tokens import Token, format_name, format_tokens
from exactrecall._expressions.syntax import Call, Node
from exactrecall._tex.tokens import create_command_set

_TEMPLATES = {
    name: text.replace("{", "{{").replace("}", "}}") for text, name in commands.CONSTANTS.items()
} | {
    "divide": r"\frac{{{}}}{{{}}}",
    "binomial": r"\binom{{{}}}{{{}}}",
    "sqrt": r"\sqrt{{{}}}",
    "root": r"\sqrt[{{{}}}]{{{}}}",
    "floor": r"\lfloor {} \rfloor",
    "ceiling": r"\lceil {} \rceil",
    "abs": r"\lvert {} \rvert",
    "norm": r"\| {} \|",
    "max_norm": r"\| {} \|_{{\infty}}",
    "p_norm": r"\| {1} \|_{{{0}}}",
    "dot_product": r"({}) \cdot ({})",
    "cross_product": r"(({}) \times ({}))",
    "inner_product": r"\langle {}, {} \rangle",
    "frobenius_norm": r"\| {} \|_{{F}}",
    "conjugate": r"\overline{{{}}}",
    "log_base": r"\log_{{{}}}({})",
    "iverson": "[{}]",
    "stirling_first_unsigned": r"{{{} \brack {}}}",
    "stirling_second": r"{{{} \brace {}}}",
    "divides": r"{} \mid {}",
    "is_prime": r"{} \text{{ prime}}",
    "not": r"\lnot ({})",
}
_POSTFIXES = {
    "factorial": "{}!",
    "double_factorial": "{}!!",
    "transpose": r"{}^{{\top}}",
    "conjugate_transpose": "{}^{{H}}",
    "scalar_conjugate": "{}^{{*}}",
    "power": "{}^{{{}}}",
    "falling_factorial": r"{}^{{\underline{{{}}}}}",
    "rising_factorial": r"{}^{{\overline{{{}}}}}",
}
_STANDARD_COMMANDS = create_command_set("""
    sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan exp log gcd min max det arg
    Gamma zeta
""")
_FUNCTION_COMMANDS = {
    name: rf"\operatorname{{{text[1:]}}}" for text, name in commands.FUNCTIONS.items()
} | {commands.FUNCTIONS[text]: text for text in _STANDARD_COMMANDS}
_SETS = {name: text for text, name in commands.NUMBER_SETS.items()} | {
    "positive integer": r"\mathbb{Z}_{>0}",
    "positive": r"\mathbb{R}_{>0}",
}
_RELATIONS = {operator: text for text, operator in commands.COMPARISONS.items()}
_SUMS = ("add", "negate", "modulo")
_DELIMITED = ("pi", "euler_number", "imaginary_unit", "binomial", "floor", "ceiling", "abs")


def format_latex(node: Node) -> str:
    r"""Return LaTeX for `node`. A builtin that has no notation prints as `\operatorname{name}`.

    >>> format_latex(Call("sqrt", (Call("negate", (syntax.Variable("x"),)),)))
    '\\sqrt{-x}'
    """
    match node:
        case syntax.Number(value):
            return _format_number(value)
        case syntax.Variable(name):
            return name
        case Call(function, arguments):
            return _format_call(function, arguments)
        case syntax.DefinedCall(pattern, arguments):
            return _format_pattern(pattern, arguments)
        case syntax.Decoding(body=body):
            return format_latex(body)
        case syntax.Reduction(operator, index, body=syntax.Decoding() as body):
            command = r"\sum" if operator == "sum" else r"\prod"
            return f"{command}_{{{index}}} {_format_factor(body.body)}"
        case syntax.ArrayMembership(element, syntax.ArraySet(entries, shape)):
            listed = rf"\{{{', '.join(map(str, entries))}\}}"
            base = _SETS[entries] if isinstance(entries, str) else listed
            sizes = r" \times ".join(map(format_latex, shape))
            return rf"{format_latex(element)} \in {base}^{{{sizes}}}"
        case syntax.Reduction(operator, index, lower, upper, body, condition):
            subscript = f"{index}={format_latex(lower)}"
            if condition:
                subscript = rf"\substack{{{subscript} \\ {format_latex(condition)}}}"
            command = r"\sum" if operator == "sum" else r"\prod"
            return f"{command}_{{{subscript}}}^{{{format_latex(upper)}}} {_format_factor(body)}"
        case syntax.Integral(name, lower, upper, body):
            limits = f"_{{{format_latex(lower)}}}^{{{format_latex(upper)}}}"
            return rf"\int{limits} {_format_factor(body)} \,\mathrm{{d}}{name}"
        case syntax.Derivative(name, order, body, point):
            power = "" if order == syntax.Number(Fraction(1)) else f"^{{{format_latex(order)}}}"
            text = (
                rf"\frac{{\mathrm{{d}}{power}}}{{\mathrm{{d}}{name}{power}}} ({format_latex(body)})"
            )
            return (
                text
                if point == syntax.Variable(name)
                else rf"{text} \big|_{{{name}={format_latex(point)}}}"
            )
        case syntax.Cases(conditions, values, default):
            rows = [
                f"{format_latex(value)} & {format_latex(condition)}"
                for condition, value in zip(conditions, values, strict=True)
            ]
            return _format_rows(
                "cases",
                rows + ([rf"{format_latex(default)} & \text{{otherwise}}"] if default else []),
            )
        case syntax.Matrix(count, entries):
            cells = list(map(format_latex, entries))
            return _format_rows(
                "pmatrix",
                [" & ".join(cells[start : start + count]) for start in range(0, len(cells), count)],
            )
        case syntax.Relation(comparison, left, right):
            return f"{format_latex(left)} {_RELATIONS[comparison]} {format_latex(right)}"
        case syntax.Congruence(left, right, modulus):
            return r"{} \equiv {} \pmod{{{}}}".format(*map(format_latex, (left, right, modulus)))
        case syntax.Membership(element, number_set):
            return rf"{format_latex(element)} \in {_SETS[number_set]}"
    raise TypeError(f"node must be an expression or a predicate, not {node!r}")


def _format_number(value: Fraction) -> str:
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    context = Context(prec=value.numerator.bit_length() + value.denominator.bit_length())
    quotient = context.divide(numerator, denominator)
    return rf"\frac{{{numerator}}}{{{denominator}}}" if context.flags[Inexact] else f"{quotient:f}"


def _format_rows(environment: str, rows: list[str]) -> str:
    return rf"\begin{{{environment}}} " + r" \\ ".join(rows) + rf" \end{{{environment}}}"


def _format_operand(node: Node, functions: tuple[str, ...]) -> str:
    """Format `node`, in parentheses if it is a call of one of `functions` or has an open body."""
    while isinstance(node, syntax.Decoding):
        node = node.body
    is_open = isinstance(node, syntax.Reduction | syntax.Derivative)
    is_enclosed = is_open or (isinstance(node, Call) and node.function in functions)
    return f"({format_latex(node)})" if is_enclosed else format_latex(node)


def _format_factor(node: Node) -> str:
    return _format_operand(node, (*_SUMS, "multiply"))


def _format_call(function: str, arguments: tuple[Node, ...]) -> str:
    if function == "add":
        texts = [
            f"- {_format_operand(term.arguments[0], _SUMS)}"
            if isinstance(term, Call) and term.function == "negate"
            else f"+ {_format_operand(term, _SUMS)}"
            for term in arguments
        ]
        return " ".join(texts).removeprefix("+ ")
    if function == "component":
        array, *indices = map(format_latex, arguments)
        symbol = array if isinstance(arguments[0], syntax.Variable) else f"({array})"
        return f"{{{symbol}}}_{{{', '.join(indices)}}}"
    if function == "negate":
        return "-" + _format_operand(arguments[0], _SUMS)
    if function in ("multiply", "modulo"):
        return (r" \cdot " if function == "multiply" else r" \bmod ").join(
            map(_format_factor, arguments)
        )
    if function in ("and", "or"):
        return rf" \l{function} ".join(_format_operand(item, ("and", "or")) for item in arguments)
    texts = list(map(format_latex, arguments[function in _POSTFIXES :]))
    if function in _POSTFIXES:
        base, exponent = arguments[0], arguments[-1]
        if function == "power" and isinstance(exponent, Call) and exponent.function == "conjugate":
            texts = [rf"\operatorname{{conj}}({format_latex(exponent.arguments[0])})"]
        is_atom = isinstance(base, syntax.Variable | syntax.Number | syntax.Matrix) or (
            isinstance(base, Call) and base.function in _DELIMITED
        )
        return _POSTFIXES[function].format(
            format_latex(base) if is_atom else f"({format_latex(base)})", *texts
        )
    if function in _TEMPLATES:
        return _TEMPLATES[function].format(*texts)
    command = _FUNCTION_COMMANDS.get(
        function, rf"\operatorname{{{function.title().replace('_', '')}}}"
    )
    return f"{command}({', '.join(texts)})" if texts else command


def _format_pattern(text: str, arguments: tuple[Node, ...]) -> str:
    """Substitute `arguments` for the parameters of the pattern `text`."""
    pattern = parse_pattern_syntax(text)
    values = dict(zip(pattern.parameters, map(format_latex, arguments), strict=False))

    if pattern.is_operator:
        return f"(({format_latex(arguments[0])}) {pattern.key} ({format_latex(arguments[1])}))"

    def substitute_parameters(group: Token) -> Token:
        children = [
            Token(values[format_name(item)], item.column)
            if format_name(item) in values
            else substitute_parameters(item)
            for item in group.children
        ]
        if len(children) > 1 and all(item.is_name for item in group.children):
            children = [Token(",".join(item.text for item in children), group.column)]
        subscript, superscript = (
            item and substitute_parameters(item) for item in (group.subscript, group.superscript)
        )
        return replace(group, children=children, subscript=subscript, superscript=superscript)

    return format_tokens(
        [substitute_parameters(item) for item in (pattern.head, pattern.arguments) if item]
    )
