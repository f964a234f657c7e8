"""Row and column labels: parsing, normalization and matching."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from exactrecall._expressions.literals import DecimalConvention, NotANumberError
from exactrecall._expressions.numbers import get_last_side, parse_numbers
from exactrecall._numeric.exact import format_exact_number
from exactrecall._tables.formatting.formatters import CellFormatter
from exactrecall._tables.parsing.flattener import parse_text_cell
from exactrecall._tables.parsing.markup import format_markup
from exactrecall._tex.tokens import SourceLocation

IN_MEMORY_LOCATION = SourceLocation("the expected values", 0)
DIMENSIONS = re.compile(r"[0-9.]+(?: ?\N{MULTIPLICATION SIGN} ?[0-9.]+)+")
_GREEK = re.compile("[\u0391-\u03c9]")
_BRACKETS = re.compile(r"[\s{}()\\$]|\^(?=\(?\*)")
_SCRIPTS = re.compile(r"[_^*]")


class Label(NamedTuple):
    """A row or column label. `value` is a number, a tuple of parts, or else the text."""

    text: str
    value: Any
    aliases: tuple[str, ...] = ()


def parse_label(markup: str, convention: DecimalConvention) -> Label:
    """Parse `markup` as a numeric label if possible, and otherwise as a text label."""
    try:
        if DIMENSIONS.fullmatch(markup):  # as products, 2 x 6 and 3 x 4 would be one label
            raise NotANumberError
        value = parse_numbers(markup, convention)[0].value
    except NotANumberError:
        return Label(format_markup(markup), format_markup(markup))
    if isinstance(value, Fraction) and value.denominator == 1:
        return Label(format_exact_number(value), value.numerator)
    return Label(format_markup(get_last_side(markup)), value)


def format_label_markup(value: Any) -> str:
    """Return the markup that the Python object `value` prints as a label."""
    text = value if isinstance(value, str) else CellFormatter().format_cell(value)
    return parse_text_cell(text, IN_MEMORY_LOCATION)


def convert_to_label(value: Any) -> Label:
    """Convert a Python object to a label; a tuple gives a label with several parts."""
    if isinstance(value, tuple):
        return combine_labels([convert_to_label(part) for part in value])
    return parse_label(format_label_markup(value), DecimalConvention.POINT)


def is_text_label(label: Label) -> bool:
    """Return whether `label` is neither a number nor a tuple."""
    return isinstance(label.value, str)


def combine_labels(parts: Sequence[Label]) -> Label:
    """Return one label whose value is the tuple of `parts`, or the only part."""
    if len(parts) == 1:
        return parts[0]
    texts = [part.text for part in parts]
    return Label(", ".join(texts), tuple(part.value for part in parts), (" ".join(texts),))


def create_index_labels(count: int) -> list[Label]:
    """Return the labels 1 to `count`."""
    return [Label(str(number), number) for number in range(1, count + 1)]


def _normalize_notation(text: str) -> str:
    r"""Return a key that is equal for `$\Lambda_{w}$` and `Lambda_w`."""

    def get_letter_name(letter: re.Match[str]) -> str:
        word = unicodedata.name(letter[0], "?").split()[-1].replace("LAMDA", "LAMBDA")
        return word.title() if letter[0].isupper() else word.lower()

    text = unicodedata.normalize("NFKC", text).replace("∞", "inf").replace("\N{EN DASH}", "-")
    return _BRACKETS.sub("", _GREEK.sub(get_letter_name, text)).replace("--", "-")


def convert_to_symbol_name(markup: str) -> str:
    r"""Return a name that is equal for `$\lambda_{1}$`, `lambda_1` and `lambda1`, with its case."""
    return _normalize_notation(format_markup(markup)).replace("_", "")


def normalize_label(text: str) -> str:
    r"""Return a key that is equal for `$\lambda_{w}$`, `lambda_w` and `Lambda w`."""
    return _SCRIPTS.sub("", _normalize_notation(text)).casefold()


def _get_match_keys(
    label: Label, normalize: Callable[[str], str] | None
) -> Iterable[tuple[Hashable, Hashable]]:
    """Return (key, original name) pairs. If `normalize` is None, the key is the value."""
    if normalize is None:
        return ((label.value, label.value),)
    if is_text_label(label):
        return [(normalize(name), name) for name in (label.text, *label.aliases)]
    return [*((normalize(name), name) for name in label.aliases), (label.text, label.text)]


def match_labels(labels: Sequence[Label], queries: Sequence[Label]) -> list[int | None]:
    """Return, for each query, the index of the matching item of `labels`, or None.

    Labels match by value, then by normalized text. Duplicates match in order. A query that fits
    two different labels, as `X2` fits `x_2` and `x^2`, matches neither.
    """
    matches: list[int | None] = [None] * len(queries)
    unmatched_indices = set(range(len(labels)))
    for normalize in (None, _normalize_notation, normalize_label):
        pending_queries = [index for index, partner in enumerate(matches) if partner is None]
        if not (pending_queries and unmatched_indices):
            break
        queues: dict[Hashable, deque[int]] = defaultdict(deque)
        names: dict[Hashable, Hashable] = {}
        ambiguous_keys = set()
        for index in sorted(unmatched_indices):
            for key, name in _get_match_keys(labels[index], normalize):
                if queues[key] and queues[key][-1] == index:
                    continue
                queues[key].append(index)
                if names.setdefault(key, name) != name:
                    ambiguous_keys.add(key)
        for index in pending_queries:
            for key, _ in _get_match_keys(queries[index], normalize):
                queue = queues[key]
                while queue and queue[0] not in unmatched_indices:
                    queue.popleft()
                if queue and key not in ambiguous_keys:
                    matches[index] = queue[0]
                    unmatched_indices.remove(queue[0])
                    break
    return matches
