"""A knockout, stage by stage."""

from collections.abc import Iterator

from rich.text import Text

from rps.api.scoreboard import TournamentResult
from rps.schedule import advancing, stage_count
from rps.views import cells

_LAST_STAGES = ("Final", "Semi-finals", "Quarter-finals")


def bracket_lines(result: TournamentResult) -> Iterator[Text]:
    plan = result.plan
    decided = {pairing.players: pairing for pairing in result.pairings if pairing.matches == plan.matches}
    seeds = {name: f"({place}) {name}" for place, name in enumerate(plan.names, 1)}
    width = min(28, max(map(len, seeds.values())))
    yield Text("Bracket", "bold")
    for left, stage in zip(range(stage_count(len(plan.names)) - 1, -1, -1), result.stages, strict=False):
        yield Text(f"\n{_LAST_STAGES[left] if left < len(_LAST_STAGES) else f'Last {2 ** (left + 1)}'}", "bold")
        for name in stage.byes:
            yield Text.assemble(f"  {seeds[name]:<{width}} {'':>3} ─── ", ("bye", "dim"))
        for pair in stage.pairs:
            p = decided.get(pair)
            won = (p.won, p.lost) if p else ("", "")
            how = " on seeding" if p and p.wins == p.losses else " on return"
            winner = Text.assemble((advancing(p), "bold green"), (how * (p.won == p.lost), "dim")) if p else "?"
            yield Text.assemble(f"  {seeds[pair[0]]:<{width}} {won[0]:>3} ─┬─ ", winner)
            yield Text(f"  {seeds[pair[1]]:<{width}} {won[1]:>3} ─┘")
    yield cells.note(
        "Seeds, in brackets, follow the order of entry. The figures are matches won; a draw goes to the higher "
        "total return, then to the higher seed."
    )
