"""Placements as models of a formula: `with_ganak.py PIECE N total|full-rows`.

Ganak gives one number, and its weighted counter rounds to a float, so it has no entry for all k.
"""

import sys

from attacks import later_attacks
from pyganak import Counter


def main() -> None:
    piece, n, question = sys.argv[1], int(sys.argv[2]), sys.argv[3]
    counter = Counter()
    counter.new_vars(n * n)
    for cell in range(n * n):
        counter.add_clauses([[-1 - cell, -1 - other] for other in later_attacks(piece, n, cell)])
    if question == "full-rows":
        # The columns' clauses are implied, but they let the solver see a dead end sooner.
        counter.add_clauses([list(range(row * n + 1, row * n + n + 1)) for row in range(n)])
        counter.add_clauses([list(range(column + 1, n * n + 1, n)) for column in range(n)])
    print(counter.count())


if __name__ == "__main__":
    main()
