"""A tournament as one web page that needs nothing else. Its template, style and scripts are in page/."""

from importlib import resources
from typing import Any

from rps import rules
from rps.api.scoreboard import TournamentResult
from rps.errors import import_extra
from rps.records import Pairing
from rps.results.file import ResultsFile
from rps.schedule import advancing
from rps.text import counted
from rps.version import __version__
from rps.views import cells
from rps.views.standings import heading, ranking_rule
from rps.views.web_moves import Replays, replays

MOST_IN_ROUND_ROBIN = 250
"""Entrants in the cross-table. Only a round-robin needs a limit, as its pairings grow with the square."""


def page(result: TournamentResult, stored: ResultsFile) -> str:
    jinja2 = import_extra("jinja2", "plot")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    crossed = result.standings[: MOST_IN_ROUND_ROBIN if result.plan.format == "round-robin" else None]
    places = {standing.name: place for place, standing in enumerate(crossed)}
    pairings = [pairing for pairing in result.pairings if all(name in places for name in pairing.players)]
    kept = replays(result.plan, pairings, stored)
    html: str = environment.from_string(_source("report.html")).render(
        result=result,
        plan=result.plan,
        heading=f"{heading(result)}, seed {result.seed}",
        ranking_rule=ranking_rule(result),
        forfeits=[f"{name}: {text}" for name, text in cells.forfeit_lines(result.pairings)],
        crossed=len(crossed),
        matches_kept=max(map(len, kept.matches), default=0),
        lacks_matches=any(len(matches) < p.matches for p, matches in zip(pairings, kept.matches, strict=True)),
        rounds_kept=kept.rounds,
        data=_data(result, places, pairings, kept),
        version=__version__,
        cells=cells,
        counted=counted,
        source=_source,
    )
    return html


def _source(name: str) -> str:
    return (resources.files("rps.views") / "page" / name).read_text(encoding="utf-8")


def _data(result: TournamentResult, places: dict[str, int], pairings: list[Pairing], kept: Replays) -> dict[str, Any]:
    """What the scripts read. An entrant is its place in the standings, so that no name is ever a key."""
    plan = result.plan
    decided = {p.players: p for p in pairings if plan.format == "knockout" and p.matches == plan.matches}
    stages = [
        {
            "pairs": [[places[name] for name in pair] for pair in stage.pairs],
            "byes": [places[name] for name in stage.byes],
            "advancing": [places[advancing(decided[pair])] for pair in stage.pairs if pair in decided],
        }
        for stage in (result.stages if plan.format in ("swiss", "knockout") else ())
    ]
    return {
        "format": plan.format,
        "rounds": result.rounds,
        "roundsKept": kept.rounds,
        "names": list(places),
        "challenger": places[plan.names[0]] if plan.format == "gauntlet" else None,
        "moves": [{"letter": move, "name": rules.NAMES[move]} for move in rules.MOVES],
        "outcomes": [rules.outcome(mine, theirs) for mine in rules.MOVES for theirs in rules.MOVES],
        "stages": stages,
        "pairings": [
            [_side(pairing, places), _side(pairing.flipped(), places), pairing.ties, pairing.drawn, matches]
            for pairing, matches in zip(pairings, kept.matches, strict=True)
        ],
    }


def _side(pairing: Pairing, places: dict[str, int]) -> list[int | str]:
    """Figures are written here, so that they are rounded as in the terminal. page/tournament.js names the fields."""
    figures = cells.rate(pairing.win_rate, 0), cells.rate(pairing.win_rate), cells.signed(pairing.mean_return)
    return [places[pairing.players[0]], pairing.wins, pairing.won, pairing.forfeits[0], *figures]
