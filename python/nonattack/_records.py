"""Checked arguments, as the native module reads them. They pickle, so workers can be sent them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rules:
    pieces: str
    wrap: str
    classes: bool
    maximal: bool


@dataclass(frozen=True)
class Size:
    size: str


@dataclass(frozen=True)
class Map:
    text: str
    legend: str


@dataclass(frozen=True)
class Mask:
    rows: tuple[bytes, ...]


Layout = Size | Map | Mask


@dataclass(frozen=True)
class Setting:
    rules: Rules
    layout: Layout


@dataclass(frozen=True)
class Series:
    rules: Rules
    shape: str
    k: str | None
    triangle: bool


@dataclass(frozen=True)
class Count:
    k: str | None


@dataclass(frozen=True)
class Polynomial:
    up_to: int | None


@dataclass(frozen=True)
class Maximum:
    top: int


Asked = Count | Polynomial | Maximum


@dataclass(frozen=True)
class Settings:
    modulus: str | None
    method: str | None
    verify: bool
    checkpoint: str | None
    threads: int | None
    memory: str | None
    max_time: str
