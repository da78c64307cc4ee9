"""What `rps play` prints."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from rps import rules
from rps.api.play import PlayResult
from rps.records import Match, Pair
from rps.standings.curves import moving_rates
from rps.text import counted
from rps.views import cells, chart

_FORFEITS_SHOWN = 5


class Commentary:
    """A line for each round, with the running score."""

    def __init__(self, players: Pair, length: int) -> None:
        """The score starts again after every `length` rounds."""
        self.players, self.length = players, length
        self.rounds = 0
        self.counts = {1: 0, -1: 0, 0: 0}

    def line(self, mine: str, theirs: str) -> str:
        if self.rounds == self.length:
            self.rounds, self.counts = 0, dict.fromkeys(self.counts, 0)
        outcome = rules.outcome(mine, theirs)
        self.rounds += 1
        self.counts[outcome] += 1
        a, b = self.players
        verdict = ("tie", f"{a} wins", f"{b} wins")[outcome]
        return (
            f"Round {self.rounds}: {a} {rules.NAMES[mine]}, {b} {rules.NAMES[theirs]}; {verdict}. "
            f"Score {self.counts[1]}-{self.counts[-1]}, {counted(self.counts[0], 'tie')}"
        )


def rounds_of(match: Match) -> Iterator[str]:
    yield f"Match {match.number}"
    yield from map(Commentary(match.players, match.rounds).line, *match.moves)
    yield ""


def score(result: PlayResult) -> Iterator[RenderableType]:
    a, b = result.players
    first, count = result.matches[0], len(result.matches)
    played = f"match {first.number}," if first.number > 1 else f"{counted(count, 'match', 'matches')} of"
    yield from (cells.title(f"{a} against {b}: {played} {counted(first.rounds, 'round')}", result.seed), Text())
    counts = cells.table("<For", "Wins", "Losses", "Ties", "Win rate", "Return" if count == 1 else "Mean return")
    win_rate = cells.rate(result.win_rate) + "%" * (result.win_rate is not None)
    mean = f"{first.match_return:+,}" if count == 1 else cells.signed(result.mean_return)
    counts.add_row(Text(a), *(f"{n:,}" for n in (result.wins, result.losses, result.ties)), win_rate, mean)
    yield counts


def summary(result: PlayResult, ascii_only: bool) -> Iterator[RenderableType]:
    yield from score(result)
    if len(result.matches) > 1:
        yield from _spread(result)
    curves = moving_rates(result.matches, chart.TERMINAL_POINTS, result.kept_state)
    if len(curves.rounds) == chart.TERMINAL_POINTS:
        yield from (Text(), *chart.in_terminal(curves, ascii_only))
    lines = [
        (match.players[forfeit.player], f"match {match.number}, round {forfeit.round}: {forfeit.reason}")
        for match in result.matches
        for forfeit in match.forfeits
    ]
    yield from cells.section("Forfeits (the rest of the match is lost)", lines[:_FORFEITS_SHOWN])
    if lines[_FORFEITS_SHOWN:]:
        yield Text(f"and {len(lines) - _FORFEITS_SHOWN:,} more")
    for name, explanation in result.explanations.items():
        yield from (Text(), Text(f"What {name} has learnt", "bold"), Text(explanation))


def _spread(result: PlayResult) -> Iterator[RenderableType]:
    returns = [match.match_return for match in result.matches]
    rates = [match.win_rate for match in result.matches if match.win_rate is not None]
    spread = cells.table("<Over matches", "95% interval", "Lowest", "Highest", "Deviation")
    extremes = (cells.rate(pick(rates, default=None)) for pick in (min, max))
    spread.add_row("Win rate", cells.span(result.win_rate_interval), *extremes, cells.rate(result.win_rate_deviation))
    spread.add_row(
        "Return",
        cells.span(result.return_interval),
        f"{min(returns):+,}",
        f"{max(returns):+,}",
        cells.rate(result.return_deviation),
    )
    pairing = result.pairing
    yield from (
        Text(),
        spread,
        Text(f"Matches won {pairing.won:,}, drawn {pairing.drawn:,}, lost {pairing.lost:,}"),
    )
    if result.kept_state:
        yield cells.note("State was kept, so the matches are not independent and the intervals are rough.")
