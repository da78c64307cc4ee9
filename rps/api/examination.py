"""Play each bot's runs of freeCodeCamp's test, and its fresh matches, for as long as its verdict needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rps.entrants.describe import shipped_opponent
from rps.entrants.entrant import Entrant
from rps.records import Forfeit, Match, Pair
from rps.run.jobs import Block, BlockResult, PlayOptions
from rps.run.runner import Runner
from rps.seats.seat import Mode
from rps.standings.grading import is_sound, needs_explaining
from rps.standings.stopping import LOOKS, OPPONENTS, Chance, Run, is_clear

_DIED = "was dead, since its process had ended after the match before"
_FRESH, _OFFICIAL = ([f"\0{kind}:{key}" for key in OPPONENTS] for kind in ("fresh", "official"))


def examiners() -> list[Entrant]:
    """Each opponent twice, so that a results file keeps the two kinds of match apart, and from a tournament's."""
    return [
        replace(shipped_opponent(key), name=name, copy=copy)
        for copy, names in ((-1, _FRESH), (-2, _OFFICIAL))
        for key, name in zip(OPPONENTS, names, strict=True)
    ]


@dataclass
class Candidate:
    """One bot's matches so far. More may be known than its verdict needs, as after a resume: those are not used."""

    name: str
    chance: Chance
    is_testable: bool
    """freeCodeCamp's test can call it."""
    fixed_runs: int | None
    _matches: dict[tuple[str, int], Match] = field(default_factory=dict)
    _wanted: tuple[int, int] | None = None

    @property
    def pairs(self) -> list[Pair]:
        return [(self.name, examiner) for examiner in _FRESH + _OFFICIAL]

    def add(self, match: Match) -> bool:
        """Was it new?"""
        place = match.players[1], match.number
        is_new, self._wanted = place not in self._matches, None
        kept = self._matches.setdefault(place, replace(match, players=(self.name, match.players[1].partition(":")[2])))
        if match.players[1] == _OFFICIAL[0] and is_sound(kept):  # A run's first match is a fresh one too.
            self._matches[_FRESH[0], match.number] = kept
        return is_new

    def take(self, played: list[Match], rounds: int) -> list[Match]:
        """Add the matches of one block. Returns those that are new."""
        new, number = list(filter(self.add, played)), played[0].number
        if played[0].players[1] in _OFFICIAL and not self._run(_OFFICIAL, number):
            examiner = next(name for name in _OFFICIAL if (name, number) not in self._matches)
            new.append(Match.scored((self.name, examiner), number, rounds, ("", ""), (Forfeit(0, 1, _DIED),)))
            self.add(new[-1])
        return new

    def _run(self, names: list[str], number: int) -> Run:
        """Empty until all of it is played. An official run ends early if the bot dies."""
        run = [self._matches[name, number] for name in names if (name, number) in self._matches]
        return run if len(run) == len(names) or (names is _OFFICIAL and run and run[-1].forfeits) else []

    def _runs(self, names: list[str], count: int) -> list[Run]:
        return [self._run(names, number) for number in range(1, count + 1)]

    def opponents(self, is_official: bool, number: int) -> list[str]:
        """Whom it must play, to complete that run."""
        return _OFFICIAL if is_official else [name for name in _FRESH if (name, number) not in self._matches]

    @property
    def official(self) -> list[Run]:
        return self._runs(_OFFICIAL, self.wanted[0])

    @property
    def fresh(self) -> list[Run]:
        return self._runs(_FRESH, self.wanted[1])

    @property
    def wanted(self) -> tuple[int, int]:
        """How many official runs and fresh ones it needs, by what is known so far."""
        self._wanted = self._wanted or self._count_wanted()
        return self._wanted

    def _count_wanted(self) -> tuple[int, int]:
        if self.fixed_runs:
            return self.fixed_runs * self.is_testable, self.fixed_runs
        # With no chance of its own, a bot's fresh matches differ only by mrugesh's ties.
        few, many = (1, 3) if self.chance == "none" else (2, 8)
        runs: list[Run] = []
        for look in LOOKS if self.is_testable else ():
            runs = self._runs(_OFFICIAL, look)
            if not all(runs):
                return look, few
            if is_clear(runs, self.chance):
                break
        fresh = self._runs(_FRESH, few)
        is_slow = any(forfeit.timed_out for run in fresh for match in run for forfeit in match.forfeits)
        needs_more = all(fresh) and not is_slow and (not runs or needs_explaining(runs, fresh))
        return len(runs), many if needs_more else few

    @property
    def missing(self) -> list[tuple[bool, int]]:
        """Whether each run that is still to be played is official, and its number."""
        kinds = ((True, self.official), (False, self.fresh))
        return [(is_official, number) for is_official, runs in kinds for number, run in enumerate(runs, 1) if not run]


def examine(runner: Runner, candidates: list[Candidate]) -> Iterator[BlockResult]:
    """Bot after bot, so that a run which is stopped has whole rows. Each result holds only matches that are new."""
    by_name = {candidate.name: candidate for candidate in candidates}
    while unfinished := [candidate for candidate in candidates if candidate.missing]:
        for result in runner.run(_blocks(runner, unfinished)):
            played, result.matches = result.matches, []
            if played:
                result.matches = by_name[played[0].players[0]].take(played, runner.settings.rounds)
            yield result


def _blocks(runner: Runner, candidates: list[Candidate]) -> Iterator[Block]:
    """Ends when all that is known to be wanted has been asked for. The last results may call for more."""
    asked: set[tuple[str, bool, int]] = set()
    while True:
        due = ((c, run) for c in candidates for run in c.missing if (c.name, *run) not in asked)
        if (job := next(due, None)) is None:
            return
        candidate, (is_official, number) = job
        asked.add((candidate.name, is_official, number))
        yield block(runner, candidate.name, is_official, number, candidate.opponents(is_official, number))
        candidates = candidates[1:] if not candidates[0].missing else candidates


def block(
    runner: Runner, name: str, is_official: bool, number: int, names: list[str] | None = None, debug: bool = False
) -> Block:
    """In an official run one instance meets all four, under freeCodeCamp's rules."""
    names = names or (_OFFICIAL if is_official else _FRESH)
    in_lockstep = not is_official and not debug and name not in runner.needs_own_process
    options = PlayOptions(Mode(debug, literal=is_official), kept=(name,) * is_official)
    matches = [((name, other), number) for other in names]
    return Block(runner.named([name, *names]), matches, in_lockstep, options=options)
