"""Time against board size as a self-contained SVG, on white so that it suits any page."""

import math

from cases import Program
from race import Curve

WIDTH, HEIGHT = 760, 440
LEFT, RIGHT, TOP, BOTTOM = 70, 735, 76, 390

# Okabe and Ito's colours, which stay apart for colour-blind readers, each with a dash pattern.
STYLES = {
    Program.OURS: ("#0072b2", "none"),
    Program.ONE_THREAD: ("#56b4e9", "6 3"),
    Program.TEXTBOOK: ("#009e73", "2 3"),
    Program.GRAPHILLION: ("#d55e00", "none"),
    Program.GANAK: ("#cc79a7", "6 3"),
}


def text(x: float, y: float, words: str, anchor: str = "middle", size: int = 13) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">{words}</text>'


def line(points: list[tuple[float, float]], colour: str, dashes: str, width: int) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<polyline points="{path}" {style}/>'


def svg(curves: dict[Program, Curve], limit: float) -> str:
    sizes = [n for curve in curves.values() for n, _ in curve] or [0]
    fastest = min((seconds for curve in curves.values() for _, seconds in curve), default=limit)
    first, last = min(sizes), max(sizes)
    low, high = math.floor(math.log10(fastest)), math.log10(limit) + 0.3

    def x(n: int) -> float:
        return LEFT + (RIGHT - LEFT) * (n - first + 1) / (last - first + 2)

    def y(seconds: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (math.log10(seconds) - low) / (high - low)

    title = "Time to count all placements of non-attacking kings"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}"',
        f' viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="sans-serif" fill="#222">',
        f"<title>{title}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(WIDTH / 2, 28, title, size=17),
        text((LEFT + RIGHT) / 2, BOTTOM + 40, "Side of the board"),
    ]
    for power in range(low, math.floor(high) + 1):
        level = y(10.0**power)
        label = f"{10.0**power:g} s" if power >= 0 else f"{10.0 ** (power + 3):g} ms"
        parts.append(line([(LEFT, level), (RIGHT, level)], "#ddd", "none", 1))
        parts.append(text(LEFT - 8, level + 4, label, "end"))
    for n in range(first, last + 1, 4 if last - first > 16 else 2):
        parts.append(line([(x(n), TOP), (x(n), BOTTOM)], "#eee", "none", 1))
        parts.append(text(x(n), BOTTOM + 18, str(n)))
    parts.append(line([(LEFT, y(limit)), (RIGHT, y(limit))], "#888", "4 4", 1))
    parts.append(text(LEFT + 4, y(limit) - 5, f"limit, {limit:g} s", "start", 12))

    legend = 24.0
    for program, curve in curves.items():
        colour, dashes = STYLES[program]
        points = [(x(n), y(seconds)) for n, seconds in curve]
        parts.append(line(points, colour, dashes, 2))
        parts += [f'<circle cx="{a:.1f}" cy="{b:.1f}" r="3" fill="{colour}"/>' for a, b in points]
        parts.append(line([(legend, 54), (legend + 24, 54)], colour, dashes, 2))
        parts.append(text(legend + 30, 58, program.value, "start"))
        legend += 50 + 7.2 * len(program.value)
    return "\n".join([*parts, "</svg>\n"])
