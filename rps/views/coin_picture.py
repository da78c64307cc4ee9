"""The coin game's picture: each choice's chance at four pairs of scores, and a map of the policy."""

from pathlib import Path
from typing import TYPE_CHECKING

from rps.coin.exact import Solution, solve
from rps.coin.learner import Learner
from rps.errors import import_extra
from rps.network import Floats
from rps.views.pictures import picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import SubFigure

COLOURS = {"exact": "#2a6fb0", "learnt": "#e8912d"}


def draw(optimal: Solution, learner: Learner | None, path: Path) -> None:
    solutions, chances = {"exact": optimal}, {"exact": optimal.chances}
    if learner:
        chances["learnt"], solutions["learnt"] = learner.chances(), solve(learner.game, learner.policy())
    with picture(path, 12, 8.5) as figure:
        rows = figure.add_gridspec(2, 1, height_ratios=(4, 5))
        draw_bars(figure.add_subfigure(rows[0]), solutions, chances)
        draw_maps(figure.add_subfigure(rows[1]), solutions)


def draw_bars(figure: "SubFigure", solutions: dict[str, Solution], chances: dict[str, Floats]) -> None:
    game = solutions["exact"].game
    figure.suptitle("The chance of winning that each choice gives up, against the best one (\N{BLACK STAR})")
    # One choice changes the chance too little for the eye to see, so a bar is the gap, on its panel's own scale.
    panels: list[Axes] = list(figure.subplots(1, 4))
    width = 0.8 / len(solutions)
    for axes, at in zip(panels, game.landmarks(), strict=True):
        title = [f"At {at[0]}-{at[1]}"]
        for number, (name, solution) in enumerate(solutions.items()):
            places, best = game.choices + width * (number + 0.5) - 0.4, solution.policy[at] - 1
            most = chances[name][at][best]
            gaps = 100 * (most - chances[name][at])
            bars = axes.bar(places, gaps, width, color=COLOURS[name], label=name)
            labels = ["" if choice == best else f"{gap:z.2g}" for choice, gap in enumerate(gaps)]
            axes.bar_label(bars, labels, rotation=90, fontsize=7, padding=3)
            axes.annotate("\N{BLACK STAR}", (places[best], 0), ha="center", va="bottom", color=COLOURS[name], size=13)
            title.append(f"{name}: pick {best + 1}, for {most:.5f}")
        axes.set_title("\n".join(title), fontsize=10)
        axes.margins(y=0.25)
        axes.set(xticks=game.choices, xlabel="Coins", ylim=(0, None))
    panels[0].set_ylabel("Percentage points given up")
    panels[0].legend(loc="upper left")


def draw_maps(figure: "SubFigure", solutions: dict[str, Solution]) -> None:
    game = solutions["exact"].game
    colours = import_extra("matplotlib", "plot").colormaps["viridis"].resampled(game.max_coins)
    panels: list[Axes] = list(figure.subplots(1, len(solutions), squeeze=False)[0])
    for axes, (name, solution) in zip(panels, solutions.items(), strict=True):
        image = axes.imshow(
            solution.policy,
            colours,
            origin="lower",
            interpolation="nearest",
            vmin=0.5,
            vmax=game.max_coins + 0.5,
        )
        title = f"{'Optimal' if name == 'exact' else 'Learnt'} policy: wins {solution.win_probability:.6f}"
        axes.set(title=title, xlabel="Player 2's score", ylabel="Player 1's score")
        axes.locator_params(integer=True)
        figure.colorbar(image, axes.inset_axes((1.03, 0, 0.04, 1)), ticks=game.choices.tolist(), label="Coins to pick")
