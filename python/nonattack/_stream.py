"""A native stream as a Python iterator."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from . import _native
from ._keywords import Progress

T = TypeVar("T")


def iterate(stream: _native.Stream[T], progress: Progress | None) -> Iterator[T]:
    while (item := stream.next(progress)) is not None:
        yield item
