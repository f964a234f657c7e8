"""Variables, constants and the uses of definition patterns."""

from dataclasses import replace

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.arithmetic import Parser, is_predicate
from exactrecall._expressions.parsing.declarations import get_variable_name
from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.grouping import read_tokens
from exactrecall._expressions.parsing.matching import get_arguments, has_transpose, match_pattern
from exactrecall._expressions.parsing.nodes import create_call, create_integer
from exactrecall._expressions.parsing.patterns import Bindings, Pattern
from exactrecall._expressions.parsing.predicates import parse_condition
from exactrecall._expressions.parsing.tokens import (
    Token,
    format_name,
    format_tokens,
    get_only_token,
    has_token,
    iter_tokens,
)
from exactrecall._expressions.syntax import (
    Call,
    DefinedCall,
    Derivative,
    Node,
    Relation,
    Variable,
    find_free_variables,
)

_COMMON_BUILTINS = {
    "e": "euler_number",
    "i": "imaginary_unit",
    r"\varphi": "golden_ratio",
    r"\phi": "golden_ratio",
    r"\gamma": "euler_gamma",
}
_MATRIX_BUILTINS = {r"\operatorname{adj}(x)": "adjugate", r"\operatorname{rank}(x)": "matrix_rank"}
_INDICATORS = ("I", r"\mathbb{I}", r"\mathbb{1}", r"\mathbf{1}")
_REWRITES = {
    r"\ldots": r"write the terms with \sum or \prod",
    r"\approx": "write an equation, or an inequality that bounds the error",
    r"\lim": r"write a series as \sum with the limit \infty",
}


def parse_declared_symbol(parser: Parser) -> Node | None:
    """Parse a variable or a use of a pattern. Return None if the next token is neither."""
    token, scope = parser.peek(), parser.scope
    name = get_variable_name(token)
    match = match_pattern(parser)
    if match and (match[0].prefix or match[0].builtin == "iverson"):
        return _parse_pattern_use(parser, *match)
    if indicator := _parse_indicator(parser, is_declared=bool(match) or scope.has_variable(name)):
        return indicator
    if not scope.has_variable(name):
        return _parse_pattern_use(parser, *match) if match else None
    if match and (match[0].head.superscript or (match[0].arguments and len(match[1]) > 1)):
        return _parse_pattern_use(parser, *match)
    if match and not match[1] and name not in scope.bound and _is_index_domain(parser, match[0]):
        return _parse_pattern_use(parser, *match)
    is_function = bool(match) or (token.text in commands.FUNCTIONS and get_arguments(parser))
    if is_function and (name not in scope.bound or (match and match[0].arguments)):
        raise token.create_error("is both a variable and a function or constant", "rename one")
    subscript = iter_tokens(token.subscript.children if token.subscript else [])
    if name not in scope.bound and has_token(list(subscript), scope.bound):
        raise token.create_error("is one variable, but its subscript is bound", "define a pattern")
    parser.advance()
    check_no_application(parser, token)
    return parser.apply_superscript(Variable(name), token)


def _is_index_domain(parser: Parser, pattern: Pattern) -> bool:
    r"""Return whether `pattern` is also a finite array variable, for the range of `\sum_{x}`."""
    name = get_variable_name(pattern.head)
    domain = parser.scope.declarations.variables.get(name)
    return name == get_variable_name(parser.peek()) and bool(
        domain and domain.shape and domain.values
    )


def _parse_indicator(parser: Parser, *, is_declared: bool) -> Node | None:
    """Parse `I[x > 0]`. Return None if the next tokens are not an indicator."""
    token, group = parser.peek(), parser.peek(1)
    is_condition = group.text in ("[]", r"\{\}") and is_predicate(group.children)
    if token.text not in _INDICATORS or token.has_scripts or not is_condition:
        return None
    if is_declared:
        hint = rf"define the pattern '{token.text}[p]: iverson', or write \cdot"
        raise token.create_error("may be an indicator or a factor", hint)
    parser.index += 2
    node = create_call("iverson", parse_condition(parser, group.children))
    return parser.apply_scripts(node, group)


