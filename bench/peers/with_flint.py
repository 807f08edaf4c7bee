"""Bishops and cannons by FLINT's polynomial products: `with_flint.py PIECE N [MODULUS]`.

The same code runs over the integers and modulo a prime above 2N. Every series is scaled to whole
coefficients, which spares FLINT the gcds of rational arithmetic.
"""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from operator import mul
from typing import Any

import flint


@dataclass(frozen=True)
class Ring:
    one: Any
    polynomial: Callable[[list[Any]], Any]


def bishops(n: int, ring: Ring) -> Any:
    """n bishops on n x n.

    By the factorization theorem, a colour holds n - j bishops in [t^j] e^-t sum f(i) t^i / i! ways,
    where f(x) = (x(x+1))^(n/2), times x for one colour and x + 1 for the other if n is odd. One
    coefficient of the two colours' product takes one convolution and one dot product.
    """
    scales = list(accumulate(range(n, 0, -1), mul, initial=ring.one))[::-1]  # n! / i!
    terms = [(ring.one * (i * (i + 1))) ** (n // 2) * scale for i, scale in enumerate(scales)]
    if n % 2 == 0:
        white = black = ring.polynomial(terms)
    else:
        white, black = (ring.polynomial([x * i for i, x in enumerate(terms, c)]) for c in (0, 1))
    both = white.mul_low(black, n + 1)
    total, minus_two = ring.one * 0, ring.one * -2
    for i in range(n + 1):
        total = total * minus_two + both[i] * scales[n - i]
    return total / scales[0] ** 3


def cannons(n: int, ring: Ring) -> Any:
    """Any number of cannons on n x n.

    The count is n!^2 [u^n] (1-u)^(-1/2) exp(-u/2 + u/(1-u)) sum (P/Q)^a / a!^2, where P = u (2-u)^2
    and Q = 4 (1-u)^2. Binary splitting sums it over the denominator n!^2 Q^n in quasi-linear time,
    which is far quicker than a general composition of series.
    """

    @cache
    def powers(exponent: int) -> tuple[Any, Any]:
        if exponent == 1:
            return ring.polynomial([0, 4, -4, 1]), ring.polynomial([4, -8, 4])
        (p, q), (r, s) = powers(exponent // 2), powers(exponent - exponent // 2)
        return p.mul_low(r, n + 1), q.mul_low(s, n + 1)

    def split(low: int, high: int) -> tuple[Any, Any]:
        """The numerator of the terms low <= a < high, and the product of their a^2."""
        if high - low == 1:
            return unit, ring.one * low**2
        middle, length = (low + high) // 2, n + 1 - low
        (left, left_scale), (right, right_scale) = split(low, middle), split(middle, high)
        left = left.mul_low(powers(high - middle)[1], length) * right_scale
        return left + right.mul_low(powers(middle - low)[0], length), left_scale * right_scale

    unit = ring.polynomial([1])
    numerator, _ = split(0, n + 1)

    # The other factors make G = (1-u)^(-2n-1/2) exp(-u/2 + u/(1-u)), and its coefficients follow
    # from 2 (1-u)^2 G' = (4n + 2 + (1-4n) u - u^2) G.
    scale = ring.one
    for k in range(1, n + 1):
        scale *= 2 * k
    total = older = old = ring.one * 0
    g = scale
    for k in range(n + 1):
        total += g * numerator[n - k]
        following = g * (4 * (k + n) + 2) + old * (3 - 4 * n - 2 * k) - older
        older, old, g = old, g, following / (2 * k + 2) if k < n else g
    return total / (scale * (ring.one * 4) ** n)


def main() -> None:
    count, n = {"bishops": bishops, "cannons": cannons}[sys.argv[1]], int(sys.argv[2])
    flint.ctx.threads = os.cpu_count() or 1
    if len(sys.argv) > 3:
        modulus = int(sys.argv[3])
        ring = Ring(flint.nmod(1, modulus), lambda terms: flint.nmod_poly(terms, modulus))
    else:
        ring = Ring(flint.fmpz(1), flint.fmpz_poly)
    print(count(n, ring))


if __name__ == "__main__":
    main()
