"""The freeCodeCamp verdict on one bot, and why it came out so."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rps import rules
from rps.records import Match
from rps.standings.intervals import Interval, mean_of
from rps.text import listed

OPPONENTS = ("abbey", "kris", "mrugesh", "quincy")
"""In the order of freeCodeCamp's test."""
PASS_MARK = 60
RUNS = 16

_RESET = 'clear its state when prev_play is "", which is how every match starts'


@dataclass(frozen=True)
class Showing:
    """The matches against one opponent. One that is all ties counts as 0, as it does at freeCodeCamp."""

    win_rate: float | None = None
    interval: Interval | None = None
    pass_share: float = 0.0
    mean_return: float = 0.0

    @property
    def passed(self) -> bool:
        return (self.win_rate or 0) >= PASS_MARK


@dataclass(frozen=True)
class Grade:
    name: str
    passed: bool = False
    opponents: dict[str, Showing] = field(default_factory=lambda: dict.fromkeys(OPPONENTS, Showing()))
    """With a fresh instance for every match."""
    official: dict[str, Showing] = field(default_factory=lambda: dict.fromkeys(OPPONENTS, Showing()))
    """As freeCodeCamp's own test plays."""
    official_pass_share: float = 0.0
    notes: tuple[str, ...] = ()

    @property
    def mean_return(self) -> float:
        return sum(showing.mean_return for showing in self.opponents.values()) / len(OPPONENTS)


def _showing(matches: Sequence[Match]) -> Showing:
    rates = [match.win_rate for match in matches] + [None] * (RUNS - len(matches))
    if all(rate is None for rate in rates):
        return Showing()
    mean = mean_of([rate or 0 for rate in rates])
    share = sum((rate or 0) >= PASS_MARK for rate in rates) / RUNS
    return Showing(mean.value, mean.percent_interval, share, sum(match.match_return for match in matches) / RUNS)


def grade(name: str, fresh: dict[str, list[Match]], official: dict[str, list[Match]], is_fcc_style: bool) -> Grade:
    """Both mappings are by opponent. An official match that crashed, or was never reached, is a failure."""
    showings = {opponent: _showing(fresh[opponent]) for opponent in OPPONENTS}
    finished = {opponent: [match for match in official[opponent] if not match.forfeits] for opponent in OPPONENTS}
    tested = {opponent: _showing(finished[opponent]) for opponent in OPPONENTS}
    runs = [{m.number for m in matches if (m.win_rate or 0) >= PASS_MARK} for matches in finished.values()]
    share = len(set.intersection(*runs)) / RUNS
    passed = all(showing.passed for showing in showings.values())
    notes = _shortfalls(showings, fresh)
    if not is_fcc_style:
        notes.append("freeCodeCamp's own test cannot run it: that needs a Python file with `player(prev_play)`.")
    elif share != passed:
        causes = _causes(showings, tested, fresh, official)
        if causes:
            verdicts = "It passes here, but" if passed else "It fails here, yet"
            notes.append(f"{verdicts} freeCodeCamp's own test would pass it in {round(share * RUNS)} of {RUNS} runs.")
        notes += causes
    if (passed or share) and (luck := _luck(showings, tested, explained=any(_RESET in note for note in notes))):
        notes.append(luck)
    return Grade(name, passed, showings, tested, share, tuple(notes))


def _first_forfeit(matches: dict[str, list[Match]], player: int) -> str:
    for opponent in OPPONENTS:
        for match in sorted(matches[opponent], key=lambda match: match.number):
            for forfeit in match.forfeits:
                if forfeit.player == player:
                    return f"in round {forfeit.round} against {opponent}, it {forfeit.reason}"
    return ""


def _shortfalls(showings: dict[str, Showing], fresh: dict[str, list[Match]]) -> list[str]:
    short = [f"{name} ({s.win_rate or 0:.1f}%)" for name, s in showings.items() if not s.passed]
    notes = [f"It is under {PASS_MARK}% against {listed(short)}."] if short else []
    if forfeit := _first_forfeit(fresh, 0):
        notes.append(f"It forfeits, which loses the rest of the match: {forfeit}.")
    return notes


def _causes(
    showings: dict[str, Showing],
    tested: dict[str, Showing],
    fresh: dict[str, list[Match]],
    official: dict[str, list[Match]],
) -> list[str]:
    """Why the two verdicts differ, with the cure."""
    played = [match for matches in official.values() for match in matches]
    crash, forfeit = _first_forfeit(official, 0), _first_forfeit(fresh, 0)
    opener = official[OPPONENTS[0]]
    if crash and "required positional argument" in crash:
        return ["That test calls `player` with one argument only. Cure: give every other parameter a default."]
    if any(rules.JUNK in match.moves[0] for match in opener) or (forfeit and "not a move" in forfeit):
        return [
            'In that test only exactly "R", "P" and "S" are moves: anything else scores nothing, and may crash '
            'the opponent. Here a plain spelling such as "rock" counts, and a non-move forfeits. '
            'Cure: return "R", "P" or "S" in every round.'
        ]
    leak = f"That test plays one instance against {listed([*OPPONENTS])} in turn, so state leaks between matches"
    if crash and not forfeit:
        return [f"{leak}: {crash}. Cure: {_RESET}."]
    if any(match.moves[0].strip(rules.MOVES) for match in played):
        return [f"{leak}, and in a later one it returns something that is not a move. Cure: {_RESET}."]
    changed = [
        f"{name} ({tested[name].win_rate or 0:.1f}% there, {showings[name].win_rate or 0:.1f}% fresh)"
        for name in OPPONENTS[1:]
        if abs(tested[name].pass_share - showings[name].pass_share) > 0 and _apart(tested[name], showings[name])
    ]
    return [f"{leak}. That changes the result against {listed(changed)}. Cure: {_RESET}."] if changed else []


def _apart(a: Showing, b: Showing) -> bool:
    first, second = a.interval or (0, 0), b.interval or (0, 0)
    return first[1] < second[0] or second[1] < first[0]


def _luck(showings: dict[str, Showing], tested: dict[str, Showing], explained: bool) -> str:
    def shaky(group: dict[str, Showing]) -> list[str]:
        return [f"{round(s.pass_share * RUNS)} of {RUNS} against {n}" for n, s in group.items() if 0 < s.pass_share < 1]

    counts = shaky(showings) or ([] if explained else shaky(tested))
    if not counts:
        return ""
    return (
        f"Passing hangs on luck: the matches that reach {PASS_MARK}% are {listed(counts)}. Random moves, and ties "
        "broken by the order of a set, differ from run to run. Cure: break ties in a fixed order, explore less, "
        "or win by a wider margin."
    )
