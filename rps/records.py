"""The immutable records of a match and of a pairing."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rps import rules

Pair = tuple[str, str]
Cause = Literal["options", "load", "move"]


@dataclass(frozen=True, slots=True)
class Fault:
    """Why a bot gave no move."""

    reason: str
    cause: Cause = "move"
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Forfeit:
    player: int
    """0 or 1."""
    round: int
    """The first round that was not played, counted from 1."""
    reason: str
    cause: Cause = "move"
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    """Counts are from the side of the first player. `moves` holds the rounds really played."""

    players: Pair
    number: int
    wins: int
    losses: int
    ties: int
    moves: Pair = ("", "")
    forfeits: tuple[Forfeit, ...] = ()
    seconds: tuple[float, float] = (0.0, 0.0)
    """Each bot's time on its moves."""

    @classmethod
    def scored(
        cls,
        players: Pair,
        number: int,
        rounds: int,
        moves: Pair,
        forfeits: tuple[Forfeit, ...] = (),
        seconds: tuple[float, float] = (0.0, 0.0),
    ) -> "Match":
        """Score the moves. Forfeited rounds are lost, or tied when both bots have forfeited them."""
        wins, losses = rules.score(*moves)
        played = len(moves[0])
        if len(forfeits) == 1 and forfeits[0].player == 0:
            losses += rounds - played
        elif len(forfeits) == 1:
            wins += rounds - played
        ties = (rounds if forfeits else played) - wins - losses
        return cls(players, number, wins, losses, ties, moves, forfeits, seconds)

    @property
    def rounds(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def rounds_played(self) -> int:
        return self.forfeits[0].round - 1 if self.forfeits else self.rounds

    @property
    def match_return(self) -> int:
        return self.wins - self.losses

    @property
    def win_rate(self) -> float | None:
        return rules.win_rate(self.wins, self.losses)

    def flipped(self) -> "Match":
        """The same match from the other side."""
        forfeits = tuple(
            Forfeit(1 - f.player, f.round, f.reason, f.cause, f.timed_out) for f in reversed(self.forfeits)
        )
        players, moves, seconds = self.players[::-1], self.moves[::-1], self.seconds[::-1]
        return Match(players, self.number, self.losses, self.wins, self.ties, moves, forfeits, seconds)

    def __reduce__(self) -> tuple[type["Match"], tuple[object, ...]]:
        # Every match crosses from a worker by pickle, and a dataclass's own way is slower.
        counts = (self.wins, self.losses, self.ties)
        return Match, (self.players, self.number, *counts, self.moves, self.forfeits, self.seconds)


class Pairing(NamedTuple):
    """The sum of the matches between two entrants, from the side of the first. Its size never grows.

    A tuple, because one is made for each match, and a frozen dataclass of this size is slower to make.
    """

    players: Pair
    wins: int = 0
    losses: int = 0
    ties: int = 0
    won: int = 0
    """This and the next two count matches."""
    drawn: int = 0
    lost: int = 0
    squares: tuple[int, int, int] = (0, 0, 0)
    """Over matches: wins squared, wins times losses, and losses squared. Any variance follows from these."""
    rounds_played: int = 0
    seconds: tuple[float, float] = (0.0, 0.0)
    forfeits: tuple[int, int] = (0, 0)
    first_forfeits: tuple[tuple[int, Forfeit] | None, tuple[int, Forfeit] | None] = (None, None)
    """For each player, the lowest match number that it forfeited, and how."""

    @property
    def matches(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2

    @property
    def win_rate(self) -> float | None:
        return rules.win_rate(self.wins, self.losses)

    @property
    def mean_return(self) -> float:
        return (self.wins - self.losses) / self.matches

    def plus(self, match: Match) -> "Pairing":
        wins, losses = match.wins, match.losses
        drawn = rules.is_drawn(wins - losses, match.rounds)
        forfeits, first = self.forfeits, self.first_forfeits
        for forfeit in match.forfeits:
            side = forfeit.player
            forfeits = (forfeits[0] + 1 - side, forfeits[1] + side)
            if (earlier := first[side]) is None or match.number < earlier[0]:
                first = (first[0], (match.number, forfeit)) if side else ((match.number, forfeit), first[1])
        return Pairing(
            self.players,
            self.wins + wins,
            self.losses + losses,
            self.ties + match.ties,
            self.won + (not drawn and wins > losses),
            self.drawn + drawn,
            self.lost + (not drawn and wins < losses),
            (
                self.squares[0] + wins * wins,
                self.squares[1] + wins * losses,
                self.squares[2] + losses * losses,
            ),
            self.rounds_played + match.rounds_played,
            (self.seconds[0] + match.seconds[0], self.seconds[1] + match.seconds[1]),
            forfeits,
            first,
        )

    def flipped(self) -> "Pairing":
        return Pairing(
            self.players[::-1],
            self.losses,
            self.wins,
            self.ties,
            self.lost,
            self.drawn,
            self.won,
            self.squares[::-1],
            self.rounds_played,
            self.seconds[::-1],
            self.forfeits[::-1],
            self.first_forfeits[::-1],
        )
