"""The counting questions about one board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, cast

from . import _native
from ._board import Board, read_setting
from ._executor import spread
from ._keywords import (
    ForCounts,
    ForExplain,
    IntegerOrText,
    check_names,
    read_progress,
    read_rules,
    read_settings,
    read_size,
)
from ._records import Asked, Count, Maximum, Polynomial, Setting
from ._results import Estimate, Explanation
from ._values import bound, optional, text

if TYPE_CHECKING:
    from typing_extensions import Unpack


def count(
    pieces: str, board: Board, *, k: IntegerOrText | None = None, **keywords: Unpack[ForCounts]
) -> int:
    """The number of placements of `k` pieces, of the most that fit ("max"), or of any number.

    Keywords, which `help(nonattack)` describes: wrap, legend, classes, maximal, mod, method,
    verify, checkpoint, executor, threads, memory, max_time, progress.

    >>> count("queens", 8, k=8)
    92
    """
    check_names("count", keywords, ForCounts)
    setting = read_setting(read_rules(pieces, keywords), board, keywords.get("legend"))
    return cast(int, _answer(setting, Count(read_size(k)), keywords))


def polynomial(
    pieces: str, board: Board, *, up_to: SupportsIndex | None = None, **keywords: Unpack[ForCounts]
) -> list[int]:
    """The number of placements of each size, from 0 to the most that fit or to `up_to`.

    The list is empty if given pieces leave no placement. The keywords are those of `count`.

    >>> polynomial("kings", 3)
    [1, 9, 16, 8, 1]
    """
    check_names("polynomial", keywords, ForCounts)
    setting = read_setting(read_rules(pieces, keywords), board, keywords.get("legend"))
    asked = Polynomial(optional(bound, "up_to", up_to))
    return cast("list[int]", _answer(setting, asked, keywords))


def maximum(
    pieces: str, board: Board, *, top: SupportsIndex = 1, **keywords: Unpack[ForCounts]
) -> list[tuple[int, int]]:
    """(size, number of placements) for the `top` largest sizes, largest first.

    The list is empty if given pieces leave no placement. The keywords are those of `count`.

    >>> maximum("knights", 8, top=2)
    [(32, 2), (31, 68)]
    """
    check_names("maximum", keywords, ForCounts)
    setting = read_setting(read_rules(pieces, keywords), board, keywords.get("legend"))
    return cast("list[tuple[int, int]]", _answer(setting, Maximum(bound("top", top)), keywords))


def explain(
    pieces: str,
    board: Board,
    *,
    question: Literal["count", "polynomial", "maximum"] = "count",
    k: IntegerOrText | None = None,
    up_to: SupportsIndex | None = None,
    top: SupportsIndex | None = None,
    **keywords: Unpack[ForExplain],
) -> Explanation:
    """The methods that apply, what each would cost, and which would run. It counts nothing.

    `question` names the function to explain, and `k`, `up_to` or `top` is that function's own.
    Keywords, which `help(nonattack)` describes: wrap, legend, classes, maximal, mod, method,
    checkpoint, threads, memory, max_time.

    >>> any(estimate.fits for estimate in explain("queens", 30, k=30).estimates)
    False
    """
    check_names("explain", keywords, ForExplain)
    setting = read_setting(read_rules(pieces, keywords), board, keywords.get("legend"))
    asked: Asked
    match text("question", question), k, up_to, top:
        case "count", _, None, None:
            asked = Count(read_size(k))
        case "polynomial", None, _, None:
            asked = Polynomial(optional(bound, "up_to", up_to))
        case "maximum", None, None, _:
            asked = Maximum(1 if top is None else bound("top", top))
        case _:
            raise ValueError(
                "question is 'count' (which takes k), 'polynomial' (up_to) or 'maximum' (top)"
            )
    fields = _native.explain(setting, asked, read_settings(keywords))
    estimates = tuple(Estimate(*estimate) for estimate in fields.pop("estimates"))
    return Explanation(estimates, **fields)


def _answer(setting: Setting, asked: Asked, keywords: ForCounts) -> Any:
    settings, progress = read_settings(keywords), read_progress(keywords)
    executor = keywords.get("executor")
    if executor is None:
        return _native.answer(setting, asked, settings, progress)
    return spread(executor, setting, asked, settings, progress)
