"""`--plot`: an answer as a bar chart, through Matplotlib."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import BadugiError, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


@dataclass(frozen=True)
class Chart:
    """A bar for each label. Values and errors are shares of 1."""

    title: str
    axis: str
    labels: Sequence[str]
    values: Sequence[float]
    errors: Sequence[float]
    full: float = 1.0  # the value of a bar of full length


def check_plot_file(name: str) -> None:
    """Refuse, before any long work, a picture that could not be saved."""
    path = Path(name)
    if path.suffix[1:].lower() not in _FORMATS:
        raise BadugiError(f"{name}: end a picture's name in .{', .'.join(_FORMATS)}")
    if not path.parent.is_dir():
        raise BadugiError(f"{name}: there is no folder {path.parent}")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise BadugiError("--plot needs Matplotlib: pip install matplotlib") from None


@contextmanager
def picture(name: str, height: float, assumed: Sequence[str]) -> Iterator[Figure]:
    """A figure of this many inches to draw on. It is saved with what was assumed under it."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    caption = [part for line in assumed for part in textwrap.wrap(line, 125)]
    below = 0.15 + 0.16 * len(caption)
    height += below
    saved = io.BytesIO()  # so that a failure leaves an older file whole
    with rc_context({"text.parse_math": False, "text.usetex": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(8, height), dpi=130, layout="tight")
        yield figure
        figure.text(0.02, 0.1 / height, "\n".join(caption), fontsize=8, color="#444444")
        figure.set_layout_engine("tight", rect=(0, below / height, 1, 1))
        figure.savefig(saved, format=Path(name).suffix[1:].lower())
    Path(name).write_bytes(saved.getvalue())


def save_chart(chart: Chart, assumed: Sequence[str], name: str) -> None:
    """Draw the chart, with what was assumed under it."""
    from matplotlib.ticker import PercentFormatter

    if any(chart.errors):
        assumed = [*assumed, "The black lines reach two standard errors each way."]
    places = range(len(chart.labels))
    labels = [textwrap.shorten(printable(label), 40, placeholder="...") for label in chart.labels]
    with picture(name, 1.2 + 0.32 * len(labels), assumed) as figure:
        axes = figure.subplots()
        spread = [2 * error for error in chart.errors] if any(chart.errors) else None
        bars = axes.barh(places, chart.values, xerr=spread, color="#3b7ea1", height=0.7)
        axes.bar_label(bars, [f"{value:.1%}" for value in chart.values], padding=4, fontsize=9)
        axes.set_yticks(places, labels)
        axes.set(xlim=(0, 1.1 * (chart.full or 1)), ylim=(len(labels) - 0.4, -0.6))
        axes.set(xlabel=chart.axis, title=printable(chart.title))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.spines[["top", "right"]].set_visible(False)
