"""A rock-paper-scissors competition harness: `rps.play(a, b)`, `rps.tournament([...])`.

Every seat's process imports this package, so each name is imported only when it is first used.
"""

from rps.version import __version__ as __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.api.analyse import Analysis as Analysis
    from rps.api.analyse import analyse as analyse
    from rps.api.benchmark import benchmark as benchmark
    from rps.api.challenge import challenge as challenge
    from rps.api.check import check as check
    from rps.api.compare import compare as compare
    from rps.api.evolve import Evolution as Evolution
    from rps.api.evolve import evolve as evolve
    from rps.api.export import export as export
    from rps.api.play import PlayResult as PlayResult
    from rps.api.play import play as play
    from rps.api.season import SeasonResult as SeasonResult
    from rps.api.season import season as season
    from rps.api.tournament import TournamentResult as TournamentResult
    from rps.api.tournament import report as report
    from rps.api.tournament import tournament as tournament
    from rps.errors import RpsError as RpsError
    from rps.habits import Habit as Habit
    from rps.records import Forfeit as Forfeit
    from rps.records import Match as Match
    from rps.records import Pairing as Pairing
    from rps.standings.ranking import Standing as Standing

_HOMES = {
    "analyse": "api.analyse",
    "Analysis": "api.analyse",
    "benchmark": "api.benchmark",
    "challenge": "api.challenge",
    "check": "api.check",
    "compare": "api.compare",
    "evolve": "api.evolve",
    "Evolution": "api.evolve",
    "export": "api.export",
    "play": "api.play",
    "PlayResult": "api.play",
    "report": "api.tournament",
    "season": "api.season",
    "SeasonResult": "api.season",
    "tournament": "api.tournament",
    "TournamentResult": "api.tournament",
    "RpsError": "errors",
    "Habit": "habits",
    "Forfeit": "records",
    "Match": "records",
    "Pairing": "records",
    "Standing": "standings.ranking",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name in ("env", "fcc"):
        return import_module(f"rps.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'rps' has no attribute {name!r}")
    return getattr(import_module(f"rps.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "fcc", "__version__"]
