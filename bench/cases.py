"""The questions, and the command with which each program answers them."""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Literal

PRIME = 998244353

# A textbook method refuses at once if it expects to take this many times the limit. The margin
# keeps a poor estimate from deciding.
PATIENCE = 10


class Program(Enum):
    OURS = "nonattack"
    ONE_THREAD = "nonattack, one thread"
    TEXTBOOK = "textbook method"
    FLINT = "python-flint"
    GRAPHILLION = "Graphillion"
    GANAK = "pyganak"


PEERS = (Program.FLINT, Program.GRAPHILLION, Program.GANAK)
TEXTBOOK_METHODS = {"kings": "row-masks", "bishops": "diagonals", "cannons": "columns"}


@dataclass(frozen=True)
class Case:
    """A question about the n x n board."""

    piece: str
    n: int
    k: Literal["total", "all k", "k = n"]
    modulus: int | None = None

    def __str__(self) -> str:
        modulus = f", mod {self.modulus}" if self.modulus else ""
        return f"{self.piece}, {self.k}, n = {self.n:,}{modulus}"


def table_cases(quick: bool) -> list[Case]:
    """At the full sizes the best peer takes a few seconds."""

    def size(tiny: int, full: int) -> int:
        return tiny if quick else full

    return [
        Case("kings", size(7, 20), "total"),
        Case("kings", size(7, 14), "all k"),
        Case("knights", size(5, 11), "total"),
        Case("knights", size(5, 9), "all k"),
        Case("queens", size(6, 12), "k = n"),
        Case("bishops", size(301, 2_000_000), "k = n", PRIME),
        Case("bishops", size(40, 3000), "k = n"),
        Case("cannons", size(41, 200_000), "total", PRIME),
        Case("cannons", size(30, 3000), "total"),
    ]


@dataclass(frozen=True)
class Commands:
    binary: Path
    python: Path
    limit: float

    def of(self, program: Program, case: Case) -> list[str] | None:
        """None if the program has no reasonable way to answer."""
        is_formula = case.piece in ("bishops", "cannons")
        question = {"total": "total", "all k": "all-k", "k = n": "full-rows"}[case.k]
        match program:
            case Program.OURS:
                return self._ours(case)
            case Program.ONE_THREAD:
                return [*self._ours(case), "--threads", "1"]
            case Program.TEXTBOOK if case.piece in TEXTBOOK_METHODS:
                patience = ["--max-time", f"{PATIENCE * self.limit:f}s"]
                return [*self._ours(case), "--method", TEXTBOOK_METHODS[case.piece], *patience]
            case Program.FLINT if is_formula:
                return self._peer("flint", case, *([str(case.modulus)] if case.modulus else []))
            case Program.GRAPHILLION if not is_formula:
                return self._peer("graphillion", case, question)
            case Program.GANAK if not is_formula and case.k != "all k":
                return self._peer("ganak", case, question)
        return None

    def _ours(self, case: Case) -> list[str]:
        verb = "poly" if case.k == "all k" else "count"
        size = ["-k", str(case.n)] if case.k == "k = n" else []
        modulus = ["--mod", str(case.modulus)] if case.modulus else []
        return [str(self.binary), verb, case.piece, str(case.n), *size, *modulus]

    def _peer(self, name: str, case: Case, *arguments: str) -> list[str]:
        driver = Path(__file__).resolve().parent / "peers" / f"with_{name}.py"
        return [str(self.python), str(driver), case.piece, str(case.n), *arguments]
