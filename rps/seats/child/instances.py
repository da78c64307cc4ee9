"""The instances of one bot that play side by side, a move each for every round."""

from collections.abc import Callable, Iterable
from operator import call
from time import perf_counter
from typing import NamedTuple

from rps import rules
from rps.entrants.styles import Bot, Player
from rps.seats.child import reasons, wire

_MOVES = rules.MOVES.encode()
_BYTES = {move: move.encode() for move in rules.MOVES}
_HEARD = {byte: move for move, byte in _BYTES.items()} | {key.encode(): text for key, text in rules.NON_MOVES.items()}
"""What a player is told, for each byte."""


class _Failed(NamedTuple):
    """Stands in for the answer of an instance that has none."""

    reason: str


class Instances:
    def __init__(
        self,
        folder: str,
        literal: bool,
        catch: tuple[type[BaseException], ...],
        explain: Callable[[BaseException], str],
    ) -> None:
        """With `literal`, answers are read by freeCodeCamp's rules. Errors not in `catch` pass through."""
        self.folder, self.literal, self.catch, self.explain = folder, literal, catch, explain
        self.bots: list[Bot] = []
        self.players: list[Player] = []
        self.reasons: dict[int, str] = {}
        self.seconds = 0.0

    def add(self, bot: Bot) -> None:
        self.bots.append(bot)
        self.players.append(bot.player)

    def add_failed(self, error: BaseException) -> None:
        failed = _Failed(self.explain(error))
        self.add(Bot(lambda prev_play: failed))

    def retire(self, slots: Iterable[int]) -> None:
        """These instances' matches are over. They keep their places, and answer without running."""
        for slot in slots:
            self.players[slot] = lambda prev_play: "R"

    def ask_one(self, message: bytes) -> bytes:
        """`ask` for a single instance, without the cost of handling many."""
        started = perf_counter()
        try:
            answer = self.players[0](_HEARD[message])
        except self.catch as error:
            answer = _Failed(self.explain(error))
        self.seconds += perf_counter() - started
        return _BYTES[answer] if type(answer) is str and answer in _BYTES else self._read(0, answer)

    def ask(self, message: bytes) -> bytes:
        text = message.decode()
        heard = [_HEARD[symbol.encode()] for symbol in text] if message.translate(None, _MOVES) else text
        answers: list[object] = []
        calls = map(call, self.players, heard)
        started = perf_counter()
        while True:
            try:
                answers.extend(calls)  # After an error, this goes on from the next instance.
                break
            except self.catch as error:
                answers.append(_Failed(self.explain(error)))
        self.seconds += perf_counter() - started
        if len(answers) < len(text):
            raise SystemExit  # `extend` took a bot's StopIteration for the end. Alone, its line will be known.
        try:
            # If the commas are at every odd place, then each answer is exactly one character.
            joined = ",".join(answers).encode()  # type: ignore[arg-type]
            moves = joined[::2]
            if len(joined) == 2 * len(answers) - 1 and not moves.translate(None, _MOVES):
                return moves
        except (TypeError, UnicodeError):
            pass
        return b"".join([self._read(slot, answer) for slot, answer in enumerate(answers)])

    def _read(self, slot: int, answer: object) -> bytes:
        if type(answer) is _Failed:
            self.reasons[slot] = answer.reason
            return wire.FAULT
        move = rules.read_literally(answer) if self.literal else rules.read_move(answer)
        if move is None:
            self.reasons[slot] = reasons.of_non_move(answer, self.bots[slot].entry, self.folder)
        return move.encode() if move else wire.FAULT

    def call_hook(self, name: str) -> bytes:
        """The answer of the first instance's `explain` or `save`, as it goes on the wire."""
        entry = self.bots[0].entry
        hook = getattr(entry, name, None) or getattr(entry, "__globals__", {}).get(name)
        if not callable(hook):
            return wire.NO_HOOK
        try:
            answer = hook()
            if name == "save" and not isinstance(answer, bytes | str):
                raise TypeError(f"save() must return bytes or text, not {type(answer).__name__}")
            return wire.DONE + (answer if isinstance(answer, bytes) else str(answer).encode())
        except self.catch as error:
            return wire.FAILED + self.explain(error).encode(errors="replace")
