"""`human`, at a real terminal and from a pipe."""

import os
import select
import signal
import subprocess
from contextlib import contextmanager

import pytest


class Terminal:
    def __init__(self, process, near):
        self.process, self.near, self.shown = process, near, ""

    def wait_for(self, text):
        while text not in self.shown:
            assert select.select([self.near], [], [], 60)[0], self.shown
            self.shown += os.read(self.near, 4096).decode(errors="replace")

    def press(self, keys, then):
        os.write(self.near, keys.encode())
        self.wait_for(then)


@contextmanager
def terminal(rps, *arguments):
    termios = pytest.importorskip("termios")
    near, far = os.openpty()
    before = termios.tcgetattr(far)
    with rps.start(*arguments, stdin=far, stderr=far, stdout=subprocess.PIPE) as process:
        try:
            screen = Terminal(process, near)
            screen.wait_for("[q]uit? ")
            yield screen
            process.wait(60)
            assert termios.tcgetattr(far) == before
        finally:
            process.kill()
            os.close(near)
            os.close(far)


def test_one_key_is_a_move_and_a_wrong_one_gets_a_word(rps):
    with terminal(rps, "play", "human", "rock") as screen:
        screen.press("P", then="Round 1: human paper, rock rock; human wins")
        screen.press("x", then="`x` is not a move")
        screen.press("\x1bOP", then="That key is not a move")  # F1.
        screen.press("s\nq", then="Round 2: human scissors")
        assert "1 match of 2 rounds" in screen.process.stdout.read()
    assert screen.process.returncode == 0


def test_ctrl_c_ends_with_the_summary_and_your_habits(rps):
    with terminal(rps, "play", "kris", "human") as screen:
        screen.press("r" * 30, then="Round 30:")
        screen.process.send_signal(signal.SIGINT)
        out = screen.process.stdout.read()
    assert "1 match of 30 rounds" in out and "Habits of human (you)" in out and "you always play rock" in out
    assert screen.process.returncode == 130


def test_ctrl_c_while_the_bot_thinks_keeps_the_rounds(rps):
    rps.bot("slow.py", "time.sleep(n == 2)\nreturn 'R'", "import time")
    with terminal(rps, "play", "slow.py", "human") as screen:
        screen.press("p", then="Round 1:")
        screen.process.send_signal(signal.SIGINT)
        assert "1 match of 1 round," in screen.process.stdout.read()


def test_two_humans_do_not_see_each_others_move(rps):
    with terminal(rps, "play", "human", "human", "--rounds", 1) as screen:
        prompt, screen.shown = screen.shown, ""
        screen.press("s", then="[q]uit? ")
        assert screen.shown.removeprefix("\r\x1b[K") == prompt.replace("human", "human#2")
        screen.press("p", then="human scissors, human#2 paper; human wins")


def test_analyse_takes_a_human_from_a_pipe(rps):
    result = rps("analyse", "uniform", "human", "--seed", 1, input="rock\r\nP\nlizard\n\ns\n" * 20)
    assert "`lizard` is not a move" in result.stderr
    assert "you play a cycle of 3 moves (rock, paper, scissors)" in result.stdout
