"""A finding in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from rps.habits.clues import Clue
from rps.habits.search import Finding
from rps.rules import MOVES, NAMES

_MOST_CLAUSES = 3
_RELATIONS = ("", "what beats ", "what loses to ")
_SAME = {"{own}": ("repeat", "repeats"), "{rivals}": ("copy", "copies")}


@dataclass(frozen=True)
class Voice:
    """Who has the habit, and against whom. A name of None is the reader."""

    name: str | None
    rival: str | None

    def fill(self, words: str) -> str:
        return words.format(
            own="your own" if self.name is None else "their own" if self.rival else "its own",
            rivals=f"{self.rival}'s" if self.rival else "your",
            rival_plays=f"{self.rival} plays" if self.rival else "you play",
        )


def description(finding: Finding, voice: Voice) -> str:
    clue, clauses = finding.clue, [_clause(finding, case, voice) for case in finding.cases[:_MOST_CLAUSES]]
    if len(finding.cases) > _MOST_CLAUSES:
        whose = f"{voice.name}'s" if voice.name else "your"
        return f"{whose} move depends on {voice.fill(clue.topic)}: for example, {clauses[0]}"
    if voice.name and clue.reacts and "followed" in clue.origin:
        return f"{voice.name} answers {voice.fill('{rivals}')} moves: it{clauses[0].removeprefix(voice.name)}"
    return "; ".join(clauses)


def reply(finding: Finding, voice: Voice) -> str:
    """How the reader can use it, as an order. The reader is the rival."""
    clue, (case, *others) = finding.clue, finding.cases
    whose = {"own": f"{voice.name}'s", "rivals": "your own"}
    if others:
        topic = clue.topic.format(**whose)
        return f"count {voice.name}'s moves for each case of {topic}, and play what beats the likeliest"
    order = f"play {_move(clue, finding.replies[case], clue.origin.format(**whose))}"
    return f"{order} whenever that case comes up" if clue.cases[case] else order


def _clause(finding: Finding, case: int, voice: Voice) -> str:
    clue, shares = finding.clue, finding.counts[case] / finding.counts[case].sum()
    # Two moves in equal use and one left out is a habit of avoiding that one.
    is_avoided = 1 / 3 - shares.min() > 1.2 * (shares.max() - 1 / 3) and not clue.cycle
    steps = int(shares.argmin() if is_avoided else shares.argmax())
    percent = round(100 * shares[steps])
    is_same = steps == 0 and "frequent" not in clue.origin
    verbs = _SAME.get(clue.origin.partition(" ")[0] if is_same else "", ("play", "plays"))
    adverb = "never" if percent == 0 else "always" if percent == 100 and not (clue.origin or clue.cycle) else ""
    often = "" if percent in (0, 100) else f"{'only ' * int(is_avoided)}{percent}% of the time"
    deed = f"{verbs[voice.name is not None]} {_move(clue, steps, voice.fill(clue.origin))}"
    return " ".join(filter(None, [voice.fill(clue.cases[case]), voice.name or "you", adverb, deed, often]))


def _move(clue: Clue, steps: int, origin: str) -> str:
    if clue.cycle:
        return _cycle([MOVES[(move + steps) % 3] for move in clue.cycle])
    return _RELATIONS[steps] + origin if origin else NAMES[MOVES[steps]]


def _cycle(moves: Sequence[str]) -> str:
    spelt = ", ".join(NAMES[move] for move in moves) if len(moves) <= 8 else "".join(moves)
    return f"a cycle of {len(moves)} moves ({spelt})"
