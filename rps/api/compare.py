"""Which of two bots is stronger, by a test that stops as soon as that is clear."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

from rps.api import Progress, Shown, no_progress
from rps.entrants.naming import Named, one_bot, roster_of, told_apart
from rps.errors import RpsError
from rps.records import Pair, Pairing
from rps.run.pending import PendingMatches
from rps.run.runner import open_runner
from rps.settings import MAX_MATCHES, Limits, Settings, check_whole, seed_or_drawn
from rps.standings import sequential
from rps.standings.intervals import Interval
from rps.standings.sequential import FIRST_LOOK, Verdict


@dataclass(frozen=True)
class Comparison(Shown):
    seed: int
    players: Pair
    against: list[str]
    verdict: Verdict
    matches: int
    """Played in each pairing."""
    gap: float
    """The mean return of NEW against OLD; with a field, NEW's mean return against it less OLD's."""
    interval: Interval | None
    margin: float
    error_rate: float
    pairings: list[Pairing]


def compare(
    new: Named,
    old: Named,
    against: Iterable[Named] | str = (),
    *,
    rounds: int = 1000,
    max_matches: int = 2000,
    margin: float | None = None,
    error_rate: float = 0.05,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
    **limits: Unpack[Limits],
) -> Comparison:
    """A gap in return under `margin` is no gap: by default 5 at 1,000 rounds, scaled by the root of the rounds."""
    settings = Settings(seed_or_drawn(seed), rounds, **limits)
    check_whole("max-matches", max_matches, 1, MAX_MATCHES)
    margin = 5 * math.sqrt(rounds / 1000) if margin is None else margin
    if not 0 < error_rate <= 0.5 or not 0 < margin < math.inf:
        raise RpsError("error-rate must be above 0 and at most 0.5, and margin above 0.")
    entrants = told_apart([one_bot(new), one_bot(old), *roster_of(against).entrants])
    first, second, *field = (entrant.name for entrant in entrants)
    pairs = [(bot, other) for bot in (first, second) for other in field] or [(first, second)]
    pairings = {pair: Pairing(pair) for pair in pairs}
    gaps: list[float] = []
    interval = None
    with open_runner(entrants, settings, jobs) as runner:
        for name, fault in runner.screen().items():
            raise RpsError(f"{name} cannot play: {fault.reason}")
        while len(gaps) < max_matches and sequential.verdict(interval, margin) == "undecided":
            # The looks grow a quarter apart, so that later ones fill blocks and little is played in vain.
            step = FIRST_LOOK * max(1, len(gaps) // (4 * FIRST_LOOK))
            numbers = range(len(gaps) + 1, min(len(gaps) + step, max_matches) + 1)
            totals: dict[int, int] = defaultdict(int)
            results = runner.play(PendingMatches(pairs, numbers))
            for match in (match for result in results for match in result.matches):
                totals[match.number] += match.match_return if match.players[0] == first else -match.match_return
                pairings[match.players] = pairings[match.players].plus(match)
            gaps += [totals[number] / (len(field) or 1) for number in numbers]
            interval = sequential.running_interval(gaps, error_rate)
            progress(len(gaps), max_matches)
    verdict, gap = sequential.verdict(interval, margin), math.fsum(gaps) / len(gaps)
    return Comparison(
        settings.seed,
        (first, second),
        field,
        verdict,
        len(gaps),
        gap,
        interval,
        margin,
        error_rate,
        [*pairings.values()],
    )
