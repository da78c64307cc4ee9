"""What `rps benchmark` prints."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from rps.api.benchmark import BenchmarkResult
from rps.standings.population import ENOUGH_MATCHES, PUBLISHED
from rps.text import counted
from rps.views import cells


def tables(result: BenchmarkResult) -> Iterator[RenderableType]:
    score = result.score
    matches = counted(result.matches, "match", "matches")
    yield from (cells.title(f"{result.name} against the RoShamBo bots: {matches} each", result.seed), Text())
    rows = [
        (name, cells.signed(estimate.value), cells.margin(estimate.interval))
        for name, estimate in sorted(score.opponents.items(), key=lambda item: item[1].value)
    ]
    half = -(-len(rows) // 2)
    returns = cells.table(*("<Opponent", "Return", "95%") * 2)
    for left, right in zip(rows[:half], [*rows[half:], ()], strict=False):
        returns.add_row(*left, *right)
    figures = (score.population_return, score.exploitability, score.aggregate)
    leaders = cells.table("<", "Population return", "Exploitability", "Aggregate")
    entries = [(f"{name} (published)", values) for name, values in PUBLISHED.items()]
    entries.append((result.name, (figures[0].value, figures[1].value, figures[2].value)))
    for name, values in sorted(entries, key=lambda entry: -entry[1][2]):
        is_own = name == result.name
        leaders.add_row(Text(name), *map(cells.rate, values), style="bold" if is_own else "")
        if is_own:
            leaders.add_row("  95% interval", *(cells.span(figure.interval) for figure in figures), style="dim")
    yield from (returns, Text(), leaders)
    yield cells.note("Published figures: Lanctot et al., arXiv 2303.03196, at 1,000 matches a bot.")
    if score.too_few_matches:
        yield Text(
            f"\nToo few matches to judge exploitability: the worst of {len(rows)} noisy means looks worse than "
            f"it is, and lowers the aggregate. Use --matches {ENOUGH_MATCHES} or more.",
            "yellow",
        )
    yield from cells.forfeits(result.pairings)
