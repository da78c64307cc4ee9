"""Families of opponents with random settings, so that the gate never meets the same one twice.

A strategy is called once a round with its own moves and its rival's (0 R, 1 P, 2 S), and returns a move.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from random import Random

from bots.ensemble import payoff

Strategy = Callable[[list[int], list[int]], int]
Key = Callable[[list[int], list[int]], tuple[int, ...]]
Scores = Callable[[list[int], list[int]], list[float]]


def context(rng: Random, longest: int) -> Key:
    """The last few moves of one side or both, or the last few outcomes."""
    n = rng.randint(0, longest)
    both = min(n, 3)
    keys: list[Key] = [
        lambda own, rival: tuple(rival[-n:]),
        lambda own, rival: tuple(own[-n:]),
        lambda own, rival: (*own[-both:], *rival[-both:]),
        lambda own, rival: (*own[-1:], *rival[-both:]),
        lambda own, rival: tuple(map(payoff, own[-both:], rival[-both:])),
    ]
    return rng.choices(keys, (4, 2, 4, 1, 1))[0] if n else lambda own, rival: ()


def origin(rng: Random, chance: float) -> Strategy:
    """What moves are measured from: with this chance one side's recent move, else R."""
    if rng.random() > chance:
        return lambda own, rival: 0
    side, age = rng.randrange(2), rng.choice((1, 1, 1, 1, 2, 3))
    return lambda own, rival: (own, rival)[side][-age] if len(own) >= age else 0


def chooser(rng: Random) -> Callable[[Sequence[float]], int]:
    """Picks the highest score, breaking ties at random or in a fixed order."""
    order = rng.choice((None, None, (0, 1, 2), (2, 1, 0)))

    def choose(scores: Sequence[float]) -> int:
        top = max(scores)
        best = [move for move in order or range(3) if scores[move] == top]
        return best[0] if order or len(best) == 1 else rng.choice(best)

    return choose


def tally(rng: Random, key: Key, side: int, relative: float = 0.15) -> Scores:
    """Counts one side's moves by context: for ever, fading, or within a window."""
    table: dict[tuple[int, ...], list[float]] = defaultdict(lambda: [0.0] * 3)
    decay = rng.choice((1, 1, 1, 1, rng.uniform(0.5, 1), rng.uniform(0.9, 1)))
    window = int(4 * 50 ** rng.random()) if decay == 1 and rng.random() < 0.3 else math.inf
    counted: deque[tuple[list[float], int]] = deque()
    start, row, base = origin(rng, relative), [0.0] * 3, 0

    def scores(own: list[int], rival: list[int]) -> list[float]:
        nonlocal row, base
        if own:
            move = ((own, rival)[side][-1] - base) % 3
            row[:] = [count * decay for count in row]
            row[move] += 1
            counted.append((row, move))
            if len(counted) > window:
                old, move = counted.popleft()
                old[move] -= 1
        row, base = table[key(own, rival)], start(own, rival)
        return row[-base:] + row[:-base]

    return scores


def answer(rng: Random, scores: Scores) -> Strategy:
    """Plays against a forecast of the rival: its favourite, the best reply to it, or a draw from it."""
    style, choose = rng.choices(("top", "reply", "draw"), (5, 3, 2))[0], chooser(rng)
    turn, power = rng.choices((1, 0, 2), (8, 1, 1))[0], rng.choice((1, 2, 4))

    def play(own: list[int], rival: list[int]) -> int:
        counts = scores(own, rival)
        if style == "draw":
            guess = rng.choices(range(3), [count**power + 1e-9 for count in counts])[0]
        else:
            guess = choose(counts if style == "top" else [counts[n] - counts[n - 1] for n in range(3)])
        return (guess + turn) % 3

    return play


def counter(rng: Random) -> Strategy:
    return answer(rng, tally(rng, context(rng, rng.choice((2, 5))), side=1))


def voter(rng: Random) -> Strategy:
    """Adds up several tallies, or follows the surest."""
    tallies = [tally(rng, context(rng, 4), side=1) for _ in range(rng.randint(2, 5))]
    surest, power = rng.random() < 0.4, rng.choice((0, 0.5, 1, 1))

    def scores(own: list[int], rival: list[int]) -> list[float]:
        rows = [counts(own, rival) for counts in tallies]
        if surest:
            return max(rows, key=lambda row: (max(row) - min(row)) / (sum(row) + 1) ** max(power, 0.5))
        weights = [(sum(row) + 1) ** -power for row in rows]
        return [sum(row[n] * weight for row, weight in zip(rows, weights, strict=True)) for n in range(3)]

    return answer(rng, scores)


