"""The times of several tools on several programs, as a table and as a chart."""

import math
import statistics
from dataclasses import dataclass
from html import escape

SEQUENTIAL = "sequential"
COLOURS = ["#56b4e9", "#0072b2", "#e69f00", "#999999", "#009e73"]
LEFT, WIDTH, BAR = 190, 560, 7


@dataclass(frozen=True)
class Row:
    program: str
    times: dict[str, list[float]]  # A tool that failed has none.

    def median(self, tool: str) -> float:
        return statistics.median(self.times[tool])

    def ratio(self, tool: str) -> float:
        return self.median(SEQUENTIAL) / self.median(tool)

    def spread(self, tool: str) -> float:
        """Half the range of the times, relative to their median."""
        return (max(self.times[tool]) - min(self.times[tool])) / 2 / self.median(tool)


def header(tools: list[str]) -> str:
    return "".join(f"{tool:>16}" for tool in [SEQUENTIAL, *tools]) + "  program"


def line(row: Row, tools: list[str]) -> str:
    cells = [f"{row.median(SEQUENTIAL):.4g} s ±{row.spread(SEQUENTIAL):3.0%}"]
    for tool in tools:
        if tool not in row.times:
            cells.append("-")
            continue
        cells.append(f"{row.ratio(tool):.2f} ±{row.spread(tool):3.0%}")
    return "".join(f"{cell:>16}" for cell in cells) + f"  {row.program}"


def summary(rows: list[Row], tool: str) -> str:
    timed = [row for row in rows if tool in row.times]
    if not timed:
        return f"{tool}: no program was timed"
    mean = statistics.geometric_mean(row.ratio(tool) for row in timed)
    lowest = min(timed, key=lambda row: row.ratio(tool))
    return (
        f"{tool}: geometric mean {mean:.2f} on {len(timed)} programs,"
        f" lowest {lowest.ratio(tool):.2f} ({lowest.program})"
    )


def chart(rows: list[Row], tools: list[str]) -> str:
    """An SVG image with a bar for each ratio, from 1 on a logarithmic axis."""
    powers = [math.log2(row.ratio(tool)) for row in rows for tool in row.times]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    pitch = BAR * len(tools) + 9
    height = 50 + pitch * len(rows)

    def x(power: float) -> float:
        return LEFT + WIDTH * (power - low) / (high - low)

    def label(left: float, top: float, text: str, anchor: str) -> str:
        place = f'x="{left:.0f}" y="{top:.0f}" text-anchor="{anchor}"'
        return f"<text {place}>{escape(text)}</text>"

    def bar(left: float, top: float, width: float, tall: float, fill: str) -> str:
        size = f'width="{width:.1f}" height="{tall}"'
        return f'<rect x="{left:.1f}" y="{top}" {size} fill="{fill}"/>'

    parts = [bar(0, 0, LEFT + WIDTH + 30, height, "white")]
    for power in range(low, high + 1):
        parts.append(bar(x(power), 44, 1, height, "#ddd" if power else "black"))
        parts.append(label(x(power), 39, f"{2.0**power:g}×", "middle"))
    for number, (tool, colour) in enumerate(zip(tools, COLOURS)):
        parts.append(bar(LEFT + 110 * number, 8, 10, 10, colour))
        parts.append(label(LEFT + 110 * number + 14, 17, tool, "start"))
        for place, row in enumerate(rows):
            if tool in row.times:
                start, end = sorted([x(0), x(math.log2(row.ratio(tool)))])
                top = 48 + pitch * place + BAR * number
                parts.append(bar(start, top, end - start, BAR - 1, colour))
    for place, row in enumerate(rows):
        parts.append(label(LEFT - 8, 48 + pitch * (place + 0.5), row.program, "end"))
    size = f'width="{LEFT + WIDTH + 30}" height="{height}"'
    style = 'style="font: 12px sans-serif"'
    root = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>'
    return "\n".join([root, *parts, "</svg>\n"])
