"""A tournament as one web page that needs nothing else. Its template, style and scripts are in page/."""

from importlib import resources

from rps.api.scoreboard import TournamentResult
from rps.api.season import SeasonResult
from rps.errors import import_extra
from rps.records import Pairing
from rps.text import counted
from rps.version import __version__
from rps.views import bracket, cells, web_data
from rps.views import season as season_view
from rps.views.standings import heading, ranking_rule
from rps.views.web_moves import MatchSource, replays

MOST_IN_ROUND_ROBIN = 250
"""Entrants in the cross-table. Only a round-robin needs a limit, as its pairings grow with the square."""


def page(
    result: TournamentResult,
    stored: MatchSource,
    *,
    title: str | None = None,
    season: SeasonResult | None = None,
    has_seeds: bool = True,
) -> str:
    """With a season, `result` is its latest week. Without `has_seeds`, the seed and the order of entry mean nothing."""
    jinja2 = import_extra("jinja2", "plot")
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    names = [*(standing.name for standing in result.standings), *result.plan.unranked]
    places = {name: place for place, name in enumerate(names)}
    crossed = min(len(places), MOST_IN_ROUND_ROBIN) if result.plan.format == "round-robin" else len(places)
    worst = _worst_pairings(result)
    # Past the cross-table's limit, an entrant still has the pairing that its row leads to.
    linked = {frozenset(pairing.players) for pairing in worst.values()}
    pairings = [
        p
        for p in result.pairings
        if max(map(places.__getitem__, p.players)) < crossed or frozenset(p.players) in linked
    ]
    kept = replays(result.plan, pairings, stored)
    described = heading(result) + f", seed {result.seed}" * has_seeds
    summary = season_view.heading(season) if season else described
    title = title or result.plan.title
    title, subtitle = (title, summary) if title else summary.split(": ", 1)
    html: str = environment.get_template("report.html").render(
        result=result,
        plan=result.plan,
        season=season,
        seed=result.seed if has_seeds else None,
        title=title,
        subtitle=subtitle,
        heading=described,
        ranking_rule=ranking_rule(result),
        places=places,
        worst=worst,
        forfeits=_forfeit_lines(result.pairings),
        excluded=[(absence.name, absence.reason) for absence in result.excluded],
        passed_over=[(absence.name, absence.reason) for absence in result.plan.passed_over],
        matches_kept=max(map(len, kept.matches), default=0),
        lacks_matches=any(len(matches) < p.matches for p, matches in zip(pairings, kept.matches, strict=True)),
        rounds_kept=kept.rounds,
        data=web_data.of_tournament(result, places, pairings, kept, has_seeds)
        | {"crossed": crossed, "show": web_data.of_show(result, season)},
        version=__version__,
        bracket=bracket,
        cells=cells,
        season_view=season_view,
        counted=counted,
        source=_source,
    )
    return html


def _source(name: str) -> str:
    return (resources.files("rps.views") / "page" / name).read_text(encoding="utf-8")


def _worst_pairings(result: TournamentResult) -> dict[str, Pairing]:
    """Each from the side of the entrant that it is the worst for."""
    worst = {standing.name: standing.worst_opponent for standing in result.standings}
    return {
        name: pairing.flipped() if side else pairing
        for pairing in result.pairings
        for side, name in enumerate(pairing.players)
        if worst.get(name) == pairing.players[1 - side]
    }


def _forfeit_lines(pairings: list[Pairing]) -> list[tuple[str, str]]:
    """The terminal's lines, with the opponent's name between the marks that keep its direction to itself."""
    marked = (
        pairing._replace(players=(f"\u2068{pairing.players[0]}\u2069", f"\u2068{pairing.players[1]}\u2069"))
        for pairing in pairings
        if any(pairing.forfeits)
    )
    return [(name[1:-1], text) for name, text in cells.forfeit_lines(marked)]
