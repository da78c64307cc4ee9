"""Moves, what beats what, and how two strings of moves are scored."""

MOVES = "RPS"
COUNTER = {"R": "P", "P": "S", "S": "R"}
NAMES = {"R": "rock", "P": "paper", "S": "scissors"}

# freeCodeCamp's own rules hand a non-move on to the opponent, so each kind that matters has a symbol.
BLANK, NOTHING, JUNK = ".", "0", "?"
NON_MOVES = {BLANK: "", NOTHING: None, JUNK: "?"}

_SPELLINGS = {word: move for move, name in NAMES.items() for word in (move.lower(), name)} | {"scissor": "S"}


def read_move(answer: object) -> str | None:
    """The move that a bot's answer plainly means, or None. No method of the answer's own is called."""
    if not issubclass(type(answer), str):
        return None
    return _SPELLINGS.get(str.lower(answer).strip())  # type: ignore[arg-type]


def read_literally(answer: object) -> str:
    """An answer under freeCodeCamp's rules, where only exactly "R", "P" and "S" are moves."""
    if not isinstance(answer, str):
        return NOTHING if answer is None else JUNK
    text = str.__str__(answer)
    return text if text in COUNTER else JUNK if text else BLANK


def outcome(mine: str, theirs: str) -> int:
    """1 for a round won, -1 for a round lost, else 0."""
    return (COUNTER.get(theirs) == mine) - (COUNTER.get(mine) == theirs)


def _bits(order: str) -> bytes:
    return bytes(1 << order.index(chr(byte)) if chr(byte) in order else 0 for byte in range(256))


_PLAYED, _COUNTERED, _BEATEN = _bits("RPS"), _bits("SRP"), _bits("PSR")


def score(mine: str, theirs: str) -> tuple[int, int]:
    """Rounds won and rounds lost. With one bit for each move, a whole match is one AND of two integers."""
    played = int.from_bytes(mine.encode().translate(_PLAYED))
    faced = theirs.encode()
    wins = played & int.from_bytes(faced.translate(_COUNTERED))
    losses = played & int.from_bytes(faced.translate(_BEATEN))
    return wins.bit_count(), losses.bit_count()


def win_rate(wins: int, losses: int) -> float | None:
    """freeCodeCamp's figure: the percentage of decided rounds that were won."""
    return 100 * wins / (wins + losses) if wins + losses else None


def is_drawn(match_return: int, rounds: int) -> bool:
    """Kaggle's threshold, under 20 at 1,000 rounds, scaled by the root of the rounds."""
    return match_return == 0 or 1000 * match_return**2 < 20**2 * rounds
