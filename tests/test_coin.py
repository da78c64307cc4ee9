"""`rps coin`, and the mends to the demo's method."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from rps import network_file
from rps.cli import main
from rps.coin import saved
from rps.coin.board import Board
from rps.coin.exact import solve
from rps.coin.game import Game
from rps.coin.montecarlo import MonteCarlo
from rps.coin.simulation import Tally

SMALL = "--target 12 --max-coins 5"


def coin(line, *paths, status=0):
    result = CliRunner().invoke(main, ["coin", *line.split(), *map(str, paths)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def coin_json(line, *paths):
    return json.loads(coin(line, *paths, "--json"))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """One training run with the defaults: its result and its file."""
    path = tmp_path_factory.mktemp("coin") / "coin.json"
    return coin_json("train --seed 1 --out", path), path


def test_solve_gives_the_known_values():
    text = coin("solve")
    assert "0.836486" in text
    assert "0.540373" in text
    assert coin_json("solve --max-coins 7")["win_probability"] == pytest.approx(0.827876, abs=5e-7)
    assert coin_json("solve --max-coins 1")["win_probability"] == pytest.approx(0.489986, abs=5e-7)


def test_the_shortest_game_is_a_race_for_one_head():
    assert coin_json("solve --target 1")["win_probability"] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("first", "second", "best", "chance"),
    [(0, 0, 4, 0.84124), (30, 0, 6, 0.55856), (70, 0, 7, 0.20972), (20, 50, 1, 0.99994)],
)
def test_the_best_choice_at_the_demos_scores(first, second, best, chance):
    result = coin_json(f"solve --at {first}-{second}")
    assert result["policy"][first][second] == result["at"]["best"] == best
    assert max(result["at"]["win_probabilities"]) == pytest.approx(chance, abs=5e-6)
    (marked,) = [row for row in coin(f"solve --at {first}-{second}").splitlines() if row.endswith("best")]
    assert marked.split()[0] == str(best)


def test_a_certain_win_still_gets_the_safest_choice():
    assert coin_json("solve")["policy"][0][60:] == [1] * 40


def test_every_choices_chance_agrees_with_value_iteration():
    choosing, waiting, chances = np.zeros((10, 9)), np.ones((9, 20)), np.zeros((9, 9, 4))
    for _ in range(500):
        waiting[:, :9] = (choosing[:-1] + choosing[1:]) / 2
        for coins in range(1, 5):
            landed = waiting[:, 2 ** (coins - 1) :][:, :9]
            chances[..., coins - 1] = 0.5**coins * landed + (1 - 0.5**coins) * waiting[:, :9]
        choosing[:9] = chances.max(axis=-1)
    assert solve(Game(9, 4)).chances == pytest.approx(chances)


@pytest.mark.parametrize(
    "options",
    ["--policy fixed:8", "--policy fixed:1", "--policy optimal", "--target 1", "--target 300 --max-coins 12"],
)
def test_simulation_agrees_with_the_solver(options):
    result = coin_json(f"simulate --games 120000 --seed 1 {options}")
    low, high = result["interval"]
    assert result["games"] == 120_000
    assert high - low < 0.006
    assert result["win_probability"] == pytest.approx(result["exact"], abs=0.004)


def test_a_drawn_seed_is_printed_and_repeats_the_run():
    result = coin_json("simulate --games 1000")
    assert coin_json(f"simulate --games 1000 --seed {result['seed']}") == result
    assert f"{result['win_probability']:.6f}" in coin(f"simulate --games 1000 --seed {result['seed']}")


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))]
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert Tally(wins, games).interval == pytest.approx(interval, abs=5e-5)


def test_default_training_comes_close_to_the_optimum(trained):
    result, _ = trained
    assert 0.833 < result["win_probability"] < result["optimal"]
    assert result["win_probability"] == solve(Game(), np.array(result["policy"])).win_probability
    assert result["mean_error"] < 0.005
    assert result["stages"][0]["win_probability"] < 0.8 < result["stages"][-1]["win_probability"]


def test_the_saved_network_plays_the_same_policy(trained):
    result, path = trained
    played = coin_json("simulate --seed 2 --policy", path)
    assert played["exact"] == result["win_probability"]
    assert played["win_probability"] == pytest.approx(played["exact"], abs=0.004)


def test_montecarlo_learns_repeats_itself_and_keeps_its_rules_in_its_file(tmp_path):
    path, line = tmp_path / "small.json", f"train --method montecarlo --games 15000 --seed 3 {SMALL}"
    result = coin_json(f"{line} --out", path)
    assert result["win_probability"] > result["baseline"] + 0.05
    assert result["games"] == 15_000
    assert f"{result['win_probability']:.6f}" in coin(line)
    assert coin_json("simulate --games 10 --policy", path)["exact"] == result["win_probability"]
    assert "trained with --target 12 --max-coins 5" in coin("simulate --target 100 --policy", path, status=2)
    assert coin_json("plot --out", tmp_path / "small.svg", path)["bars"][3]["learnt"][4] is None


def test_montecarlo_may_always_pick_enough_coins_to_finish_and_never_more():
    chances = MonteCarlo.untrained(Game(), np.random.default_rng(1)).chances()
    allowed = (~np.isnan(chances[0])).sum(axis=-1)
    assert allowed[[0, 35, 36, 96, 97, 98, 99]].tolist() == [8, 8, 7, 3, 3, 2, 1]


def test_montecarlo_trains_the_choice_that_it_played():
    learner = MonteCarlo.untrained(Game(20, 4), np.random.default_rng(1))
    rows = np.arange(20 * 20 * 4)
    for _ in range(100):
        learner.network.parameters[:] -= 0.5 * learner.gradient(rows, results=rows % 4 + 1 == 2)
    assert (learner.policy()[:, :19] == 2).all()


def test_choices_are_drawn_in_their_shares():
    choose = Board(Game(1, 4)).drawing(np.array([0.2, 0, 0.8, 0]), np.random.default_rng(1))
    drawn = np.bincount(choose(np.zeros(20_000, int)), minlength=5) / 20_000
    assert drawn == pytest.approx([0, 0.2, 0, 0.8, 0], abs=0.01)


def test_the_picture_shows_learnt_beside_exact(trained, tmp_path):
    result, path = trained
    bars = coin_json("plot --out", tmp_path / "coin.svg", path)["bars"]
    assert [bar["scores"] for bar in bars] == [[0, 0], [30, 0], [70, 0], [20, 50]]
    assert bars[0]["learnt"] == pytest.approx(bars[0]["win_probabilities"], abs=0.02)
    picture = (tmp_path / "coin.svg").read_text()
    assert "exact: pick 6, for 0.55856" in picture
    exact = bars[1]["win_probabilities"]
    assert f"<!-- {100 * (max(exact) - exact[7]):.2g} -->" in picture  # The label of the gap of 8 coins at 30-0.
    assert f"Learnt policy: wins {result['win_probability']:.6f}" in picture


def test_the_picture_needs_no_file(tmp_path):
    coin("plot --target 1 --max-coins 1 --out", tmp_path / "coin.png")
    assert (tmp_path / "coin.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve --target 0", "--target must be from 1 to 1,000"),
        ("solve --target 99999999999", "--target must be from 1 to 1,000"),
        ("solve --max-coins 64", "--max-coins must be from 1 to 12"),
        ("solve --at 30", "as in 30-0"),
        ("solve --at 100-0", "both scores must be under 100"),
        ("simulate --policy fixed:9", "from 1 to 8 coins, not 9"),
        ("simulate --policy fixed:x", "as in fixed:8"),
        ("simulate --policy optimum", "A policy is `optimal`"),
        ("simulate --policy .", "Cannot read ."),
        ("simulate --games 0", "not in the range"),
        ("train --games 5", "from 300 to 100,000,000 --games"),
        ("train --target 500", "at most 200"),
        ("train --out nowhere/coin.json", "there is no folder nowhere"),
        ("plot --out coin.txt", "must end in one of .png"),
        ("plot missing.json --out coin.png", "Cannot read missing.json"),
    ],
)
def test_bad_input_gets_a_message(line, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message in coin(line, status=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("change", [{"method": "montecarlo"}, {"method": []}, {"max_coins": 3}, {"target": 10**9}])
def test_a_file_whose_settings_do_not_fit_is_refused(trained, tmp_path, change):
    content = network_file.unpack(trained[1], saved.FORMAT)
    content["settings"] |= change
    (tmp_path / "bad.json").write_bytes(network_file.pack(saved.FORMAT, content))
    assert "is damaged" in coin("simulate --policy", tmp_path / "bad.json", status=2)
