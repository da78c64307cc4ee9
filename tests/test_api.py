"""The Python interface."""

import random
import subprocess
import sys

import pytest

import rps as api


class Counting:
    rounds = 0

    def __call__(self, prev_play):
        self.rounds += 1
        return "P" if self.rounds <= 2 else "R"


def test_the_api_gives_what_the_command_gives(rps):
    result = api.play("qtable", "abbey", seed=3, matches=2)
    assert [match.moves[0] for match in result.matches] == rps.moves("qtable", "abbey", "--seed", 3, "--matches", 2)


def test_a_class_is_made_afresh_for_each_match_and_an_object_is_kept():
    assert [match.wins for match in api.play(Counting, "rock", rounds=5, matches=2).matches] == [2, 2]
    assert [match.wins for match in api.play(Counting(), "rock", rounds=5, matches=2).matches] == [2, 0]


def test_a_callable_is_seeded_and_the_callers_generator_is_left_alone():
    def dice(prev_play):
        return random.choice("RPS")

    before = random.getstate()
    first, second = (api.play(dice, lambda prev: random.choice("RPS"), seed=1, matches=2) for _ in range(2))
    assert [match.moves for match in first.matches] == [match.moves for match in second.matches]
    assert first.matches[0].moves != first.matches[1].moves
    assert random.getstate() == before


def test_callables_of_any_style_enter_a_tournament_and_may_forfeit():
    def paper(observation, configuration):
        return 1

    result = api.tournament([paper, lambda prev: 1 / 0, "rock", "cycle"], rounds=6, matches=2)
    assert (result.standings[0].name, result.standings[-1].forfeits) == ("paper", 6)
    assert isinstance(result.standings[0], api.Standing)
    assert result.matches[2].moves == ("PPPPPP", "RRRRRR")
    assert "ZeroDivisionError" in result.matches[0].forfeits[0].reason


def test_a_long_match_reports_its_progress():
    steps = []
    api.play("rock", "cycle", rounds=8000, progress=lambda done, total: steps.append(done / total))
    assert steps == [*(eighth / 8 for eighth in range(1, 9)), 1]


def test_bad_input_is_an_rps_error():
    with pytest.raises(api.RpsError, match="rounds"):
        api.play("rock", "rock", rounds="10")
    with pytest.raises(api.RpsError, match="a name, a path or a callable"):
        api.tournament(["rock", 3])


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "s.py").write_text("import rps\nprint(rps.tournament(['rock', 'kris'], jobs=2).standings[0].name)")
    assert subprocess.run([sys.executable, tmp_path / "s.py"], capture_output=True, text=True).stdout == "kris\n"
