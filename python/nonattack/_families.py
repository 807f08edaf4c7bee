"""The questions about a board that grows with N."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from ._keywords import (
    Common,
    ForSequence,
    IntegerOrText,
    Watched,
    check_names,
    read_progress,
    read_settings,
    read_size,
)
from ._records import Series
from ._results import Formula
from ._rules import check_short_lists, read_rules
from ._stream import iterate
from ._values import flag, text, word, wrong_type

if TYPE_CHECKING:
    from typing_extensions import Unpack


def sequence(
    pieces: str,
    shape: str,
    n: Collection[SupportsIndex] | str,
    *,
    k: IntegerOrText | None = None,
    triangle: bool = False,
    max: bool = False,
    min: bool = False,
    **keywords: Unpack[ForSequence],
) -> Iterator[int]:
    """A lazy iterator over the count for each N in `n`, a range or list of consecutive integers.

    `n` may also be a text: "1..20", or "1.." to go on until a budget ends. The sides of `shape`
    ("N", "4xN", "NxN+1") are linear in N, and "NxM" gives a table by antidiagonals. `k` is "max",
    "min" or a polynomial in N (4, "2N", "N^2"), as an army's numbers may be. With `triangle`, it
    gives each polynomial's coefficients in turn; with `max` or `min`, the size in place of the
    count. Keywords, which `help(nonattack)` describes: the rules but regions, wrap, classes, mod,
    method, verify, checkpoint, threads, memory, max_time, progress.

    >>> list(sequence("queens", "N", range(4, 9), k="N"))
    [2, 10, 4, 40, 92]
    """
    check_names("sequence", keywords, ForSequence)
    series = _series(pieces, shape, k, keywords, triangle=triangle, max=max, min=min)
    first, last = _ends(n)
    settings, progress = read_settings(keywords), read_progress(keywords)
    return iterate(partial(_native.sequence, series, first, last, settings, progress), progress)


def formula(
    pieces: str,
    shape: str,
    *,
    k: IntegerOrText | None = None,
    max: bool = False,
    min: bool = False,
    **keywords: Unpack[Watched],
) -> Formula:
    """The proved formula in N on a strip, under rules too, or for a fixed `k` on any rectangle.

    With `max` or `min`, it is that of the size. It never guesses: it raises `TooBigError` for a
    strip whose rules or extreme size are beyond the proof, and `ValueError` where else there is
    none. Keywords, which `help(nonattack)` describes: the rules but regions, wrap, threads, memory,
    max_time, progress.

    >>> formula("kings", "2xN").recurrence
    'a(N) = a(N-1) + 2*a(N-2)'
    """
    check_names("formula", keywords, Watched)
    series = _series(pieces, shape, k, keywords, triangle=False, max=max, min=min)
    fields = _native.formula(series, read_settings(keywords), read_progress(keywords))
    coefficients = None
    if "fractions" in fields:
        numerators, divisor = fields.pop("fractions")
        coefficients = tuple(Fraction(numerator, divisor) for numerator in numerators)
    return Formula(coefficients=coefficients, **fields)


def _series(pieces: object, shape: object, k: object, keywords: Common, **flags: object) -> Series:
    chosen = {name: flag(name, value) for name, value in flags.items()}
    names = [name for name, is_set in chosen.items() if is_set]
    if len(names) > 1:
        raise ValueError(f"{' and '.join(names)} ask for different terms; give one of them")
    if names and k is not None:
        raise ValueError(f"{names[0]} chooses the sizes, so it takes no k")
    check_short_lists(keywords, None, None)
    return Series(read_rules(pieces, keywords), text("shape", shape), read_size(k), **chosen)


def _ends(n: object) -> tuple[int, int | None]:
    if isinstance(n, str) and (ends := re.fullmatch(r"\s*(\d+)\s*\.\.\s*(\d+)?\s*", n)):
        return word("n", int(ends[1])), word("n", int(ends[2])) if ends[2] else None
    if isinstance(n, range) and n and n.step == 1:
        return word("n", n[0]), word("n", n[-1])
    if isinstance(n, str | bytes) or not isinstance(n, Collection):
        raise wrong_type("n", 'a range or a list of integers, or a text such as "1.."', n)
    values = (word("n", value) for value in n)
    first = last = next(values, None)
    if first is None or last is None:
        raise ValueError("n is empty")
    for value in values:
        if value != last + 1:
            raise ValueError(f"n must rise in steps of 1, like range(1, 9): {value} follows {last}")
        last = value
    return first, last
