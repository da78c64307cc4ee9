"""What the web page's scripts read. An entrant is its place in the standings, so that no name is ever a key.

A gauntlet's field comes after the standings, and has no ranks.
"""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from rps import rules
from rps.api.scoreboard import TournamentResult
from rps.api.season import SeasonResult
from rps.records import Pair, Pairing
from rps.schedule import advancing
from rps.standings.ranking import Standing
from rps.views import bracket, cells
from rps.views.short_names import shortened
from rps.views.standings import ranking_rule
from rps.views.web_moves import Replays

_NARROW, _WIDE, _IN_SHOW = 13, 20, 30
"""Widths of a name: on a phone or on end, at a desk, and on a line of its own in the show."""
_SEASON_PLACES_IN_SHOW = 10
_MEASURES: dict[str, tuple[str, Callable[[Standing], str]]] = {
    "return": ("Mean return", lambda s: cells.signed(s.mean_return)),
    "win-rate": ("Win %", lambda s: cells.rate(s.win_rate)),
    "points": ("Points", lambda s: f"{s.points:.10g}"),
    "elo": ("Elo", lambda s: cells.rate(s.elo, 0)),
    "nash": ("Nash return", lambda s: cells.signed(s.nash_return or 0)),
}


def of_tournament(
    result: TournamentResult, places: dict[str, int], pairings: list[Pairing], kept: Replays, has_seeds: bool
) -> dict[str, Any]:
    plan = result.plan
    narrow, wide = shortened(places, _NARROW), shortened(places, _WIDE)
    seeds = {name: seed for seed, name in enumerate(plan.names, 1)}
    has_winner = not result.matches_missing and len(result.standings) > 1
    return {
        "format": plan.format,
        "rounds": result.rounds,
        "roundsKept": kept.rounds,
        "names": list(places),
        "forms": [{} if narrow[n] == n else {"whole": n, "wide": wide[n], "narrow": narrow[n]} for n in places],
        "ranks": [standing.rank for standing in result.standings],
        "seeds": [seeds[name] for name in places] if plan.format == "knockout" and has_seeds else None,
        "winners": [places[s.name] for s in result.standings if s.rank == 1 and has_winner],
        "moves": [{"letter": move, "name": rules.NAMES[move]} for move in rules.MOVES],
        "outcomes": [rules.outcome(mine, theirs) for mine in rules.MOVES for theirs in rules.MOVES],
        "stages": _stages(result, places) if plan.format in ("swiss", "knockout") else [],
        "pairings": [
            [_side(pairing, places), _side(pairing.flipped(), places), pairing.ties, pairing.drawn, matches]
            for pairing, matches in zip(pairings, kept.matches, strict=True)
        ],
    }


def of_show(result: TournamentResult, season: SeasonResult | None) -> dict[str, Any] | None:
    """Only a finished tournament has a show."""
    if result.matches_missing or not result.pairings:
        return None
    measure, figure = _MEASURES[result.plan.rank_by]
    entrants = [*(standing.name for standing in result.standings), *result.plan.unranked]
    names = shortened([*entrants, *(s.name for s in (season.standings if season else ()))], _IN_SHOW)
    leaders = [
        {"rank": s.rank, "name": names[s.name], "figure": f"{s.total}"}
        for s in (season.standings[:_SEASON_PLACES_IN_SHOW] if season else ())
    ]
    return {
        "rule": ranking_rule(result),
        "measure": measure,
        "names": [names[name] for name in entrants],
        "figures": list(map(figure, result.standings)),
        "leastWin": bisect_left(range(result.rounds), True, key=lambda lead: not rules.is_drawn(lead, result.rounds)),
        "season": leaders or None,
    }


def _stages(result: TournamentResult, places: dict[str, int]) -> list[dict[str, Any]]:
    decided = bracket.decided(result) if result.plan.format == "knockout" else {}

    def tie(pair: Pair) -> dict[str, Any]:
        pairing = decided.get(pair)
        verdict = {"through": places[advancing(pairing)], "how": bracket.tiebreak(pairing)} if pairing else {}
        return {"pair": [places[name] for name in pair], **verdict}

    return [
        {"name": name, "ties": list(map(tie, stage.pairs)), "byes": [places[entrant] for entrant in stage.byes]}
        for name, stage in zip(bracket.stage_names(result), result.stages, strict=True)
    ]


def _side(pairing: Pairing, places: dict[str, int]) -> list[int | str]:
    """Figures are written here, so that they are rounded as in the terminal. page/tournament.js names the fields."""
    figures = cells.rate(pairing.win_rate, 0), cells.rate(pairing.win_rate), cells.signed(pairing.mean_return)
    return [places[pairing.players[0]], pairing.wins, pairing.won, pairing.forfeits[0], *figures]
