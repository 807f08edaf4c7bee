"""Placements as a decision diagram: `with_graphillion.py PIECE N total|all-k|full-rows`.

A cell is an edge of a star, so a placement is a subgraph. The diagram grows from the last cell to
the first, and each step rewrites only its top. That is many times quicker than the ready-made
`VertexSetSet.independent_sets`.
"""

import sys
from typing import Any

from attacks import later_attacks
from graphillion import GraphSet, Universe


def edge(cell: int) -> tuple[int, int]:
    return 0, cell + 1


def with_piece(placements: Any, piece: str, n: int, cell: int) -> Any:
    """Adds a piece on the cell to every placement that it does not attack."""
    # One cell at a time takes half as long as one call of `non_supergraphs`.
    for target in later_attacks(piece, n, cell):
        placements = placements.excluding(edge(target))
    placements = placements.copy()
    placements.flip(edge(cell))
    return placements


def build(piece: str, n: int, full_rows: bool) -> Any:
    Universe.set_universe([edge(cell) for cell in range(n * n)], traversal="as-is")
    placements = GraphSet([[]])
    for row in reversed(range(n)):
        below = placements
        if full_rows:
            placements = GraphSet()
        for cell in reversed(range(row * n, row * n + n)):
            placements = placements | with_piece(below if full_rows else placements, piece, n, cell)
    return placements


def main() -> None:
    piece, n, question = sys.argv[1], int(sys.argv[2]), sys.argv[3]
    placements = build(piece, n, question == "full-rows")
    if question == "all-k":
        print(0, 1)  # `graph_size(0)` leaves out the empty graph.
        k = 1
        while count := placements.graph_size(k).len():
            print(k, count)
            k += 1
    else:
        print(placements.len())


if __name__ == "__main__":
    main()
