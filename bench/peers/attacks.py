"""The attack graph that the general peers are given. Cells are numbered row by row from 0."""

LEAPS = {
    "kings": [(0, 1), (1, -1), (1, 0), (1, 1)],
    "knights": [(1, -2), (1, 2), (2, -1), (2, 1)],
}


def later_attacks(piece: str, n: int, cell: int) -> list[int]:
    """The cells after this one that it attacks, in order."""
    if piece == "queens":
        steps = [(down * i, right * i) for down, right in LEAPS["kings"] for i in range(1, n)]
    else:
        steps = LEAPS[piece]
    row, column = divmod(cell, n)
    targets = ((row + down, column + right) for down, right in steps)
    return sorted(r * n + c for r, c in targets if r < n and 0 <= c < n)
