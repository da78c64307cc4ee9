"""The freeCodeCamp verdict on one bot, and why it came out so."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rps import rules
from rps.records import Forfeit, Match
from rps.standings.intervals import Interval, mean_of
from rps.standings.stopping import OPPONENTS, PASS_MARK, Run, is_passed, is_won, verdict_of
from rps.text import listed

Verdict = Literal["pass", "lucky", "fail", "no entry"]

_RESET = 'Cure: clear its state when prev_play is "", which is how every match starts.'
_IN_TURN = f"freeCodeCamp's test plays one instance against {listed([*OPPONENTS])} in turn"
_ONLY_MOVES = 'Cure: return "R", "P" or "S" in every round.'


@dataclass(frozen=True)
class Showing:
    """The matches against one opponent. One that is all ties counts as 0, as it does at freeCodeCamp."""

    win_rate: float | None = None
    interval: Interval | None = None
    pass_share: float = 0.0
    mean_return: float | None = None
    matches: int = 0

    @property
    def passed(self) -> bool:
        return (self.win_rate or 0) >= PASS_MARK


@dataclass(frozen=True)
class Grade:
    name: str
    verdict: Verdict
    file: str | None = None
    """What was played."""
    notes: tuple[str, ...] = ()
    """The cause comes first."""
    runs: int = 0
    passes: int = 0
    official: dict[str, Showing] = field(default_factory=lambda: dict.fromkeys(OPPONENTS, Showing()))
    """As freeCodeCamp's own test plays."""
    opponents: dict[str, Showing] = field(default_factory=lambda: dict.fromkeys(OPPONENTS, Showing()))
    """With a fresh instance for every match."""
    habits: tuple[str, ...] = ()
    """For a bot that is graded alone and falls short: its worst opponent's chief habit, and its own."""
    seconds_a_move: float | None = None

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    @property
    def official_pass_share(self) -> float:
        return self.passes / (self.runs or 1)

    @property
    def mean_return(self) -> float | None:
        returns = [showing.mean_return for showing in self.opponents.values() if showing.mean_return is not None]
        return sum(returns) / len(returns) if returns else None


def against(opponent: str, runs: Iterable[Run]) -> list[Match]:
    return [match for run in runs for match in run if match.players[1] == opponent]


def _showing(matches: Sequence[Match], count: int) -> Showing:
    """Of `count` matches, those that are missing count as lost."""
    rates = [match.win_rate for match in matches] + [None] * (count - len(matches))
    if all(rate is None for rate in rates):
        return Showing(matches=count)
    mean = mean_of([rate or 0 for rate in rates])
    share = sum((rate or 0) >= PASS_MARK for rate in rates) / count
    return Showing(mean.value, mean.percent_interval, share, sum(m.match_return for m in matches) / count, count)


def _showings(runs: Sequence[Run], with_forfeits: bool) -> dict[str, Showing]:
    return {
        name: _showing([m for m in against(name, runs) if with_forfeits or not m.forfeits], len(runs))
        for name in OPPONENTS
    }


def needs_explaining(official: Sequence[Run], fresh: Sequence[Run]) -> bool:
    """Do fresh instances fall on the other side of the mark? Then it takes more of them to say why."""
    tested, alone = _showings(official, False), _showings(fresh, True)
    return any(_finishes(name, official) and tested[name].passed != alone[name].passed for name in OPPONENTS)


def grade(name: str, official: Sequence[Run], fresh: Sequence[Run], obstacle: str = "") -> Grade:
    """Each of `fresh` has a match against each opponent. An `obstacle` keeps the real test from running the bot."""
    tested, alone = _showings(official, False), _showings(fresh, True)
    passes = sum(map(is_passed, official))
    verdict = "fail" if obstacle else verdict_of(passes, len(official))
    # Where matches crashed, it is the fresh ones that say how strong the bot is.
    whole = {name: tested[name] for name in OPPONENTS if _finishes(name, official)}
    notes = [*_faults(official, fresh), *_shortfalls(alone | whole, verdict)]
    notes += _leaks({name: (whole[name], alone[name]) for name in whole if _finishes(name, fresh)}, verdict)
    notes += _luck(whole, verdict)
    if obstacle and passes:
        obstacle += f" But for that, it would pass {passes} of {len(official)} runs."
    played = [match for run in (*official, *fresh) for match in run]
    moves = sum(match.rounds_played for match in played)
    return Grade(
        name,
        verdict,
        notes=(*filter(None, [obstacle]), *notes),
        runs=len(official),
        passes=0 if obstacle else passes,
        official=tested,
        opponents=alone,
        seconds_a_move=sum(match.seconds[0] for match in played) / moves if moves else None,
    )


def with_hint(reason: str, round: int) -> str:
    is_empty = "KeyError: ''" in reason or (round == 1 and ("'' is not in" in reason or "string index" in reason))
    return reason + "; prev_play is empty in round 1" * is_empty


def _first_forfeit(runs: Sequence[Run]) -> tuple[Match, Forfeit] | None:
    """The bot's own."""
    return next(((m, f) for run in runs for m in run for f in m.forfeits if f.player == 0), None)


