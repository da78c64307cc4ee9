"""The instances of one bot that play side by side, a move each for every round."""

from collections.abc import Callable, Iterable
from operator import call
from time import perf_counter

from rps import rules
from rps.entrants.styles import Bot, Player
from rps.seats import reasons, wire

_FAULT = wire.FAULT.decode()
_MOVES = rules.MOVES.encode()


class _Failed:
    """Stands in for the answer of an instance that has none."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


def _idle(prev_play: str) -> str:
    return "R"


class Bench:
    def __init__(
        self,
        folder: str,
        literal: bool,
        catch: tuple[type[BaseException], ...],
        on_error: Callable[[BaseException], None] = lambda error: None,
    ) -> None:
        """With `literal`, answers are read by freeCodeCamp's rules. Errors not in `catch` pass through."""
        self.folder, self.literal, self.catch, self.on_error = folder, literal, catch, on_error
        self.bots: list[Bot] = []
        self.players: list[Player] = []
        self.reasons: dict[int, str] = {}
        self.seconds = 0.0

    def add(self, bot: Bot) -> None:
        self.bots.append(bot)
        self.players.append(bot.player)

    def add_failed(self, reason: str) -> None:
        self.add(Bot(lambda prev_play: _Failed(reason)))

    def retire(self, slots: Iterable[int]) -> None:
        """These instances' matches are over. They keep their places, and answer without running."""
        for slot in slots:
            self.players[slot] = _idle

    def ask(self, message: bytes) -> bytes:
        text = message.decode()
        heard = text if text[0] in rules.MOVES else [rules.NON_MOVES.get(symbol, symbol) for symbol in text]
        answers: list[object] = []
        calls = map(call, self.players, heard)
        started = perf_counter()
        while len(answers) < len(text):
            try:
                if len(text) == 1:
                    answers.append(self.players[0](heard[0]))
                else:
                    answers.extend(calls)  # After an error, this goes on from the next instance.
                    if len(answers) < len(text):
                        raise StopIteration  # A bot's own, which `extend` took for the end.
            except self.catch as error:
                self.on_error(error)
                answers.append(_Failed(reasons.of_error(error, self.folder)))
        self.seconds += perf_counter() - started
        try:
            # If the commas are at every odd place, then each answer is exactly one character.
            joined = ",".join(answers).encode()  # type: ignore[arg-type]
            moves = joined[::2]
            if len(joined) == 2 * len(answers) - 1 and not moves.translate(None, _MOVES):
                return moves
        except (TypeError, UnicodeError):
            pass
        return "".join([self._read(slot, answer) for slot, answer in enumerate(answers)]).encode()

    def _read(self, slot: int, answer: object) -> str:
        if type(answer) is _Failed:
            self.reasons[slot] = answer.reason
            return _FAULT
        move = rules.read_literally(answer) if self.literal else rules.read_move(answer)
        if move is None:
            self.reasons[slot] = reasons.of_non_move(answer, self.bots[slot].entry, self.folder)
        return move or _FAULT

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
            return wire.FAILED + reasons.of_error(error, self.folder).encode(errors="replace")
