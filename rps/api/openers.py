"""Screen a tournament's callables by their first real matches, since they would remember a trial move."""

from collections.abc import Iterator

from rps import schedule
from rps.records import Fault, Pair
from rps.results.plan import Plan
from rps.run.jobs import BlockResult, Screening
from rps.run.pending import PendingMatches
from rps.run.runner import Runner


class Openers:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._played: dict[Pair, BlockResult] = {}

    def screen(self, plan: Plan) -> dict[str, Fault]:
        """The callables that cannot make a first move. Only one with nobody to meet at first is given a trial."""
        entrants = self._runner.entrants
        untried = [name for name in plan.names if entrants[name].function]
        pairs = (
            next(schedule.stages(plan.format, plan.names, plan.candidates, {})).pairs
            if untried and plan.names[1:]
            else []
        )
        unfit: dict[str, Fault] = {}
        while untried:
            name = untried.pop(0)
            pair = next((pair for pair in pairs if name in pair and unfit.keys().isdisjoint(pair)), None)
            if pair is None:
                for result in self._runner.run([Screening(self._runner.named([name]))]):
                    unfit |= result.unfit
                continue
            (self._played[pair],) = self._runner.play(PendingMatches([pair], range(1, 2)))
            for forfeit in self._played[pair].matches[0].forfeits:
                if forfeit.round == 1 and pair[forfeit.player] in (name, *untried):
                    unfit[pair[forfeit.player]] = Fault(forfeit.reason, forfeit.cause)
            untried = [other for other in untried if other not in pair]
        return unfit

    def play(self, pending: PendingMatches) -> Iterator[BlockResult]:
        """As the runner does, but a match that was played in screening is not played again."""
        for pair in filter(self._played.__contains__, pending.pairs):
            result = self._played.pop(pair)
            pending.note(result.matches[0])
            yield result
        yield from self._runner.play(pending)