def repeat_finder(of_own: int, of_rival: int, longest: int, earliest: bool) -> Callable[[list[int], list[int]], int]:
    """Finds the round after the latest, or the earliest, longest match of the history; 0 if there is none."""
    text, length = bytearray(), 0

    def find(own: list[int], rival: list[int]) -> int:
        nonlocal length
        if own:
            text.append(of_own * own[-1] + of_rival * rival[-1])
        for length in range(min(length + 1, longest, len(text)), 0, -1):  # noqa: B020
            found = (text.find if earliest else text.rfind)(text[-length:], 0, -1)
            if found >= 0:
                return found + length
        return 0

    return find


def matcher(rng: Random) -> Strategy:
    """Expects what followed a match of the history."""
    of_own, of_rival = rng.choice(((0, 1), (0, 1), (1, 0), (3, 1), (3, 1)))
    find = repeat_finder(of_own, of_rival, rng.choice((3, 5, 10, 25)), rng.random() < 0.25)
    side, turn = rng.choices(((1, 1), (0, 2), (1, 0), (1, 2)), (8, 1, 1, 1))[0]

    def play(own: list[int], rival: list[int]) -> int:
        found = find(own, rival)
        return ((own, rival)[side][found] + turn) % 3 if found else rng.randrange(3)

    return play


def avoider(rng: Random) -> Strategy:
    """Tries to look random by playing what it has played least."""
    n, choose = rng.randint(0, 4), chooser(rng)
    counts = tally(rng, lambda own, rival: tuple(own[-n:]) if n else (), side=0)
    slips = rng.uniform(0.05, 0.5)

    def play(own: list[int], rival: list[int]) -> int:
        move = choose([-count for count in counts(own, rival)])
        return rng.randrange(3) if rng.random() < slips else move

    return play


def habit(rng: Random) -> Strategy:
    """Draws from odds that depend on a context or on a clock, and that may be redrawn now and then."""
    key, start = context(rng, rng.choice((0, 1, 2))), origin(rng, 0.6)
    period = rng.randint(2, 8) if rng.random() < 0.15 else 0
    evenness, change = rng.choice((0.05, 0.5, 1, 3, 10)), rng.choice((0, 0, 0.003, 0.01, 0.03))
    odds: dict[tuple[int, ...], list[float]] = defaultdict(
        lambda: [rng.gammavariate(evenness, 1) + 1e-12 for _ in range(3)]
    )

    def play(own: list[int], rival: list[int]) -> int:
        if rng.random() < change:
            odds.clear()
        row = odds[(len(own) % period,) if period else key(own, rival)]
        return (start(own, rival) + rng.choices(range(3), row)[0]) % 3

    return play


def leaner(rng: Random) -> Strategy:
    """Nearly random, with a faint bias that seldom changes."""
    start, bias, change = origin(rng, 0.3), rng.uniform(0.05, 0.4), rng.choice((0, 0.0003, 0.001))
    odds: list[float] = []

    def play(own: list[int], rival: list[int]) -> int:
        if not odds or rng.random() < change:
            odds[:] = [rng.lognormvariate(0, bias) for _ in range(3)]
        return (start(own, rival) + rng.choices(range(3), odds)[0]) % 3

    return play


def looper(rng: Random) -> Strategy:
    moves = rng.choices(range(3), k=int(2 * 150 ** rng.random()))
    start = origin(rng, 0.2)
    return lambda own, rival: (start(own, rival) + moves[len(own) % len(moves)]) % 3


def reinforcer(rng: Random) -> Strategy:
    """Learns the payoff of its own moves by context."""
    key, choose, rate = context(rng, 2), chooser(rng), rng.uniform(0.03, 0.5)
    values: dict[tuple[int, ...], list[float]] = defaultdict(lambda: [0.0] * 3)
    row, noise = [0.0] * 3, rng.choice((0, 0.05, 0.2))

    def play(own: list[int], rival: list[int]) -> int:
        nonlocal row
        if own:
            row[own[-1]] += rate * (payoff(own[-1], rival[-1]) - row[own[-1]])
        row = values[key(own, rival)]
        return choose([value + noise * rng.gauss() for value in row])

    return play


def selector(rng: Random) -> Strategy:
    """Follows whichever of several strategies, or of their second guesses, has lately paid best."""
    parts = [rng.choice((counter, counter, matcher, matcher, habit))(rng) for _ in range(rng.randint(2, 6))]
    mirrored = [rng.random() < 0.3 for _ in parts]
    turns, decay = rng.choice(((0,), (0, 1, 2))), rng.choice((1, 1, 0.99, 0.95, 0.85))
    scores = [0.0] * (len(parts) * len(turns))
    moves: list[int] = []

    def play(own: list[int], rival: list[int]) -> int:
        if moves:
            gains = [payoff(move, rival[-1]) for move in range(3)]
            scores[:] = [decay * score + gains[move] for score, move in zip(scores, moves, strict=True)]
        plans = [p(rival, own) + 1 if flip else p(own, rival) for p, flip in zip(parts, mirrored, strict=True)]
        moves[:] = [(plan + turn) % 3 for plan in plans for turn in turns]
        return moves[scores.index(max(scores))]

    return play


