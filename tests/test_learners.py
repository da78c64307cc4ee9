"""The learners' results, through `rps play`; and the parts of dqn and winprob that results cannot show."""

import json
import random
import runpy
import shutil
import statistics
from pathlib import Path

import numpy as np
import pytest

BOTS = Path(__file__).parents[1] / "bots"
FREECODECAMP = ("quincy", "abbey", "kris", "mrugesh")
LEARNERS = ("qtable", "markov", "dqn", "winprob")
BEATS = {"R": "P", "P": "S", "S": "R"}


def fresh(name, seed=1, **options):
    random.seed(seed)
    return runpy.run_path(str(BOTS / f"{name}.py"))["make_player"](**options)


@pytest.fixture
def play(rps):
    return lambda *arguments: rps.json("play", *arguments, "--seed", 1)


def share_won(match, rounds):
    ours, theirs = (moves[rounds] for moves in match["moves"])
    return statistics.mean(move == BEATS[other] for move, other in zip(ours, theirs, strict=True))


def mean_win_rate(result):
    return statistics.mean(100 * match["wins"] / (match["wins"] + match["losses"]) for match in result["matches"])


@pytest.mark.parametrize(
    ("bot", "matches", "least"),
    [
        ("qtable", 32, (98, 62, 90, 83)),
        ("qtable:state=both", 32, (97, 68, 97, 83)),
        ("dqn", 2, (90, 50, 90, 80)),
        ("winprob", 8, (60, 60, 60, 60)),
    ],
)
def test_mean_win_rates_against_freecodecamps_four(play, bot, matches, least):
    for opponent, target in zip(FREECODECAMP, least, strict=True):
        assert mean_win_rate(play(bot, opponent, "--matches", matches)) >= target, opponent


def test_qtable_passes_the_challenge_with_matches_that_differ(rps, play):
    assert rps.json("challenge", "qtable", "--seed", 1)["bots"][0]["passed"]
    assert len({match["moves"][0] for match in play("qtable", "abbey", "--matches", 20)["matches"]}) == 20


RELEASED = Path(__file__).parent / "data" / "released"


@pytest.mark.parametrize(("bot", "moves"), json.loads((RELEASED / "moves.json").read_text()).items())
def test_what_the_first_release_saved_plays_as_it_did(rps, bot, moves):
    """moves.json has what 0.1.0 played in these very runs."""
    shutil.copytree(RELEASED, rps.folder, dirs_exist_ok=True)
    assert rps.moves(bot, "abbey", "--seed", 3, "--rounds", len(moves[0]), "--matches", 2, "--keep-state") == moves


def test_dqn_on_rates_follows_gaussians_shifting_bias(play):
    assert play("dqn:state=rates", "gaussian", "--rounds", 45_000)["wins"] >= 0.41 * 45_000


def test_dqn_on_moves_learns_the_sequence(play):
    (match,) = play("dqn", "sequence", "--rounds", 5000)["matches"]
    assert share_won(match, slice(-1000, None)) >= 0.95


@pytest.mark.parametrize(("name", "options"), [("qtable", "single=true,memory=6"), ("dqn", "state=moves")])
def test_a_saved_learner_wins_from_the_start(play, name, options, tmp_path):
    path = tmp_path / "learnt.json"
    trained = play(f"{name}:{options}", "sequence", "--rounds", 400, "--matches", 4, "--keep-state", "--save", path)
    (loaded,) = play(f"{name}:load={path}", "sequence", "--rounds", 50)["matches"]
    assert share_won(trained["matches"][0], slice(50)) < 0.8 < share_won(loaded, slice(50))