def check_no_application(parser: Parser, token: Token) -> None:
    """Refuse `f(x)` or `F_n(2x)` if `token` has no arguments: a factor needs no parentheses."""
    group = parser.peek()
    if group.text != "()" or group.has_scripts or token.superscript or parser.peek(1).text == "!":
        return
    only = get_only_token(group.children)
    is_term = not has_token(group.children[1:], commands.SIGNS) and not is_predicate(group.children)
    if (only.text and not only.children) or (token.subscript and is_term):
        hint = rf"define the pattern '{format_tokens([token])}(x)', or write \cdot"
        raise token.create_error("is not a function, but has an argument", hint)


def create_undeclared_error(parser: Parser) -> UnsupportedNotationError:
    """Return the error for the next token, with the declaration that would give it a meaning."""
    token = parser.peek()
    if token.text in commands.OPERATORS or token.text in ("", "!", "|"):
        return parser.create_unexpected_error()
    if not token.is_name:
        return token.create_error("is not supported notation", _REWRITES.get(token.text, ""))
    name = get_variable_name(token)
    token = replace(token, superscript=None)
    if patterns := parser.scope.declarations.patterns.get(token.text):
        texts = " or ".join(pattern.text for pattern in patterns)
        return token.create_error(f"does not match {texts}", "define a pattern of this form")
    pattern = (
        token.text + ("_{n}" if token.subscript else "") + ("(x)" if get_arguments(parser) else "")
    )
    hint = f"declare the variable, as in '{name}: real'"
    if pattern in _COMMON_BUILTINS:
        hint = f"define '{name}: {_COMMON_BUILTINS[pattern]}', or {hint}"
    elif pattern in _MATRIX_BUILTINS:
        hint = f"define a pattern such as '{pattern}: {_MATRIX_BUILTINS[pattern]}'"
    elif pattern == "I" and parser.scope.declarations.array_names:
        hint = f"define 'I_{{m}}: identity_matrix' and 'I: I_{{n}}', or {hint}"
    elif pattern != token.text:
        hint = f"define the pattern '{pattern}', or {hint}"
    elif token.text.startswith(r"\operatorname"):
        hint = f"rewrite a condition in words as a formula, or {hint}"
    return token.create_error("is not declared", hint)


def create_pattern_call(pattern: Pattern, arguments: dict[str, Node]) -> Node:
    """Return the use of `pattern` with `arguments` by parameter name."""
    names = list(pattern.parameters)
    if pattern.builtin == "krawtchouk":  # K_k(x; n) and K_k^n(x) are both in use.
        names.sort(key=lambda name: name == "x")
    values = tuple(arguments[name] for name in names)
    if pattern.builtin == "kronecker_delta":
        return create_call("iverson", Relation("=", *values))
    return Call(pattern.builtin, values) if pattern.builtin else DefinedCall(pattern.text, values)


