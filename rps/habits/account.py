"""Both sides' habits, and what to do about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rps import rules
from rps.habits import wording
from rps.habits.history import History
from rps.habits.search import search
from rps.records import Match

_WORTH_TELLING = 20
"""In return in 1,000 rounds: Kaggle calls a smaller lead a draw."""
_WORTH_A_CHANGE = 100


@dataclass(frozen=True)
class Habit:
    description: str
    gain: float
    """The return in 1,000 rounds of the best reply to it, on rounds that were not used to find it."""
    reply: str = field(repr=False)
    is_ambiguous: bool = field(repr=False)
    """The moves fit both a fixed pattern and an answer to the rival, and the description gives both."""


def habits_of(matches: Sequence[Match], side: int, reader: int | None = 0) -> list[Habit]:
    """The habits of `side`, the largest gain first. The side that is the `reader` is called "you"."""
    names = [None if seat == reader else name for seat, name in enumerate(matches[0].players)]
    voice = wording.Voice(names[side], names[1 - side])
    findings = search(History.of((match.moves[side], match.moves[1 - side]) for match in matches))
    is_ambiguous = len(findings) > 1 and findings[0].is_exact
    descriptions = [wording.description(finding, voice) for finding in findings]
    if is_ambiguous:
        descriptions = ["{}; or, as these moves fit both, {}".format(*descriptions)]
    habits = (
        Habit(description, round(finding.gain, 1), wording.reply(finding, voice), is_ambiguous)
        for description, finding in zip(descriptions, findings, strict=False)
    )
    return sorted((habit for habit in habits if habit.gain >= _WORTH_TELLING), key=lambda habit: -habit.gain)


def next_step(matches: Sequence[Match], habits: Sequence[Sequence[Habit]], reader: int = 0) -> str:
    """One piece of advice for the reader, given the habits of both sides."""
    yours, theirs, rival = habits[reader], habits[1 - reader], matches[0].players[1 - reader]
    scores = [rules.score(match.moves[reader], match.moves[1 - reader]) for match in matches]
    rounds = sum(len(match.moves[0]) for match in matches)
    now = 1000 * sum(wins - losses for wins, losses in scores) / max(rounds, 1)
    if theirs and theirs[0].is_ambiguous:
        return f"Your moves are too regular to show whether {rival} answers them. Analyse `uniform` against it."
    if theirs and theirs[0].gain > now + _WORTH_A_CHANGE:
        worth = f"{theirs[0].gain:+,.0f} in 1,000 rounds, where you now make {now:+z,.0f}"
        return f"Against {rival}, {theirs[0].reply}. That is worth {worth}."
    if theirs:
        return f"You already take about all that {rival}'s habits give. Try a harder opponent."
    if yours:
        return f"{rival} shows no habit to use, so hide your own: choose at random where the first one applies."
    return "Neither side shows a habit beyond luck. More rounds may bring out a faint one."


def two_lines(matches: Sequence[Match]) -> list[str]:
    """The opponent's chief habit and then the reader's, who is the first player of each match."""
    lines = []
    for side, name, user in ((1, matches[0].players[1], "you"), (0, "your bot", "a rival")):
        habits = habits_of(matches, side)
        worth = habits and f"{habits[0].description} (worth {habits[0].gain:+,.0f} in 1,000 rounds to {user})"
        lines.append(worth or f"{name} shows no habit that {user} could use")
    return lines
