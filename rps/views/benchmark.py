"""What `rps benchmark` prints."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from rps.api.benchmark import BenchmarkResult
from rps.standings.population import ENOUGH_MATCHES, PUBLISHED
from rps.text import counted
from rps.views import cells
from rps.views.short_names import shortened

_MOST_OPPONENTS = 60
_MOST_REASONS = 10
_NAME_WIDTH = 20


def tables(result: BenchmarkResult) -> Iterator[RenderableType]:
    matches, size = counted(result.matches, "match", "matches"), len(result.opponents)
    population = counted(size, "bot", "bots") if result.against else "the RoShamBo bots"
    yield from (cells.title(f"{result.name} against {population}: {matches} each", result.seed), Text())
    yield _returns(result)
    if size > _MOST_OPPONENTS:
        yield cells.note(f"These are the {_MOST_OPPONENTS} hardest. --json has all {size:,}.")
    yield from (Text(), _figures(result))
    if not result.against:
        yield cells.note("Published figures: Lanctot et al., arXiv 2303.03196, at 1,000 matches a bot.")
    if result.too_few_matches and size > 1:
        yield Text(
            f"\nToo few matches to judge exploitability: the worst of {size:,} noisy means looks worse than "
            f"it is, and lowers the aggregate. Use --matches {ENOUGH_MATCHES} or more.",
            "yellow",
        )
    yield from cells.forfeits(result.pairings)
    for title, listed in (("Left out of the figures", result.excluded), ("Passed over", result.passed_over)):
        yield from cells.absences(title, listed[:_MOST_REASONS])
        if len(listed) > _MOST_REASONS:
            yield cells.note(f"And {len(listed) - _MOST_REASONS:,} more, which --json lists.")


def _returns(result: BenchmarkResult) -> Table:
    hardest = sorted(result.opponents.items(), key=lambda item: item[1])[:_MOST_OPPONENTS]
    short = shortened([name for name, _ in hardest], _NAME_WIDTH)
    rows = [
        (Text(short[name]), cells.signed(value), cells.margin(result.opponent_intervals[name], value))
        for name, value in hardest
    ]
    half = -(-len(rows) // 2)
    table = cells.table(*("<Opponent", "Return", "95%") * min(2, len(rows)))
    for left, right in zip(rows[:half], [*rows[half:], ()], strict=False):
        table.add_row(*left, *right)
    return table


def _figures(result: BenchmarkResult) -> Table:
    table = cells.table("<", "Population return", "Exploitability", "Aggregate")
    entries = [] if result.against else [(f"{name} (published)", values) for name, values in PUBLISHED.items()]
    entries.append((result.name, (result.population_return, result.exploitability, result.aggregate)))
    for name, values in sorted(entries, key=lambda entry: -entry[1][2]):
        is_own = name == result.name
        table.add_row(Text(name), *map(cells.rate, values), style="bold" if is_own else "")
        if is_own:
            table.add_row("  95% interval", *map(cells.span, result.intervals.values()), style="dim")
    return table
