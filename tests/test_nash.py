"""Nash averaging, against cases worked by hand and against the conditions that define it."""

import itertools

import numpy as np
import pytest

from rps.standings.nash import equilibrium

CYCLE = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
QUICK = ("--rounds", 60, "--matches", 2, "--seed", 1, "--rank-by", "nash")


def cloned(game, kinds):
    return np.array(game)[np.ix_(kinds, kinds)]


@pytest.mark.parametrize(
    ("game", "weights"),
    [
        (CYCLE, [1, 1, 1]),
        (cloned(CYCLE, [0, 1, 2, 2]), [2, 2, 1, 1]),
        # In a cycle of three, each weight goes with the margin between the other two.
        ([[0, 1, -200], [-1, 0, 0.5], [200, -0.5, 0]], [0.5, 200, 1]),
        ([[0, 1, 2], [-1, 0, 1], [-2, -1, 0]], [1, 0, 0]),
        (np.zeros((4, 4)), [1, 1, 1, 1]),
        # The first two draw, and the third beats any mix of them that is under 3 to 1.
        ([[0, 0, 1], [0, 0, -3], [-1, 3, 0]], [3, 1, 0]),
        # The same, but an even mix only just holds it.
        ([[0, 0, 1], [0, 0, -1], [-1, 1, 0]], [1, 1, 0]),
    ],
)
def test_cases_worked_by_hand(game, weights):
    for side in equilibrium(np.array(game, float)):
        assert side == pytest.approx(np.array(weights) / sum(weights), abs=1e-6)


def test_candidates_against_a_field_worked_by_hand():
    rows, columns = equilibrium(np.array([[3.0, -1, 9], [-2, 1, 9]]))
    assert (rows, columns) == (pytest.approx([3 / 7, 4 / 7]), pytest.approx([2 / 7, 5 / 7, 0]))


@pytest.mark.parametrize("seed", range(40))
def test_nobody_beats_the_mixture_and_clones_of_the_weak_change_nothing(seed):
    draw = np.random.default_rng(seed)
    size = 200 if seed < 2 else draw.integers(3, 30)
    shape = (size, size)
    half = draw.normal(size=shape) * 10 ** draw.uniform(-1, 3, shape) if seed % 2 else draw.integers(-1, 1, shape)
    game = np.round(half - half.T, 1).astype(float)
    weights = equilibrium(game).rows
    assert (weights.sum(), (game @ weights).max()) == (pytest.approx(1), pytest.approx(0, abs=1e-6))
    weak = [place for place in range(size) if not weights[place]][:2] * 3
    assert equilibrium(cloned(game, [*range(size), *weak])).rows[:size] == pytest.approx(weights, abs=1e-6)


def test_clones_of_a_weak_bot_change_the_mean_return_and_not_the_order(rps):
    names = ["abbey", "kris", "quincy", "copycat", "cycle", rps.bot("paper.py", "return 'P'"), "rock"]
    plain, crowded = (rps.json("tournament", *names, *["rock"] * n, *QUICK)["standings"] for n in (0, 8))
    crowded = [standing for standing in crowded if "#" not in standing["name"]]
    figures = [[(s["name"], s["nash_weight"], s["nash_return"]) for s in side] for side in (plain, crowded)]
    assert figures[0] == figures[1]
    assert all(upper["nash_return"] >= lower["nash_return"] for upper, lower in itertools.pairwise(plain))
    by_return = [[s["name"] for s in sorted(side, key=lambda s: s["mean_return"])] for side in (plain, crowded)]
    assert by_return[0] != by_return[1]


def test_the_standings_of_a_cycle_with_a_clone_and_a_loser(rps):
    bots = [rps.bot(f"{move}.py", f"return '{move}'") for move in "RPS"]
    rps.bot("crash.py", "return 'R' if n == 1 else None")
    standings = rps.json("tournament", *bots, "R.py", "crash.py", *QUICK, "--out", "r.db")["standings"]
    assert [
        (s["rank"], s["name"], s["nash_weight"], s["nash_return"], s["within_noise_of_next"]) for s in standings
    ] == [
        (1, "P", 0.333333, 0, True),
        (1, "R", 0.166667, 0, True),
        (1, "R#2", 0.166667, 0, True),
        (1, "S", 0.333333, 0, False),
        (5, "crash", 0, -59, False),
    ]
    assert "forfeits,nash_weight,nash_return," in rps("report", "r.db", "--csv", "-").stdout
    assert rps.json("report", "r.db", "--rank-by", "return")["standings"][0]["nash_weight"] is None


def test_a_clear_leader_is_not_within_noise(rps):
    standings = rps.json("tournament", "kris", "rock", *QUICK)["standings"]
    assert [(s["nash_return"], s["within_noise_of_next"]) for s in standings] == [(0, False), (-60, False)]
