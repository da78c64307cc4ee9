"""Learning curves, in the terminal and as a picture."""

from collections.abc import Iterable
from pathlib import Path

from rich.text import Text

from rps.api.play import PlayResult
from rps.standings.curves import Curves, moving_rates
from rps.views.pictures import picture

TERMINAL_POINTS = 50
_PICTURE_POINTS = 400

_COLOURS = {"win": "green", "tie": "yellow", "loss": "red"}
_LINES = {"win": ("#1a7f37", "-"), "tie": ("#777777", ":"), "loss": ("#cf222e", "--")}


def bars(shares: Iterable[float], ascii_only: bool, whole: float = 1) -> str:
    levels = " .:-=+*#@" if ascii_only else " ▁▂▃▄▅▆▇█"
    return "".join(levels[round(share / whole * (len(levels) - 1))] for share in shares)


def in_terminal(curves: Curves, ascii_only: bool) -> list[Text]:
    lines = [Text(f"Share of rounds, 0 to 100%, in a moving window of {curves.window:,}", "dim")]
    for name, shares in curves.shares.items():
        drawn = bars(shares, ascii_only, 100)
        lines.append(Text.assemble(f"{name:>4} |", (drawn, _COLOURS[name]), f"| ends at {shares[-1]:.0f}%"))
    return [*lines, Text(f"{'':6}round 1{curves.rounds[-1]:>{TERMINAL_POINTS - 7},}", "dim")]


def save_picture(result: PlayResult, path: Path) -> None:
    curves = moving_rates(result.matches, _PICTURE_POINTS, result.kept_state)
    with picture(path, 9, 4.5) as figure:
        axes = figure.subplots()
        for name, shares in curves.shares.items():
            colour, style = _LINES[name]
            axes.plot(curves.rounds, shares, style, color=colour, label=name)
        axes.set_title(f"{' against '.join(result.players)}, seed {result.seed}", parse_math=False)
        axes.set(xlabel="Round", ylabel=f"% of the last {curves.window:,} rounds", ylim=(-2, 102))
        axes.margins(x=0)
        axes.grid(alpha=0.3)
        axes.legend()
