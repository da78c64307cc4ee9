"""A knockout, stage by stage."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from rps.api.scoreboard import TournamentResult
from rps.records import Pair, Pairing
from rps.schedule import advancing, stage_count
from rps.views import cells
from rps.views.short_names import shortened

SEEDS = "Seeds, in brackets, follow the order of entry."
RULE = "The figures are matches won; a draw goes to the higher total return, then to the higher seed."

_LAST_STAGES = ("Final", "Semi-finals", "Quarter-finals")
_LEAST_NAME_WIDTH = 8


def stage_names(result: TournamentResult) -> list[str]:
    """Of the stages so far of a knockout or a Swiss."""
    count = stage_count(len(result.plan.names))
    if result.plan.format == "knockout":
        names = [*_LAST_STAGES, *(f"Last {2 ** (left + 1)}" for left in range(len(_LAST_STAGES), count))][:count][::-1]
    else:
        names = [f"Stage {number}" for number in range(1, count + 1)]
    return names[: len(result.stages)]


def decided(result: TournamentResult) -> dict[Pair, Pairing]:
    return {pairing.players: pairing for pairing in result.pairings if pairing.matches == result.plan.matches}


def tiebreak(pairing: Pairing) -> str:
    """How a pairing was settled, if not by matches won."""
    return "" if pairing.won != pairing.lost else "on seeding" if pairing.wins == pairing.losses else "on return"


def bracket_lines(result: TournamentResult, width: int = 80) -> Iterator[Text]:
    plan, pairings = result.plan, decided(result)
    seed_width, won_width = len(f"({len(plan.names)})"), max(3, len(str(plan.matches)))
    # A line holds two names, since the winner's is repeated.
    room = width - seed_width - won_width - len("     ─┬─  on seeding")
    short = shortened(plan.names, max(_LEAST_NAME_WIDTH, room // 2))
    name_width = max(map(cell_len, short.values()))
    seeded = {
        name: f"{f'({seed})':>{seed_width}} {set_cell_size(short[name], name_width)}"
        for seed, name in enumerate(plan.names, 1)
    }

    def line(name: str, won: int | str, *rest: str | tuple[str, str]) -> Text:
        return Text.assemble(f"  {seeded[name]} {won:>{won_width}} ", *rest)

    yield Text("Bracket", "bold")
    for title, stage in zip(stage_names(result), result.stages, strict=True):
        yield Text(f"\n{title}", "bold")
        for name in stage.byes:
            yield line(name, "", "─── ", ("bye", "dim"))
        for pair in stage.pairs:
            if p := pairings.get(pair):
                yield line(
                    pair[0], p.won, "─┬─ ", (short[advancing(p)], "bold green"), (f" {tiebreak(p)}".rstrip(), "dim")
                )
            else:
                yield line(pair[0], "", "─┬─ ?")
            yield line(pair[1], p.lost if p else "", "─┘")
    yield cells.note(f"{SEEDS} {RULE}")
