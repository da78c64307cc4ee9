"""Results as JSON. Timings are left out, so that the same seed gives the same document."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rps.api.analyse import Analysis
    from rps.api.benchmark import BenchmarkResult
    from rps.api.challenge import ChallengeResult
    from rps.api.compare import Comparison
    from rps.api.evolve import Evolution
    from rps.api.play import PlayResult
    from rps.api.scoreboard import TournamentResult
    from rps.api.season import SeasonResult

Document = dict[str, Any]
_COUNTS = ("wins", "losses", "ties")


def _pick(source: object, *names: str) -> Document:
    return {name: getattr(source, name) for name in names}


def of_play(result: PlayResult) -> Document:
    figures = ("win_rate", "win_rate_interval", "mean_return", "return_interval", "return_deviation")
    matches = [
        _pick(match, "number", *_COUNTS, "moves")
        | {"forfeits": [_pick(forfeit, "player", "round", "reason") for forfeit in match.forfeits]}
        for match in result.matches
    ]
    explanations = {"explanations": result.explanations} if result.explanations else {}
    return _pick(result, "seed", "rounds", "players", *_COUNTS, *figures) | {"matches": matches} | explanations


def of_tournament(result: TournamentResult) -> Document:
    plan = result.plan
    stages = map(vars, result.stages) if plan.format in ("swiss", "knockout") else ()
    return {
        **_pick(result, "seed", "rounds"),
        **_pick(plan, "format", "rank_by"),
        "against": plan.unranked,
        "standings": [{k: v for k, v in vars(s).items() if k != "seconds_a_move"} for s in result.standings],
        "pairings": [
            _pick(pairing, "players", *_COUNTS, "won", "drawn", "lost") | {"forfeits": sum(pairing.forfeits)}
            for pairing in result.pairings
        ],
        "stages": list(stages),
        "excluded": list(map(asdict, plan.excluded)),
        "passed_over": list(map(asdict, plan.passed_over)),
        **_pick(plan, "data_files", "title", "files", "remarks", "copies"),
        **_pick(result, "matches_played", "matches_reused", "matches_missing"),
    }


def of_evolution(result: Evolution) -> Document:
    shares = result.shares.T.round(9).tolist()
    return {
        **_pick(result, "seed", "generations", "population", "selection", "runs", "runs_undecided"),
        "entrants": [asdict(fate) | {"shares": own} for fate, own in zip(result.entrants, shares, strict=True)],
        "excluded": list(map(asdict, result.tournament.excluded)),
        "passed_over": list(map(asdict, result.tournament.plan.passed_over)),
    }


def of_season(result: SeasonResult) -> Document:
    return {"weeks": list(map(asdict, result.weeks)), "standings": list(map(asdict, result.standings))}


def of_challenge(result: ChallengeResult) -> Document:
    bots = [
        _pick(grade, "name", "verdict", "passed", "file", "notes", "habits")
        | {
            "opponents": {name: asdict(showing) for name, showing in grade.opponents.items()},
            "official": {
                "runs": grade.runs,
                "pass_share": grade.official_pass_share,
                "win_rates": {name: showing.win_rate for name, showing in grade.official.items()},
            },
        }
        for grade in result.bots
    ]
    passed_over = list(map(asdict, result.passed_over))
    rest = _pick(result, "data_files", "copies", "unfinished")
    return {"seed": result.seed, "bots": bots, "passed_over": passed_over, **rest}


def of_benchmark(result: BenchmarkResult) -> Document:
    return {
        **_pick(result, "name", "seed", "matches", "against", "population_return", "exploitability", "aggregate"),
        **_pick(result, "intervals", "too_few_matches", "opponents", "forfeits"),
        "excluded": list(map(asdict, result.excluded)),
        "passed_over": list(map(asdict, result.passed_over)),
    }


def of_comparison(result: Comparison) -> Document:
    return _pick(result, "verdict", "matches", "seed", "players", "against", "gap", "interval", "margin", "error_rate")


def of_analysis(analysis: Analysis) -> Document:
    habits = [[_pick(habit, "description", "gain") for habit in side] for side in analysis.habits]
    return _pick(analysis, "seed", "players") | {"habits": habits, "next_step": analysis.next_step}