def _told(match: Match, forfeit: Forfeit) -> str:
    return f"in round {forfeit.round} against {match.players[1]}, it {with_hint(forfeit.reason, forfeit.round)}"


def _faults(official: Sequence[Run], fresh: Sequence[Run]) -> Iterator[str]:
    """Crashes and non-moves, with the cure."""
    crash, forfeit = _first_forfeit(official), _first_forfeit(fresh)
    odd = next((match for run in official for match in run if set(match.moves[0]) - set(rules.MOVES)), None)
    upset = next((match for run in official for match in run if match.forfeits), None)
    is_non_move = forfeit is not None and "not a move" in forfeit[1].reason
    if crash and "required positional argument" in crash[1].reason and not crash[0].moves[0] and not forfeit:
        yield (
            f"freeCodeCamp's test calls `player` with one argument only: {_told(*crash)}. "
            "Cure: take the opponent's last move first, and give every other parameter a default."
        )
    elif crash:
        count = sum(_first_forfeit([run]) is not None for run in official)
        yield f"It crashes freeCodeCamp's test in {count} of {len(official)} runs: {_told(*crash)}."
        if not forfeit and count > len(official) / 2 and crash[0].players[1] != OPPONENTS[0]:
            yield f"A fresh instance does not. {_IN_TURN}, so state leaks between matches. {_RESET}"
    elif upset and not odd:
        yield f"It crashes freeCodeCamp's test: {upset.players[1]} cannot read its answer. {_ONLY_MOVES}"
    if odd or is_non_move:
        example = f": {_told(*forfeit)}" if forfeit and is_non_move else ""
        effect = f"and crashes {upset.players[1]}" if upset and not crash else "and may crash the opponent"
        is_late = odd and not forfeit and odd.players[1] != OPPONENTS[0]
        leak = f"It happens only after the first match, so state leaks between them. {_RESET}"
        yield (
            f'It does not always return exactly "R", "P" or "S"{example}. In freeCodeCamp\'s test anything else scores '
            f"nothing, {effect}; in a tournament a non-move forfeits. {leak if is_late else _ONLY_MOVES}"
        )
    elif forfeit and not crash:
        yield f"With fresh state it forfeits, which loses the rest of the match: {_told(*forfeit)}."


def _shortfalls(showings: dict[str, Showing], verdict: Verdict) -> Iterator[str]:
    short = [f"{name} ({s.win_rate or 0:.1f}%)" for name, s in showings.items() if not s.passed]
    if short and verdict != "pass":
        yield f"It is under {PASS_MARK}% against {listed(short)}."


def _leaks(showings: dict[str, tuple[Showing, Showing]], verdict: Verdict) -> Iterator[str]:
    """What its earlier matches do to the later ones. Each opponent has a showing in the test, and a fresh one."""
    differing = {
        f"{name} ({tested.win_rate or 0:.1f}% there, {alone.win_rate or 0:.1f}% fresh)": (tested, alone)
        for name, (tested, alone) in showings.items()
        if name != OPPONENTS[0] and _apart(tested, alone)
    }
    worse = [text for text, (tested, alone) in differing.items() if alone.pass_share > tested.pass_share]
    better = [text for text, (tested, alone) in differing.items() if tested.passed and not alone.passed]
    if worse and verdict != "pass":
        yield f"{_IN_TURN}, so state leaks between matches. That costs it against {listed(worse)}. {_RESET}"
    elif better and verdict != "fail":
        yield (
            f"It relies on the order of the matches: {_IN_TURN}, and that helps it against {listed(better)}. "
            "In a tournament every match starts afresh."
        )


def _finishes(opponent: str, runs: Sequence[Run]) -> bool:
    return 0 < len(runs) == sum(not match.forfeits for match in against(opponent, runs))


def _apart(a: Showing, b: Showing) -> bool:
    first, second = (s.interval or (s.win_rate or 0, s.win_rate or 0) for s in (a, b))
    return first[1] < second[0] or second[1] < first[0]


def _luck(tested: dict[str, Showing], verdict: Verdict) -> Iterator[str]:
    shaky = [
        f"{round(s.pass_share * s.matches)} of {s.matches} against {n}" for n, s in tested.items() if s.pass_share < 1
    ]
    if verdict == "lucky" and shaky:
        yield (
            f"Passing hangs on luck: the matches that reach {PASS_MARK}% are {listed(shaky)}. Random moves, and ties "
            "broken by the order of a set, differ from run to run. Cure: break ties in a fixed order, explore less, "
            "or win by a wider margin."
        )


def worst_matches(official: Sequence[Run], fresh: Sequence[Run]) -> list[Match]:
    """The sound matches against the opponent that it does worst against, unless it won them all."""
    for runs in (official, fresh):
        groups = [[m for m in against(name, runs) if is_sound(m)] for name in OPPONENTS]
        if lost := [group for group in groups if not all(map(is_won, group))]:
            return min(lost, key=lambda group: _showing(group, len(group)).win_rate or 0)
        if all(groups):
            break
    return []


def is_sound(match: Match) -> bool:
    return not match.forfeits and set(match.moves[0]) <= set(rules.MOVES)