def picker(rng: Random, forgetful: float) -> Callable[[list[int], int], tuple[int, float]]:
    """Given its options and the rival's last move, picks by a scoring rule of its own. Also gives the top score.

    With the chance `forgetful`, a loss or a tie takes away much of an option's score.
    """
    decay = rng.choice((1, 1 - 0.4 * 0.03 ** rng.random(), 1 - 0.4 * 0.1 ** rng.random(), rng.uniform(0.85, 0.99)))
    kept, added = [decay] * 3, (rng.choice((0, 0, -0.1, -0.5)), 1, rng.choice((-1, -1, -1, -0.5, 0)))
    if rng.random() < forgetful:
        kept[0], kept[2] = decay * rng.choice((1, 1, 0.7, 0)), rng.choice((0, 0, 0.5))
    voting = rng.random() < 0.15
    scores: list[float] = []
    last: list[int] = []

    def pick(options: list[int], rival: int) -> tuple[int, float]:
        nonlocal scores, last
        scores = [kept[move - rival] * score + added[move - rival] for score, move in zip(scores, last, strict=True)]
        scores, last = scores or [0.0] * len(options), options
        top = max(scores)
        if not voting:
            return options[scores.index(top)], top
        votes = [0.0] * 3
        for score, move in zip(scores, options, strict=True):
            votes[move] += max(score, 0) ** 2
        return votes.index(max(votes)), top

    return pick


def layered(rng: Random) -> Strategy:
    """Second-guesses in layers: pickers choose among predictors, and another chooses among the pickers."""
    histories = rng.choice(([(3, 1)], *[[(0, 1), (1, 0), (3, 1)]] * 4))
    limits = rng.sample((2, 3, 5, 8, 12, 20, 30), rng.choice((1, 1, 2)))
    ends = rng.choice(((False,), (False,), (False,), (False, True)))
    finders = [repeat_finder(*history, limit, end) for history in histories for limit in limits for end in ends]
    tallies = [answer(rng, tally(rng, context(rng, 2), rng.randrange(2))) for _ in range(rng.choice((0, 1, 2, 4)))]
    pickers = [picker(rng, forgetful=0.35) for _ in range(rng.randint(1, 6))]
    chief, turns = picker(rng, forgetful=0.1), rng.choice(((0,), (0, 1, 2)))
    doubt = rng.choice((-math.inf, -math.inf, 0, rng.uniform(0, 4)))  # it hides while no picker scores more

    def play(own: list[int], rival: list[int]) -> int:
        found = [find(own, rival) for find in finders]
        guesses = [side[index] if index else rng.randrange(3) for index in found for side in (own, rival)]
        guesses += [guess(own, rival) for guess in tallies]
        options, latest = [(guess + turn) % 3 for turn in range(3) for guess in guesses], rival[-1] if own else 0
        picks = [pick(options, latest)[0] for pick in pickers]
        move, top = chief([(move + turn) % 3 for turn in turns for move in picks], latest)
        return move if top > doubt else rng.randrange(3)

    return play


def switcher(rng: Random) -> Strategy:
    """Moves on to another strategy now and then, or when it is losing."""
    parts = [rng.choice((counter, matcher, habit, looper))(rng) for _ in range(rng.randint(2, 4))]
    change, patience = 0.003 * 20 ** rng.random(), rng.choice((3, 8, 20, math.inf))
    current = score = 0

    def play(own: list[int], rival: list[int]) -> int:
        nonlocal current, score
        score += payoff(own[-1], rival[-1]) if own else 0
        if score < -patience or rng.random() < change:
            current, score = (current + 1) % len(parts), 0
        moves = [part(own, rival) for part in parts]  # all of them keep learning
        return moves[current]

    return play


FAMILIES: dict[Callable[[Random], Strategy], int] = {
    counter: 5,
    voter: 5,
    matcher: 2,
    avoider: 1,
    habit: 4,
    leaner: 2,
    looper: 1,
    reinforcer: 1,
    selector: 4,
    layered: 22,
    switcher: 2,
}


def draw_opponent(rng: Random) -> tuple[str, Strategy]:
    """A family's name and one of its members, which may add noise or turn random when it is behind."""
    family = rng.choices(list(FAMILIES), list(FAMILIES.values()))[0]
    strategy = family(rng)
    noise = rng.choice((0, 0, 0, rng.uniform(0, 0.2), rng.uniform(0, 0.7)))
    limit = rng.uniform(10, 60) if rng.random() < 0.08 else math.inf
    score = 0

    def play(own: list[int], rival: list[int]) -> int:
        nonlocal score
        score += payoff(own[-1], rival[-1]) if own else 0
        move = strategy(own, rival)
        return rng.randrange(3) if score < -limit or rng.random() < noise else move

    return family.__name__, play
