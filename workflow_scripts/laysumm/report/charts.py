"""The report's charts, as SVG to put in the page."""

from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.config import Config
from laysumm.report.scores import BASELINES

COLOURS = ["#1f6f8b", "#d9822b", "#5b8c5a", "#9b5094", "#b8454f"]
GREY = "#9aa4ad"
matplotlib.rcParams.update(
    {
        "svg.fonttype": "none",
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "legend.frameon": False,
        "legend.fontsize": 8,
    }
)


def loss_charts(settings: Config) -> Iterator[Row]:
    trained = {
        f"{system} on {name}": f"models/{name}/{system}" for name in settings.datasets for system in settings.systems
    }
    folders = {"Pre-training": "pretraining/model"} | trained | {"Ranker": "ranker/model"}
    for title, folder in folders.items():
        curves = defaultdict(list)
        if (file := settings.results / folder / "losses.parquet").exists():
            for row in artifacts.read(file):
                curves[row["split"]].append((row["step"], row["loss"]))
        if curves:
            axes = _axes("step", "loss")
            axes.plot(
                *_thinned(curves.pop("train", [])), color=GREY, linewidth=1, marker=".", markersize=2, label="train"
            )
            for colour, (split, points) in zip(COLOURS, curves.items(), strict=False):
                axes.plot(*np.transpose(points), "o-", color=colour, markersize=4, label=split.replace("_", " "))
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
            axes.legend()
            yield {"title": title, "svg": _svg(axes)}


def readability_charts(settings: Config) -> Iterator[Row]:
    for dataset, one in settings.datasets.items():
        for split in one.summarised_splits:
            files = {
                name: settings.results / "scores" / name / split / dataset / "readability.parquet"
                for name in [*settings.submissions, *BASELINES]
            }
            rows = {name: list(artifacts.read(file)) for name, file in files.items() if file.exists()}
            for metric in ("FKGL", "DCRS", "CLI") if "readability" in settings.metrics.report else ():
                values = {
                    n: [r["value"] for r in part if r["metric"] == f"{metric}/unrounded"] for n, part in rows.items()
                }
                chart = _distributions({name: part for name, part in values.items() if part}, metric)
                yield {"title": f"{metric}: {dataset}, {split}", "svg": chart}


def ranker_chart(quality: Path) -> Markup | None:
    rows = [row for row in artifacts.read(quality) if row["measure"] == "NDCG@1"]
    if not rows:
        return None
    axes, aspects = _axes("NDCG@1 (1 is the best candidate)", ""), list(dict.fromkeys(row["aspect"] for row in rows))
    for picker, colour, shift in [("ranker", COLOURS[0], -0.15), ("random", GREY, 0.15)]:
        low, value, high = np.array([[r["low"], r["value"], r["high"]] for r in rows if r["picker"] == picker]).T
        errors = np.abs([value - low, high - value])
        axes.errorbar(value, np.arange(len(value)) + shift, xerr=errors, fmt="o", color=colour, label=picker)
    axes.set_yticks(range(len(aspects)), aspects)
    axes.invert_yaxis()
    axes.legend(ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1))
    return _svg(axes)


def _distributions(values: dict[str, list[float]], metric: str) -> Markup:
    axes = _axes(f"{metric} (lower is easier)", "")
    for position, (name, part) in enumerate(values.items()):
        colour = GREY if name in BASELINES else COLOURS[0]
        if len(set(part)) > 4:
            [body] = axes.violinplot(part, [position], orientation="horizontal", widths=0.85, showextrema=False)[
                "bodies"
            ]
            body.set(color=colour, alpha=0.35)
        low, median, high = np.percentile(part, [25, 50, 75])
        axes.errorbar(median, position, xerr=[[median - low], [high - median]], fmt="o", color=colour, markersize=4)
    axes.set_yticks(range(len(values)), [BASELINES.get(name, name) for name in values])
    axes.invert_yaxis()
    return _svg(axes)


def _thinned(points: list[tuple[int, float]]) -> Any:
    """At most 200 means, however long the training was."""
    parts = np.array_split(np.reshape(points, (-1, 2)), min(200, len(points)) or 1)
    return np.reshape([part.mean(0) for part in parts if len(part)], (-1, 2)).T


def _axes(x_label: str, y_label: str) -> Any:
    return Figure(figsize=(4.2, 2.6), layout="constrained").add_subplot(xlabel=x_label, ylabel=y_label)


def _svg(axes: Any) -> Markup:
    drawing = StringIO()
    axes.figure.savefig(
        drawing, format="svg", transparent=True, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
    )
    return Markup(drawing.getvalue()[drawing.getvalue().index("<svg") :])
