"""What `rps compare` prints."""

from collections.abc import Iterator

from rich.text import Text

from rps.api.compare import Comparison
from rps.text import counted
from rps.views import cells


def lines(result: Comparison) -> Iterator[Text]:
    new, old = result.players
    sentence, style = {
        "better": (f"{new} is better than {old}", "bold green"),
        "worse": (f"{new} is worse than {old}", "bold red"),
        "same": (f"{new} and {old} are the same, to within a return of {result.margin:.3g}", "bold"),
        "undecided": (f"Undecided between {new} and {old}: raise --max-matches or --margin", "bold yellow"),
    }[result.verdict]
    where = f"against a field of {len(result.against)}" if result.against else "head to head"
    yield Text(f"{sentence}.", style)
    yield Text(f"{counted(result.matches, 'match', 'matches')} a pairing, {where}, seed {result.seed}")
    yield Text(
        f"Gap in mean return: {cells.signed(result.gap)}" + f" ({cells.span(result.interval)})" * bool(result.interval)
    )
    yield cells.note(
        f"The chance of a wrong verdict is at most {100 * result.error_rate:g}%, however early the test stops."
    )
    yield from cells.forfeits(result.pairings)
