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
_NEARLY_ALL = 950


@dataclass(frozen=True)
class Habit:
    description: str
    gain: float
    """The return in 1,000 rounds of the best reply to it, on rounds that were not used to find it."""
    reply: str = field(repr=False)
    """How the rival can use it."""
    is_loop: bool = field(repr=False)
    """The same few moves over and over, whatever the rival plays."""
    is_sure: bool = field(repr=False)
    """It has no exception, and no other plain account fits as well."""


def habits_of(matches: Sequence[Match], side: int, reader: int | None = 0) -> list[Habit]:
    """The habits of `side`, the largest gain first. The side that is the `reader` is called "you"."""
    names = [None if seat == reader else name for seat, name in enumerate(matches[0].players)]
    voice = wording.Voice(names[side], names[1 - side])
    findings = search(History.of((match.moves[side], match.moves[1 - side]) for match in matches))
    descriptions = [wording.description(finding, voice) for finding in findings]
    if len(findings) > 1 and findings[0].is_exact:
        descriptions = ["{}; or, as these moves fit both, {}".format(*descriptions)]
    habits = []
    for text, found in zip(descriptions, findings, strict=False):
        is_loop, is_sure = not found.clue.reacts and found.gain > _NEARLY_ALL, found.is_exact and len(findings) == 1
        habits.append(Habit(text, round(found.gain, 1), wording.reply(found, voice), is_loop, is_sure))
    return sorted((habit for habit in habits if habit.gain >= _WORTH_TELLING), key=lambda habit: -habit.gain)


def next_step(matches: Sequence[Match], habits: Sequence[Sequence[Habit]], reader: int | None = 0) -> str:
    """One piece of advice, given the habits of both sides."""
    for match in matches:
        for forfeit in match.forfeits:
            where = f"round {forfeit.round} of match {match.number}"
            return f"Mend {match.players[forfeit.player]}, which forfeited {where}: {forfeit.reason}"
    if not any(habits):
        return "Neither side shows a habit beyond luck. Play more rounds, which may bring out a faint one."
    if reader is None:
        return "Play again, now that you know each other's habits."
    theirs, rival = habits[1 - reader], matches[0].players[1 - reader]
    scores = [rules.score(match.moves[reader], match.moves[1 - reader]) for match in matches]
    rounds = sum(len(match.moves[0]) for match in matches)
    now = 1000 * sum(wins - losses for wins, losses in scores) / max(rounds, 1)
    if not theirs:
        return f"{rival} shows no habit to use, so hide your own: choose at random where the first one applies."
    if theirs[0].gain < now + _WORTH_A_CHANGE:
        return f"You already take about all that {rival}'s habits give. Try a harder opponent."
    if not theirs[0].is_sure and any(habit.is_loop for habit in habits[reader]):
        return f"Your moves are too regular to show how {rival} answers them. Analyse `uniform` against it."
    worth = f"{theirs[0].gain:+,.0f} in 1,000 rounds, where you now make {now:+z,.0f}"
    return f"Against {rival}, {theirs[0].reply}. That is worth {worth}."


def two_lines(matches: Sequence[Match]) -> list[str]:
    """The opponent's chief habit and then the reader's, who is the first player of each match."""
    lines = []
    for side, name, user in ((1, matches[0].players[1], "you"), (0, "your bot", "a rival")):
        habits = habits_of(matches, side)
        worth = habits and f"{habits[0].description} (worth {habits[0].gain:+,.0f} in 1,000 rounds to {user})"
        lines.append(worth or f"{name} shows no habit that {user} could use")
    return lines
