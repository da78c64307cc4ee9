"""The referee's end of a seat that has a process of its own. It trusts nothing that comes back."""

import marshal
import math
from contextlib import suppress
from typing import Any

from rps.entrants.entrant import Entrant
from rps.entrants.styles import Brief
from rps.records import Cause, Fault
from rps.seats import postmortem, wire
from rps.seats.channel import Channel
from rps.seats.dependencies import files_used
from rps.seats.seat import Account, Mode
from rps.settings import Settings
from rps.text import printable

_LONGEST_REASON = 1000
_LONGEST_ANSWER, _LONGEST_HOOK_ANSWER = 1 << 20, 1 << 30
_PATIENCE = 10.0
"""Seconds for the parts of a request that are our work and not the bot's."""
_MEDDLED = "wrote to the referee's channel"


class ProcessSeat:
    def __init__(self, entrant: Entrant, settings: Settings, mode: Mode, channel: Channel) -> None:
        self.entrant, self.settings, self.mode, self._channel = entrant, settings, mode, channel
        self._move_time = math.inf if mode.debug else settings.move_time
        self._load_time = math.inf if mode.debug else settings.load_time
        self._match_time = math.inf if mode.debug else settings.match_time or math.inf
        self._time_left = self._match_time
        self._death: Fault | None = None
        self._load_causes: dict[int, Cause] = {}
        self._load_seconds = 0.0
        self._stand_in = wire.FAULT
        self.close = channel.close

    @property
    def is_alive(self) -> bool:
        return self._death is None

    def load(self, seeds: list[int]) -> None:
        """Make an instance for each seed."""
        bot, settings = self.entrant, self.settings
        path, folder = str(bot.path or ""), str(bot.folder or "")
        brief = Brief(bot.style, path, folder, bot.source, bot.options, bot.command, settings.rounds, self.mode.literal)
        mode = vars(self.mode) | {"alone": len(seeds) == 1}
        opening = (tuple(brief), self._channel.folder, settings.memory << 20, mode)
        self._request(opening, _PATIENCE + self._load_time, "load")
        answers = b""
        while len(answers) < len(seeds) and self.is_alive:
            answer = self._request(("load", seeds[len(answers) :]), self._load_time, "load")
            if not answer or wire.SPOILT in answer:
                self._die("cannot share a process")
            answers += answer
            self._load_seconds += self._channel.taken
        for slot, status in enumerate(answers):
            if status != wire.DONE[0]:
                self._load_causes[slot] = "options" if status == wire.BAD_OPTION[0] and bot.options else "load"

    def ask(self, heard: bytes) -> bytes:
        if self._death:
            return self._stand_in * len(heard)
        is_last_chance = self._time_left < self._move_time
        moves = self._channel.turn(heard, self._time_left if is_last_chance else self._move_time)
        self._time_left -= self._channel.taken
        if moves and len(moves) == len(heard):
            return moves
        limit = f"{self._match_time:g} s for the match" if is_last_chance else f"{self._move_time:g} s for a move"
        self._die(_MEDDLED if moves else self._lateness(limit))
        return wire.FAULT * len(heard)

    def why(self, slot: int) -> Fault:
        reason = self._request(("why", slot), _PATIENCE).decode(errors="replace")[:_LONGEST_REASON]
        if not reason:
            self._die(_MEDDLED)
        return self._death or Fault(printable(reason), self._load_causes.get(slot, "move"))

    def retire(self, slots: list[int]) -> None:
        if self._death:
            self._stand_in = b"R"
        self._request(("retire", slots), _PATIENCE)

    def reseed(self, seed: int) -> None:
        self._request(("reseed", seed), _PATIENCE)

    def account(self) -> Account:
        """Also starts the clock of the next match, for an instance that is kept."""
        self._time_left = self._match_time
        answer = self._request(("account",), _PATIENCE)
        files = files_used(self.entrant, postmortem.journal(self._channel.folder))
        with suppress(ValueError):
            why, seconds, entry_point = answer[: 3 * _LONGEST_REASON].decode(errors="replace").split("\0")
            if 0 <= float(seconds) < 1e9:
                return Account(why, float(seconds), files, printable(entry_point), self._load_seconds)
        self._die(_MEDDLED)
        return Account("died or overran a limit", files=files)

    def hook(self, name: str) -> bytes:
        answer = self._request(("hook", name), self._load_time, longest=_LONGEST_HOOK_ANSWER)
        return wire.FAILED + self._death.reason.encode() if self._death else answer

    def _request(
        self, request: tuple[Any, ...], allowed: float, cause: Cause = "move", longest: int = _LONGEST_ANSWER
    ) -> bytes:
        """The answer; empty once the seat is dead."""
        answer = None if self._death else self._channel.turn(marshal.dumps(request), allowed, longest)
        if answer is None:
            self._die(self._lateness(f"{allowed:g} s to {'load' if cause == 'load' else 'answer'}"), cause)
        return answer or b""

    def _lateness(self, limit: str) -> str:
        return f"timed out: took more than {limit}" if self._channel.is_late else ""

    def _die(self, reason: str, cause: Cause = "move") -> None:
        """With no reason, the exit status gives it."""
        if self._death is None:
            # A process closes the channel just before it exits, and bubblewrap passes its status on after that.
            status = self._channel.end(patience=0.05 if self.settings.sandbox and not reason else 0)
            where = postmortem.place(self._channel.folder, str(self.entrant.folder or ""))
            reason = reason or postmortem.manner(status, self.settings.sandbox)
            self._death = Fault(printable(reason + where), cause, self._channel.is_late)
