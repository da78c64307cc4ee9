"""`human`: players at the keyboard. Their words go to standard error, like all messages."""

import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack

import click

from rps import rules
from rps.entrants.naming import Named, one_bot, told_apart
from rps.match import LeaveMatch
from rps.settings import Settings

_LEAVING = ("q", "quit", "exit", "\x04", "\x1a")  # The last two are Ctrl-D and Ctrl-Z.
_WIPE_LINE = "\r\x1b[K"


class Keyboard:
    """Stands in for each `human`. While it is entered, a terminal gives one key at a time and shows none."""

    def __init__(self, a: str, b: str, by_line: bool = False) -> None:
        """`by_line` leaves the terminal as it is, for a debugger."""
        self.humans = [side for side, name in enumerate((a, b)) if name.lower() == "human"]
        self.players: list[Named] = [self._human(n) if n in self.humans else name for n, name in enumerate((a, b))]
        self.reader = self.humans[0] if len(self.humans) == 1 else None
        self.interrupted = False
        self._by_key = bool(self.humans) and sys.stdin.isatty() and not by_line
        self._is_waiting = False
        self._undo = ExitStack()

    def __enter__(self) -> None:
        if self.humans:
            if isinstance(sys.stdin, io.TextIOWrapper):
                sys.stdin.reconfigure(errors="replace")
            self._undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, self._on_ctrl_c))
        if self._by_key and sys.platform != "win32":
            import termios
            import tty

            # For the whole match, or a key pressed a moment early would be shown to the other player.
            self._undo.callback(termios.tcsetattr, sys.stdin, termios.TCSAFLUSH, termios.tcgetattr(sys.stdin))
            tty.setcbreak(sys.stdin, termios.TCSANOW)

    def __exit__(self, *error: object) -> None:
        self._undo.close()

    def commentator(self, rounds: int | None) -> Callable[[str, str], None]:
        """Tells each round as it is played, between a player's prompts or a bot's prints."""
        from rps.views.play import Commentary

        first, second = (entrant.name for entrant in told_apart([one_bot(player) for player in self.players]))
        commentary = Commentary((first, second), rounds or Settings.rounds)

        def tell(*moves: str) -> None:
            outcome = 0 if self.reader is None else rules.outcome(moves[self.reader], moves[1 - self.reader])
            colour = None if "NO_COLOR" in os.environ else (None, "green", "red")[outcome]
            click.secho(commentary.line(*moves), fg=colour, err=True)

        return tell

    def _on_ctrl_c(self, *signal_and_frame: object) -> None:
        """The first lets a bot finish its move, so that the match ends whole. The second stops at once."""
        is_second, self.interrupted = self.interrupted, True
        if is_second or self._is_waiting:
            raise KeyboardInterrupt

    def _human(self, side: int) -> Callable[[str], str]:
        whose = ("human: ", "human#2: ")[side] if len(self.humans) == 2 else ""

        def human(prev_play: str) -> str:
            hint = ""
            while not (move := rules.read_move(typed := self._ask(f"{whose}{hint}"))):
                if typed.lower() in _LEAVING:
                    raise LeaveMatch
                named = f"`{typed[:20]}`" if typed.isprintable() else "That key"
                hint = f"{named} is not a move. " if typed else ""
            return move

        return human

    def _ask(self, opening: str) -> str:
        click.echo(f"{opening}[r]ock, [p]aper, [s]cissors or [q]uit? ", nl=False, err=True)
        try:
            self._is_waiting = True
            typed = "" if self.interrupted else self._read()
        except KeyboardInterrupt:
            self.interrupted, typed = True, ""
        except EOFError:
            typed = ""
        finally:
            self._is_waiting = False
        if self._by_key or not (typed and sys.stdin.isatty()):
            click.echo(_WIPE_LINE if self._by_key and sys.stderr.isatty() else "\n", nl=False, err=True)
        return typed.strip() if typed else "q"

    def _read(self) -> str:
        if not self._by_key:
            return sys.stdin.readline()
        if sys.platform == "win32":
            return click.getchar()
        key = sys.stdin.read(1)
        if key == "\x1b":  # An arrow or function key, which can end in a P, R or S, is all one wrong key.
            while (part := sys.stdin.read(1)) and (part in "[O;" or part.isdigit()):
                key += part
            return part if key == "\x1b" else key
        return key
