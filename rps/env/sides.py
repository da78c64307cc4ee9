"""What an environment hands to the referee in place of plain seats."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np

from rps.records import Fault
from rps.seats.child import wire
from rps.seats.seat import Seat

Open = Callable[[list[int]], Seat]
"""Seats one bot, with an instance for each seed."""


class Side(Protocol):
    """The part of a seat that the referee uses, and `close`."""

    def ask(self, heard: bytes, /) -> bytes: ...

    def why(self, slot: int) -> Fault: ...

    def retire(self, slots: list[int]) -> None: ...

    def close(self) -> None: ...


class Agent:
    """Answers with the moves that were put there, which are always legal."""

    moves = b""

    def ask(self, heard: bytes) -> bytes:
        return self.moves

    def retire(self, slots: list[int]) -> None:
        pass


class Shared:
    """Instances in one process. If it dies, overruns or grows large, each goes on alone from where it was.

    So only the guilty one forfeits. Its seed and the moves that it has heard bring an instance back to its state.
    """

    def __init__(self, open: Open, seeds: list[int]) -> None:
        self._open, self._seeds = open, seeds
        self._together: Seat | None = open(seeds)
        self._heard = bytearray()
        self._playing = set(range(len(seeds)))
        self._alone: dict[int, Seat] = {}

    def ask(self, heard: bytes) -> bytes:
        if seat := self._together:
            self._heard += heard
            answer = seat.ask(heard)
            if wire.FAULT not in answer:
                return answer
            seat.report()  # This ends a seat in which one instance may have used up another's memory.
            if seat.is_alive:
                return answer
            self.close()
            return b"".join(map(self._catch_up, range(len(heard))))
        alone = self._alone
        return b"".join(alone[i].ask(heard[i : i + 1]) if i in alone else b"R" for i in range(len(heard)))

    def _catch_up(self, slot: int) -> bytes:
        answer = b"R"
        if slot in self._playing:
            seat = self._alone[slot] = self._open([self._seeds[slot]])
            for move in self._heard[slot :: len(self._seeds)]:
                if (answer := seat.ask(bytes([move]))) == wire.FAULT:
                    break
        return answer

    def why(self, slot: int) -> Fault:
        return self._together.why(slot) if self._together else self._alone[slot].why(0)

    def retire(self, slots: list[int]) -> None:
        self._playing -= set(slots)
        if self._together:
            self._together.retire(slots)
        for slot in self._alone.keys() & slots:
            self._alone.pop(slot).close()

    def close(self) -> None:
        if seat := self._together:
            self._together = None
            seat.close()
        self.retire(list(self._alone))


class Local:
    """A callable, with states of its own for the global generators, since the caller uses them between its moves."""

    def __init__(self, open: Open, seeds: list[int]) -> None:
        self._states = _generator_states()
        with self._own_generators():
            self._seat = open(seeds)
        self.why, self.retire = self._seat.why, self._seat.retire

    def ask(self, heard: bytes) -> bytes:
        with self._own_generators():
            return self._seat.ask(heard)

    def close(self) -> None:
        with self._own_generators():
            self._seat.close()

    @contextmanager
    def _own_generators(self) -> Iterator[None]:
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def _swap(self) -> None:
        (of_python, of_numpy), self._states = self._states, _generator_states()
        random.setstate(of_python)
        np.random.set_state(of_numpy)


def _generator_states() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state()
