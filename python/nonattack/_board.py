"""Telling apart the forms that a board can be given in."""

import os
import warnings
from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex

from . import _native
from ._records import Layout, Map, Mask, Rules, Setting, Size
from ._values import digits, integer, is_boolean, optional, text, wrong_type


class Array(Protocol):
    def tolist(self) -> Any: ...


Board = (
    SupportsIndex
    | str
    | os.PathLike[str]
    | Sequence[SupportsIndex]
    | Sequence[str]
    | Sequence[Sequence[bool] | Array]
    | Array
)

_FORMS = "a size, a list of rows, a path or a 2-D array of booleans"


def read_setting(rules: Rules, board: object, legend: object) -> Setting:
    """To be called by a public function itself, so that a warning names the user's line."""
    legend = optional(text, "legend", legend)
    layout = _layout(_as_lists(board), legend or "")
    if legend is not None and not isinstance(layout, Map):
        raise ValueError("legend names the characters of a map, but this board has none")
    setting = Setting(rules, layout)
    try:
        title = _native.title(setting)
    except ValueError as error:
        if isinstance(board, str) and isinstance(layout, Size):
            raise ValueError(f"{error}; give a map as a list of rows or a pathlib.Path") from None
        raise
    if title is not None:
        warnings.warn(f"skipped the map's title, {title!r}", stacklevel=3)
    return setting


def _as_lists(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def _layout(board: Any, legend: str) -> Layout:
    if isinstance(board, os.PathLike):
        return Map(_native.read_text(os.fsdecode(board)), legend)
    if isinstance(board, str):
        written = text("board", board)
        return Map(written, legend) if "\n" in written else Size(written)
    if not _is_list(board):
        return Size(digits(integer("board", board, _FORMS)))
    items = [_as_lists(item) for item in board]
    if all(isinstance(item, str) for item in items):
        return Map(text("board", "\n".join(row.rstrip("\r\n") for row in items)), legend)
    if all(_is_list(item) for item in items):
        return Mask(tuple(_mask_row(row) for row in items))
    if len(items) != 2:
        raise TypeError(f"board must be {_FORMS}; a size has two sides, rows and columns")
    return Size("x".join(digits(integer("a side of the board", side)) for side in items))


def _mask_row(row: Sequence[object]) -> bytes:
    for cell in row:
        # Numbers are refused because 0 and 1 are used both ways round.
        if not is_boolean(cell):
            raise wrong_type("a cell of an array", "True (open) or False (forbidden)", cell)
    return bytes(map(bool, row))
