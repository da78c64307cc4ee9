"""What `rps tournament` and `rps report` print."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from rps.api.scoreboard import TournamentResult
from rps.standings.ranking import Standing, rank
from rps.text import counted
from rps.views import cells
from rps.views.bracket import bracket_lines
from rps.views.cross_table import cross_table, runner_table
from rps.views.short_names import shortened

_RANKED_BY = {"return": "mean return", "win-rate": "win rate", "points": "points", "elo": "Elo"}
_NASH_RULE = "Ranked by Nash return, the mean return against the equilibrium mix of opponents, then by Nash weight."
_ENTRANT, _WORST, _TIME = "<Entrant", "<Worst\nopponent", "Time\na move"
_LEAST_NAME_WIDTH = 10


def heading(result: TournamentResult) -> str:
    plan = result.plan
    matches = counted(plan.matches, "match", "matches")
    who = counted(len(plan.names), "entrant")
    if plan.unranked:
        who = f"{plan.candidates:,} against {counted(len(plan.unranked), 'opponent')}"
    return f"{plan.format.capitalize()} of {who}: {matches} of {counted(result.rounds, 'round')} a pairing"


def ranking_rule(result: TournamentResult) -> str:
    if result.plan.rank_by == "nash":
        return _NASH_RULE
    key = _RANKED_BY[result.plan.rank_by]
    rules = {
        "knockout": f"Ranked by the stage reached, then by {key}.",
        "swiss": f"Ranked by {key}, then by the sum of opponents' points, then by mean return.",
    }
    return rules.get(result.plan.format, f"Ranked by {key}.")


def tables(result: TournamentResult, width: int) -> Iterator[RenderableType]:
    yield cells.title(heading(result), result.seed)
    if result.matches_reused and result.matches_played:
        yield Text(f"{result.matches_played:,} matches played now, {result.matches_reused:,} from the results file")
    if result.matches_missing:
        yield Text(f"Standings so far: {counted(result.matches_missing, 'match', 'matches')} not played", "yellow")
    if result.pairings:
        standings = rank(result.plan, result.pairings, result.stages, with_elo=False)
        yield from (Text(), *_standings(result, standings, width), Text())
        if result.plan.format == "knockout":
            yield from bracket_lines(result, width)
        elif len(standings) == 1:
            yield from runner_table(result, width)
        else:
            yield from cross_table(result, [standing.name for standing in standings], width)
    elif not result.matches_missing:
        yield Text("Fewer than two entrants can play, so there are no standings.", "yellow")
    byes = [(name, f"stage {n}") for n, stage in enumerate(result.stages, 1) for name in stage.byes]
    yield from cells.section("Byes, each worth a pairing won", byes if result.plan.format == "swiss" else [])
    yield from cells.forfeits(result.pairings)
    yield from cells.absences("Excluded", result.excluded)
    yield from cells.section("Files chosen", ((name, " ".join(said)) for name, said in result.plan.remarks.items()))
    yield from cells.copies(result.plan.copies)
    yield from cells.absences("Passed over", result.plan.passed_over)
    yield from cells.data_files(result.plan.data_files)


def _ranking_figures(standing: Standing, rank_by: str) -> dict[str, str]:
    """By heading: what the ranking goes by, where the table would not show it anyway."""
    if standing.nash_return is not None:
        return {"Nash\nreturn": cells.signed(standing.nash_return), "Nash\nweight": f"{standing.nash_weight:.3f}"}
    if rank_by == "elo":
        return {"Elo": f"{standing.elo:.0f}{cells.margin(standing.elo_interval)}"}
    return {"Pts": f"{standing.points:g}"} if rank_by == "points" else {}


def _standings(result: TournamentResult, standings: list[Standing], width: int) -> Iterator[RenderableType]:
    margins = [cells.margin(s.return_interval, s.mean_return) for s in standings]
    margin_width = max(map(len, margins))
    rows = [
        {
            "#": Text(f"{'~' * s.within_noise_of_next}{s.rank}"),
            _ENTRANT: Text(s.name, "bold"),
            **{heading: Text(figure) for heading, figure in _ranking_figures(s, result.plan.rank_by).items()},
            "Win\n%": Text(cells.rate(s.win_rate)),
            "Mean\nreturn": Text.assemble(
                cells.signed(s.mean_return) if s.won + s.drawn + s.lost else cells.DASH,
                (f" {margin:>{margin_width}}" * bool(margin_width), "dim"),
            ),
            "W-D-L": Text(f"{s.won}-{s.drawn}-{s.lost}"),
            _WORST: Text(s.worst_opponent or cells.DASH),
            "For-\nfeits": Text(str(s.forfeits), "red" if s.forfeits else "dim"),
            _TIME: Text(cells.duration(s.seconds_a_move)),
        }
        for s, margin in zip(standings, margins, strict=True)
    ]
    widths = {h: max(*(row[h].cell_len for row in rows), *map(len, h.lstrip("<").split("\n"))) for h in rows[0]}

    def spare() -> int:
        return width + 1 - sum(widths.values()) - len(widths)

    # An entrant's own name is never cut, since this is where to read it whole. The rest give way before it folds far.
    widths[_WORST] = max(min(_LEAST_NAME_WIDTH, widths[_WORST]), widths[_WORST] + min(spare(), 0))
    for heading, least in ((_TIME, 2 * _LEAST_NAME_WIDTH), (_WORST, _LEAST_NAME_WIDTH)):
        if spare() < 0 and widths[_ENTRANT] + spare() < least:
            del widths[heading]
    worst = shortened(result.plan.names, widths.get(_WORST, width))
    table = cells.table(*widths)
    table.padding = (0, 0, 0, 0)
    for column, heading in zip(table.columns, widths, strict=True):
        column.no_wrap = heading != _ENTRANT
    for row, s in zip(rows, standings, strict=True):
        row[_WORST] = Text(worst.get(s.worst_opponent or "", cells.DASH))
        table.add_row(*(row[heading] for heading in widths))
    yield table
    yield cells.note(
        f"{ranking_rule(result)} Win % leaves out ties. Return is wins less losses in a match; ± is a 95% "
        "interval. W-D-L counts matches. ~ marks an entrant within noise of the next."
    )
