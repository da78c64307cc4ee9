"""What `rps tournament` and `rps report` print."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from rps.api.scoreboard import TournamentResult
from rps.text import counted
from rps.views import cells
from rps.views.bracket import bracket_lines
from rps.views.cross_table import cross_table

_RANKED_BY = {"return": "mean return", "win-rate": "win rate", "points": "points", "elo": "Elo"}


def heading(result: TournamentResult) -> str:
    plan = result.plan
    matches = counted(plan.matches, "match", "matches")
    return (
        f"{plan.format.capitalize()} of {counted(len(plan.names), 'entrant')}: "
        f"{matches} of {counted(result.rounds, 'round')} a pairing"
    )


def ranking_rule(result: TournamentResult) -> str:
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
        yield from (Text(), *_standings(result, width), Text())
        yield from bracket_lines(result) if result.plan.format == "knockout" else cross_table(result, width)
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


def _standings(result: TournamentResult, width: int) -> Iterator[RenderableType]:
    rank_by = result.plan.rank_by
    margins = [cells.margin(s.return_interval) for s in result.standings]
    margin_width = max(map(len, margins))
    rows = [
        [
            Text(f"{'~' * s.within_noise_of_next}{s.rank}"),
            Text(s.name, "bold"),
            *[Text(f"{s.elo:.0f}{cells.margin(s.elo_interval)}")] * (rank_by == "elo"),
            *[Text(f"{s.points:g}")] * (rank_by == "points"),
            Text(cells.rate(s.win_rate)),
            Text.assemble(cells.signed(s.mean_return), (f" {margin:>{margin_width}}" * bool(margin_width), "dim")),
            Text(f"{s.won}-{s.drawn}-{s.lost}"),
            Text(s.worst_opponent or cells.DASH),
            Text(str(s.forfeits), "red" if s.forfeits else "dim"),
            Text(cells.duration(s.seconds_a_move)),
        ]
        for s, margin in zip(result.standings, margins, strict=True)
    ]
    extra = {"elo": ["Elo"], "points": ["Pts"]}.get(rank_by, [])
    headings = [
        "#",
        "<Entrant",
        *extra,
        "Win\n%",
        "Mean\nreturn",
        "W-D-L",
        "<Worst\nopponent",
        "For-\nfeits",
        "Time\na move",
    ]
    # Where the terminal is narrow, the worst opponent's name is cut before an entrant's own is folded.
    widths = [
        max(*(row[column].cell_len for row in rows), *map(len, heading.lstrip("<").split("\n")))
        for column, heading in enumerate(headings)
    ]
    room = max(len("opponent"), width - sum(widths) - len(widths) + 1 + widths[-3])
    table = cells.table(*headings)
    table.padding = (0, 0, 0, 0)
    table.columns[-3].no_wrap = True
    for row in rows:
        row[-3].truncate(room, overflow="ellipsis")
        table.add_row(*row)
    yield table
    yield cells.note(
        f"{ranking_rule(result)} Win % leaves out ties. Return is wins less losses in a match; ± is a 95% "
        "interval. W-D-L counts matches. ~ marks an entrant within noise of the next."
    )
