"""The Python interface."""

import functools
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

    result = api.tournament([paper, lambda prev: "R" if prev == "" else 1 / 0, "rock", "cycle"], rounds=6, matches=2)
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


def test_a_mapping_names_its_entrants():
    result = api.tournament({"rock": lambda prev: "P", "kris": lambda prev: "S", "stone": "rock"}, rounds=3, matches=1)
    assert [(match.players, match.moves) for match in result.matches] == [
        (("rock", "kris"), ("PPP", "SSS")),
        (("rock", "stone"), ("PPP", "RRR")),
        (("kris", "stone"), ("SSS", "RRR")),
    ]
    assert api.tournament({"a": Counting}, against={"b": Counting}, rounds=3).pairings[0].players == ("a", "b")
    with pytest.raises(api.RpsError, match="they are text"):
        api.tournament({1: Counting, 2: Counting})


def test_a_callable_is_named_after_itself():
    def always(prev_play, move="R"):
        return move

    bots = [always, functools.partial(always, move="P"), Counting(), Counting]
    assert api.tournament(bots, rounds=1).plan.names == ["always", "always:move=P", "Counting", "Counting#2"]


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
def test_a_callable_that_raises_in_round_one_is_excluded(format):
    bots = {"first": lambda prev: 1 / 0, "rock": "rock", "kris": "kris", "sound": Counting, "last": lambda prev: None}
    result = api.tournament(bots, rounds=5, matches=2, format=format)
    assert sorted(standing.name for standing in result.standings) == ["kris", "rock", "sound"]
    assert [(skipped.name, skipped.reason[:12]) for skipped in result.excluded] == [
        ("first", "raised ZeroD"),
        ("last", "returned Non"),
    ]
    assert (result.matches_missing, sum(standing.forfeits for standing in result.standings)) == (0, 0)


def test_screening_costs_a_callable_no_move(tmp_path):
    bot = Counting()
    result = api.tournament([bot, "rock", "kris"], rounds=5, matches=2, out=tmp_path / "r.db")
    assert (bot.rounds, result.matches_played, len(api.report(tmp_path / "r.db").matches)) == (20, 6, 6)


def test_play_draws_a_plot_and_refuses_a_bad_name_before_playing(tmp_path):
    bot = Counting()
    with pytest.raises(api.RpsError, match="must end in"):
        api.play(bot, "rock", plot=tmp_path / "curves.txt")
    assert bot.rounds == 0
    api.play(bot, "rock", rounds=100, plot=str(tmp_path / "curves.png"))
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")


@pytest.fixture(scope="module")
def three():
    return api.tournament({"rock": "rock", "<b>paper": lambda prev: "P", "cycle": "cycle"}, rounds=30, matches=2)


def test_the_payoff_matrix_is_an_array_with_its_names(three):
    import numpy as np

    payoffs = three.payoff_matrix()
    assert isinstance(payoffs, np.ndarray)
    assert payoffs.names == payoffs.opponents == ["<b>paper", "cycle", "rock"]
    assert payoffs.tolist() == [[0, 0, 30], [0, 0, 0], [-30, 0, 0]]
    assert type(payoffs.max()) is np.float64
    assert not any(hasattr(derived, "names") for derived in (payoffs[::-1], payoffs.T, -payoffs))
    gauntlet = api.tournament("kris", against=["rock", "cycle"], rounds=9).payoff_matrix()
    assert (gauntlet.names, gauntlet.opponents, gauntlet.tolist()) == (["kris"], ["rock", "cycle"], [[9, 1]])
    knockout = api.tournament(["kris", "rock", "cycle"], format="knockout", rounds=9).payoff_matrix()
    assert np.isnan(knockout).sum() == 2


def test_records_go_into_pandas(three):
    import pandas as pd

    for name, rows in (("standings", 3), ("pairings", 3), ("matches", 6)):
        assert len(pd.DataFrame(getattr(three, name))) == len(frame := three.to_pandas(name)) == rows
        assert not frame.map(lambda value: isinstance(value, tuple)).any(axis=None)
    assert three.to_pandas().set_index("name").loc["rock", "return_low"] == -15
    assert three.to_pandas("matches").groupby("first")["match_return"].sum().to_dict() == {"rock": -60, "<b>paper": 0}
    forfeited = api.play("rock", lambda prev: 1 / 0, rounds=4).to_pandas()
    assert forfeited[["wins", "first_forfeits", "second_forfeits"]].values.tolist() == [[4, 0, 1]]


def test_a_notebook_shows_tables_in_which_names_are_text(three):
    for result in (three, api.evolve(three, runs=5, each=2)):
        html = result._repr_html_()
        assert (html.count("<tr>"), "&lt;b&gt;paper</td>" in html, "<b>" in html) == (4, True, False)
    assert ">100.0%</td>" in api.play("kris", "rock")._repr_html_()


def test_the_other_results_show_in_a_notebook_too(tmp_path):
    api.tournament(["kris", "rock"], rounds=5, out=tmp_path / "week.db")
    for result, words in [
        (api.season(tmp_path / "week.db"), "Movement"),
        (api.benchmark("kris", "rock", matches=1), "Exploitability"),
        (api.challenge("rock"), "FAIL"),
        (api.analyse("kris", "rock", matches=1), "Habits"),
        (api.compare("kris", "rock", rounds=5), "better"),
        (api.check("rock"), "Repeatable"),
    ]:
        html = result._repr_html_()
        assert words in html and "rich." not in html