@pytest.mark.parametrize("name", LEARNERS)
def test_the_seed_decides_the_moves(name):
    runs = ["".join(map(fresh(name, seed), ["", *"RPPSRSSPR" * 10])) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize("name", LEARNERS)
def test_what_was_learnt_outlasts_a_match(name):
    player = fresh(name)
    for _ in range(20):
        moves = "".join(map(player, ["", *"S" * 29]))
    assert moves.count("R") >= 28


def test_markov_follows_a_change_of_habit():
    moves = "".join(map(fresh("markov", memory=1), ["", *"RPS" * 200, *"SPR" * 20]))
    assert moves[-9:] == "SPRSPRSPR"


def test_markov_explains_its_counts():
    player = fresh("markov", memory=1, decay=1)
    list(map(player, ["", *"RRRRPSP"]))
    assert [row.split() for row in player.explain().splitlines()[3:]] == [
        ["P", "0%", "0%", "100%", "R"],
        ["R", "75%", "25%", "0%", "P"],
        ["S", "0%", "100%", "0%", "S"],
    ]


def test_dqn_prices_the_online_networks_pick_with_the_target_network():
    player = fresh("dqn", state="rates")
    for network, values in ((player.online, [0, 9, 1]), (player.target, [7, 2, 5])):
        weights, biases = network.layers[-1]
        weights[:], biases[:] = 0, values
    assert player.worth(np.ones((1, 9), np.float32)).tolist() == [2]  # Plain DQN would say 7.


def test_dqns_nine_values():
    state = fresh("dqn", state="rates", memory=2).recent.after(1, 0).after(0, 1).after(0, 1)  # A win and two losses.
    wins, losses = (1 / 2 + 1 / 3) / 2, (1 / 2 + 2 / 3) / 2
    assert state.values == pytest.approx([0, 0, 1, 0, wins, losses, 0, 0, 1])
    for _ in range(299):
        state = state.after(0, 0)
    assert state.values[3:6] == (1, 0, 0)  # The rates started again after round 300.


@pytest.mark.parametrize(("hindsight", "stored"), [(True, 600), (False, 200)])
def test_dqn_learns_with_or_without_hindsight(hindsight, stored):
    player = fresh("dqn", state="moves", hindsight=hindsight)
    moves = "".join(map(player, ["", *"RP" * 100]))
    assert player.stored == stored
    assert moves[-10:] == "SP" * 5


def test_dqns_file_carries_its_settings_and_its_exploring(tmp_path):
    player, path = fresh("dqn", state="moves", memory=3, decay=0.5), tmp_path / "dqn.json"
    list(map(player, ["", *"RPS"]))
    path.write_bytes(player.save())
    loaded = fresh("dqn", seed=2, load=str(path))
    assert loaded.save() == player.save()
    assert loaded.epsilon == 0.125
    with pytest.raises(ValueError, match="has state=moves,memory=3"):
        fresh("dqn", load=str(path), memory=4)
    with pytest.raises(ValueError, match="is not an rps-qtable file"):
        fresh("qtable", load=str(path))
    path.write_bytes(player.online.save("rps-dqn", {"state": "rates", "memory": 3, "epsilon": 0}))
    with pytest.raises(ValueError, match="its settings do not fit its network"):
        fresh("dqn", load=str(path))


def test_winprob_learns_true_chances_and_cools():
    player = fresh("winprob", memory=1, rate=0.0005)
    moves = "".join(map(player, ["", *random.choices("RPS", [6, 3, 1], k=4000)]))
    assert player.chances() == pytest.approx([0.1, 0.6, 0.3], abs=0.1)
    assert moves[:20].count("P") < 15
    assert moves[-200:].count("P") > 195


@pytest.mark.parametrize(("name", "pattern"), [("dqn", "*"), ("winprob", "played 100.0%")])
def test_explain_points_to_the_best_move(name, pattern):
    player = fresh(name)
    list(map(player, ["", *"R" * 500]))
    assert [row[0] for row in player.explain().splitlines()[1:] if pattern in row] == ["P"]


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [
        *((name, "memory", value) for name in LEARNERS for value in (0, 2.5, True, "two", 10**9)),
        ("qtable", "state", "mine"),
        ("qtable", "single", 1),
        ("qtable", "alpha", float("nan")),
        ("qtable", "win", float("inf")),
        ("markov", "decay", -1),
        ("dqn", "state", 3),
        ("dqn", "replay", 10**12),
        ("dqn", "gamma", 1.5),
        ("dqn", "hindsight", "maybe"),
        ("winprob", "temperature", -1),
    ],
)
def test_a_bad_option_is_named(name, option, value):
    with pytest.raises(ValueError, match=f"^{option} must be"):
        fresh(name, **{option: value})


@pytest.mark.parametrize("name", ["qtable", "dqn"])
def test_a_misspelt_option_is_corrected(name):
    with pytest.raises(ValueError, match="Did you mean `gamma`"):
        fresh(name, gama=0)


@pytest.mark.parametrize("name", ["qtable", "dqn"])
def test_a_missing_file_is_named(name, tmp_path):
    with pytest.raises(ValueError, match=r"Cannot read .*gone\.json"):
        fresh(name, load=str(tmp_path / "gone.json"))