def _parse_pattern_use(parser: Parser, pattern: Pattern, bindings: Bindings) -> Node:
    parser.index += len(pattern.prefix)
    token = parser.advance()
    arguments = {
        name: parse_condition(parser, tokens)
        if pattern.builtin == "iverson"
        else parser.parse_tokens(tokens)
        for name, tokens in bindings.items()
    }
    node = create_pattern_call(pattern, arguments)
    if pattern.has_base_parameter:
        return node
    superscript = None if pattern.head.superscript else token.superscript
    rest = replace(token, superscript=superscript, subscript=None)
    rest.prime_count -= pattern.head.prime_count
    is_inverse = superscript is not None and format_tokens(superscript.children) == "-1"
    if (is_inverse or has_transpose(parser, rest)) and sum(map(len, pattern.index_groups)) == 2:
        reason = "may apply its superscript to a matrix or to one entry"
        raise token.create_error(reason, "define a pattern of this form, or add parentheses")
    if not pattern.arguments:
        if token.is_name and rest.prime_count:
            node = _differentiate_abbreviation(parser, pattern, node, rest)
            rest.prime_count = 0
        if token.is_name:
            check_no_application(parser, token)
        elif token.subscript and parser.peek().text == "!":
            raise token.create_error("may have a q-factorial", "define it as a function")
        if (
            token.subscript
            and superscript
            and [item.text for item in superscript.children] == ["()"]
        ):
            raise token.create_error(
                "has a superscript in parentheses", "define a pattern of this form"
            )
        return parser.apply_scripts(node, rest)
    group = parser.advance()
    if order := parse_derivative_order(parser, rest):
        if len(group.children) != len(bindings.get(pattern.parameters[-1], ()) if bindings else ()):
            raise token.create_error(
                "has no single argument to differentiate by", r"write \frac{d}{dx}"
            )
        name = pattern.parameters[-1]
        variable = create_fresh_variable(node)
        body = create_pattern_call(pattern, arguments | {name: variable})
        node = Derivative(variable.name, order, body, arguments[name])
    if rest.superscript:
        is_power = all(item.is_number for item in rest.superscript.children) or (
            is_inverse and _has_algebraic_inverse(parser, pattern, arguments)
        )
        is_conjugate = get_only_token(rest.superscript.children).text == "*"
        if not (is_power or is_conjugate or has_transpose(parser, rest)):
            raise token.create_error(
                "may be a power, an iterate or an inverse",
                "put the exponent after the argument, or define a pattern of this form",
            )
        node = parser.apply_superscript(node, rest)
    return parser.apply_scripts(node, group)


def _has_algebraic_inverse(parser: Parser, pattern: Pattern, arguments: dict[str, Node]) -> bool:
    """Return whether `pattern` has no inverse function: it is a matrix, or of several integers."""
    names = [format_name(item) for item in (pattern.arguments or pattern.head).children]
    values = [arguments[name] for name in names if name in arguments]
    body = read_tokens(pattern.body) if isinstance(pattern.body, str) else []
    is_matrix = get_only_token(body).text in (r"\begin{pmatrix}", r"\begin{bmatrix}")
    return is_matrix or (len(values) > 1 and all(map(parser.scope.is_integer, values)))


def _differentiate_abbreviation(parser: Parser, pattern: Pattern, node: Node, token: Token) -> Node:
    """Return the derivative `u'` of a symbol whose body, such as `u(z)`, names the variable."""
    body = read_tokens(pattern.body) if isinstance(pattern.body, str) else []
    is_call = [item.text for item in body] == [token.text, "()"]
    name = get_variable_name(get_only_token(body[1].children)) if is_call else ""
    if name in pattern.parameters or not parser.scope.has_variable(name):
        hint = f"define the pattern '{token.text}(x)' and '{token.text}: {token.text}(x)'"
        raise token.create_error("has a prime, but no variable of differentiation", hint)
    return Derivative(name, create_integer(token.prime_count), node, Variable(name))


def parse_derivative_order(parser: Parser, token: Token) -> Node | None:
    """Return the order in `f''` or `f^{(n)}`, and remove a superscript order from `token`."""
    if token.prime_count:
        return create_integer(token.prime_count)
    script = token.superscript.children if token.superscript else []
    if len(script) != 1 or script[0].text != "()" or script[0].has_scripts:
        return None
    if token.text.isupper() and parser.peek(-2).subscript:
        reason = "may be a derivative or have a second parameter"
        raise parser.peek(-2).create_error(
            reason, r"write \frac{d^n}{dx^n}, or define this pattern"
        )
    token.superscript = None
    return parser.parse_tokens(script[0].children)


def create_fresh_variable(node: Node) -> Variable:
    """Return a variable that is not free in `node`, with a name that authors do not declare."""
    names = find_free_variables(node)
    candidates = (rf"\check{{\xi}}_{{{index}}}" for index in range(len(names) + 1))
    return Variable(next(name for name in candidates if name not in names))
