"""Figures as a table for the terminal."""

from collections.abc import Mapping


def format_table(columns: Mapping[str, Mapping[str, Mapping[str, float]]]) -> str:
    """`columns` maps a heading to each metric's value, interval and, for a difference, p-value."""
    names = list(dict.fromkeys(name for column in columns.values() for name in column))
    rows = [["", *columns]]
    rows += [
        [name.split(" (")[0] + "*" * (" (" in name), *(_cell(c.get(name)) for c in columns.values())] for name in names
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    notes = [f"* not from the official metrics: {name}" for name in names if " (" in name]
    return "\n".join([*lines, "In brackets: 95% bootstrap intervals.", *notes])


def _cell(figure: Mapping[str, float] | None) -> str:
    if figure is None:
        return ""
    places = 4 if abs(figure["value"]) < 1 else 2
    text = "{value:.{0}f} [{low:.{0}f}, {high:.{0}f}]".format(places, **figure)
    return f"{text} p={figure['p']:.3f}" if "p" in figure else text
