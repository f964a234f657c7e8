"""Pairing of plain vertical bars, which do not show whether they open or close."""

from dataclasses import replace

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.tokens import Token, check_depth, has_token

ABSOLUTE_VALUE = r"\lvert\rvert"
NORM = r"\lVert\rVert"
_NORM_BARS = (r"\|", r"\Vert", "\u2016", r"\lVert", r"\rVert")
_MAX_PAIRINGS = 64
_HINT = r"write \lvert and \rvert, or \mid for divisibility"

_Pair = tuple[int, int]
_Pairing = tuple[tuple[int, ...], tuple[_Pair, ...]]  # open bars, and closed pairs


def pair_bars(tokens: list[Token]) -> list[Token]:
    r"""Replace pairs of bars by groups, and a single bar by `\mid`."""
    if not has_token(tokens, ("|", *_NORM_BARS)):
        return tokens
    result: list[Token] = []
    start = 0
    for index, token in enumerate(tokens):
        if token.text in commands.SEPARATORS:
            result += [*_pair_operand(tokens[start:index]), token]
            start = index + 1
    return result + _pair_operand(tokens[start:])


def _pair_operand(tokens: list[Token]) -> list[Token]:
    tokens = _merge_double_bars(tokens)
    bars = [index for index, token in enumerate(tokens) if token.text in _NORM_BARS]
    if len(bars) > 1:
        tokens = _group_pairs(tokens, bars, NORM)
    return _pair_single_bars(tokens)


def _merge_double_bars(tokens: list[Token]) -> list[Token]:
    r"""Replace each `||` by `\|`, if that leaves no single bar and pairs of double ones."""
    result: list[Token] = []
    for token in tokens:
        if result and result[-1].text == token.text == "|" and not result[-1].has_scripts:
            first = result.pop()
            result.append(replace(token, text=r"\|", column=first.column, spacing=first.spacing))
        else:
            result.append(token)
    return tokens if has_token(result, ("|",)) or (len(tokens) - len(result)) % 2 else result


def _pair_single_bars(tokens: list[Token]) -> list[Token]:
    bars = [
        index for index, token in enumerate(tokens) if token.text == "|" and not token.subscript
    ]
    if len(bars) == 1:
        tokens[bars[0]].text = r"\mid"
    return _group_pairs(tokens, bars, ABSOLUTE_VALUE) if len(bars) > 1 else tokens


def _group_pairs(tokens: list[Token], bars: list[int], text: str) -> list[Token]:
    """Replace the pairs of the bars at the indices `bars` by groups with `text`."""
    pairings = _list_pairings(tokens, bars)
    if len(pairings) > 1:
        pairings = [
            pairs
            for pairs in pairings
            if not any(_is_unusual(tokens, pair, pairs) for pair in pairs)
        ]
    if len(pairings) != 1:
        raise tokens[bars[0]].create_error("has no unique matching bar", _HINT)
    openers, closers = map(set, zip(*pairings[0], strict=True))
    stack: list[list[Token]] = [[]]
    for index, token in enumerate(tokens):
        if index in openers:
            stack.append([token])
            check_depth(len(stack), token.column)
        elif index in closers:
            opener, *children = stack.pop()
            children = _pair_single_bars(children) if text == NORM else children
            group = replace(token, text=text, children=children)
            group.column, group.spacing = opener.column, opener.spacing
            stack[-1].append(group)
        else:
            stack[-1].append(token)
    return stack[0]


def _list_pairings(tokens: list[Token], bars: list[int]) -> list[tuple[_Pair, ...]]:
    """List the pairings of `bars` in which each pair encloses a complete expression."""
    pairings: list[_Pairing] = [((), ())]
    for remaining_count, index in zip(range(len(bars) - 1, -1, -1), bars, strict=True):
        following = tokens[index + 1].text if index + 1 < len(tokens) else "+"
        can_open = not tokens[index].has_scripts and (
            following == "-" or following == r"\pm" or following not in commands.OPERATORS
        )
        previous = tokens[index - 1].text
        can_close = previous not in commands.OPERATORS and previous not in commands.FUNCTIONS
        extended: list[_Pairing] = []
        for opened, pairs in pairings:
            if can_open and len(opened) < remaining_count:
                extended.append(((*opened, index), pairs))
            if can_close and opened and opened[-1] != index - 1:
                extended.append((opened[:-1], (*pairs, (opened[-1], index))))
        pairings = extended
        if len(pairings) > _MAX_PAIRINGS:
            return []
    return [pairs for opened, pairs in pairings if not opened]


def _is_unusual(tokens: list[Token], pair: _Pair, pairs: tuple[_Pair, ...]) -> bool:
    """Return whether `pair` encloses only a number or a pair, or is a factor as in `x|-y|`."""
    start, end = pair
    is_literal = all(token.is_number for token in tokens[start + 1 : end])
    is_factor = start > 0 and tokens[start - 1].text not in commands.OPERATORS
    is_factor &= not any(opener == start - 1 for opener, _ in pairs)
    return (
        is_literal or (start + 1, end - 1) in pairs or (is_factor and tokens[start + 1].text == "-")
    )
