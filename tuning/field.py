"""Whom the fit plays, and who is held out from it."""

import builtins
import hashlib
import json
import random
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import click

import rps
from bots.ensemble import MOVES, Ensemble, Floats
from rps.entrants.entrant import Entrant
from rps.entrants.naming import roster_of
from rps.entrants.styles import BotSpec, Player
from rps.rules import read_move
from tuning.sparring import Strategy, draw_opponent

ROUNDS = 1000

# Never played here, so that they can show whether the gate is general.
HELD_OUT_ROSHAMBO = frozenset(
    {
        *("actr_lag2_decay", "boom", "driftbot", "granite", "halbot", "marble", "mod1bot"),
        *("piedra", "predbot", "robertot", "sunCrazybot", "sweetrock", "zq_move"),
    }
)
# Never played here either: met again and again, their moves would seep into the weights.
FIXED_SEQUENCES = frozenset({"debruijn81", "pibot", "textbot"})
CHAMPIONS = ("dllu1", "IO2", "Areyoualucker", "CentrifugalBumblepuppy")  # how their files' names start

SHARES = {"population": 50, "roshambo": 21, "sparring": 27, "earlier self": 2}  # of the matches
FILE_STYLES = ("fcc", "kaggle", "rpscontest")
SURVEY_SECONDS = 0.15  # a bot that needs more for a match costs more than it teaches


class Member(NamedTuple):
    """A real opponent, with the returns that the gate and `abbey` made against it in the survey."""

    entrant: Entrant
    ours: float
    abbeys: float

    @property
    def group(self) -> str:
        if self.ours >= 950:
            return "solved"
        if self.ours < 100 and self.abbeys < -100:
            return "strong"
        return "beaten" if self.ours >= 60 else "near random"


GROUP_WEIGHTS = {"strong": 10, "beaten": 6, "solved": 1, "near random": 1.5}


def is_held_out(file_name: str) -> bool:
    """The champions, and a quarter of the rest."""
    return file_name.startswith(CHAMPIONS) or hashlib.sha256(file_name.encode()).digest()[0] % 4 == 0


def population(names: Sequence[str], weights: Floats, survey: Path | None, seed: int) -> list[Member]:
    """The bot files that are named, less those that are held out, forfeit or are slow.

    Two confined matches against each find that out. It takes minutes, so the returns may be kept in a file.
    """
    paths = [entrant.path for entrant in roster_of(names).entrants if entrant.style in FILE_STYLES and entrant.path]
    paths = [path for path in paths if not is_held_out(path.name)]
    if not paths:
        if names:
            raise rps.RpsError("None of those is a Python bot that is not held out.")
        return []
    if survey and survey.exists():
        returns = json.loads(survey.read_text())
    else:
        bot = Ensemble(weights)

        def surveyor(prev_play: str) -> str:
            return bot(prev_play)

        ours, abbeys = (
            rps.benchmark(player, paths, matches=1, seed=seed, jobs=1, match_time=SURVEY_SECONDS).opponents
            for player in (surveyor, "abbey")
        )
        returns = {name: (ours[name], abbeys[name]) for name in ours if name in abbeys}
        if survey:
            survey.write_text(json.dumps(returns))
    return [Member(entrant, *returns[entrant.name]) for entrant in roster_of(paths).entrants if entrant.name in returns]


def roshambo_bots() -> list[Entrant]:
    left_out = HELD_OUT_ROSHAMBO | FIXED_SEQUENCES
    return [entrant for entrant in roster_of(["roshambo:all"]).entrants if entrant.command[0] not in left_out]


def load(entrant: Entrant, seed: int) -> Player:
    """A fresh instance in this process, which halves the cost of a match."""
    spec = BotSpec(entrant.style, str(entrant.path), "bot", entrant.source, None, {}, entrant.command, ROUNDS, False)
    namespace = {"__name__": spec.module, "__builtins__": vars(builtins) | {"print": lambda *_, **__: None}}
    player: Player = import_module(f"rps.entrants.styles.{entrant.style}").load(namespace, spec, seed).player
    return player


def strategy_of(make: Callable[..., Player], *arguments: object) -> Strategy:
    """A bot that fails must not end a long fit, so it plays rock for the rest of the match."""
    player: Player | None = None

    def play(own: list[int], rival: list[int]) -> int:
        nonlocal player
        try:
            player = player or make(*arguments)
            return MOVES.index(read_move(player(MOVES[rival[-1]] if rival else "")) or "?")
        except (Exception, SystemExit) as error:
            click.echo(f"An opponent failed in round {len(own) + 1}: {error!r}", err=True)
            player = lambda _: "R"  # noqa: E731
            return 0

    return play


def opponents(rng: random.Random, members: list[Member], weights: Floats) -> Iterator[tuple[str, Strategy]]:
    """Opponents without end, each with the name of its group. `weights` is read as the fit changes it."""
    classics = roshambo_bots()
    shares = {source: share for source, share in SHARES.items() if members or source != "population"}
    chances = [GROUP_WEIGHTS[member.group] for member in members]
    selves = [weights.copy()]
    while True:
        seed = rng.getrandbits(31)
        random.seed(seed)  # the last opponent may have seeded it with a constant
        match rng.choices(list(shares), list(shares.values()))[0]:
            case "population":
                member = rng.choices(members, chances)[0]
                yield member.group, strategy_of(load, member.entrant, seed)
            case "roshambo":
                yield "roshambo", strategy_of(load, rng.choice(classics), seed)
            case "sparring":
                yield draw_opponent(rng)
            case "earlier self":
                yield "earlier self", strategy_of(Ensemble, rng.choice(selves))
                selves.append(weights.copy())
