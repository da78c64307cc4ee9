"""The ensemble bot, and the script that fits its gate."""

import pickle
import random
import runpy
import shutil
import sys
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parent.parent))  # tuning/ is not installed

from bots import ensemble
from bots.ensemble import MOVES, ROOTS, Gate, Panel, make_player
from tuning import fit, sparring

Player = Callable[[str], str]
OPPONENTS = Path(__file__).parent.parent / "opponents"


@pytest.fixture(autouse=True)
def seeded() -> None:
    random.seed(1)


def opponent(name: str) -> Player:
    player: Player = runpy.run_path(str(OPPONENTS / f"{name}.py"))["player"]
    return player


def payoffs(bot: Player, other: Player, rounds: int) -> list[int]:
    ours, theirs, results = "", "", []
    for _ in range(rounds):
        ours, theirs = bot(theirs), other(ours)
        results.append(sparring.payoff(MOVES.index(ours), MOVES.index(theirs)))
    return results


def after(theirs: str, ours: str) -> Panel:
    panel = Panel()
    for them, us in zip(theirs, ours, strict=True):
        panel.advance(MOVES.index(them), MOVES.index(us), 0j)
    return panel


def column(description: str) -> int:
    return [ensemble.describe(index) for index in range(ensemble.PREDICTORS)].index(description)


def test_one_instance_beats_the_freecodecamp_four_as_a_lone_file(tmp_path: Path) -> None:
    bot = runpy.run_path(str(shutil.copy(ensemble.__file__, tmp_path / "RPS.py")))["player"]
    for name in ("abbey", "kris", "mrugesh", "quincy"):
        results = payoffs(bot, opponent(name), 1000)
        assert results.count(1) / (results.count(1) + results.count(-1)) >= 0.98, name


def test_learns_the_period_of_lfsr() -> None:
    assert payoffs(make_player(), opponent("lfsr"), 10_000)[5000:].count(1) >= 0.95 * 5000


def test_follows_the_faint_bias_of_gaussian() -> None:
    assert payoffs(make_player(), opponent("gaussian"), 45_000).count(1) >= 0.41 * 45_000


def test_exploits_an_opponent_that_never_repeats_itself() -> None:
    move = 0

    def restless(_: str) -> str:
        nonlocal move
        move = (move + random.choice((1, 2))) % 3
        return MOVES[move]

    assert sum(payoffs(make_player(), restless, 1000)) > 420  # the best possible mean is 500


def test_hides_from_an_opponent_that_reads_its_plan() -> None:
    bot = make_player()
    results = payoffs(bot, lambda _: MOVES[(int(np.argmax(bot.chances)) + 1) % 3], 2000)
    assert sum(results) > -200  # playing on regardless would lose nearly every round


def test_a_new_match_forgets_the_last() -> None:
    used = make_player()
    payoffs(used, opponent("abbey"), 200)
    played = []
    for bot in (used, make_player()):
        random.seed(2)
        played.append([bot(move) for move in ["", *"RPPSRSSP" * 10]])
    assert played[0] == played[1]


def test_memory_is_bounded_and_matching_outlasts_the_buffer(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(ensemble, "REACH", 256)
    bot, moves = make_player(), cycle(random.choices(MOVES, k=200))
    bot("")
    sizes = []
    for _ in range(2):
        for move in islice(moves, 900):
            bot(move)
        sizes.append(len(pickle.dumps(bot)))
    assert abs(sizes[1] - sizes[0]) < 100
    assert sizes[1] < 4e6
    assert bot.panel is not None
    guess = bot.panel.sums[column("their move after the longest repeat of their moves")]
    assert guess == pytest.approx(ROOTS[MOVES.index(next(moves))])


def test_tallies_count_what_followed_the_context() -> None:
    panel = after(theirs="PSPSPRP", ours="SSSSSSS")
    index = column("their moves (all) by their moves 1")
    assert panel.counts[index] == 3
    assert panel.sums[index] == pytest.approx(2 * ROOTS[2] + ROOTS[0], abs=1e-5)
    guesses = panel.guesses[: ensemble.READINGS, index] + 1j * panel.guesses[ensemble.READINGS :, index]
    assert guesses[ensemble.MOST] == pytest.approx(ROOTS[2], abs=0.02)
    assert guesses[ensemble.LEAST] == pytest.approx(ROOTS[1], abs=0.02)
    assert panel.sums[column("our last 5 moves")] == pytest.approx(5 * ROOTS[2], abs=1e-5)


def test_explains_whom_it_trusts() -> None:
    bot = make_player()
    assert bot.explain() == "No rounds seen yet."
    payoffs(bot, opponent("abbey"), 300)
    lines = bot.explain().splitlines()
    assert lines[2].endswith("our moves (all) by our moves 1")  # which is how abbey predicts us
    assert max(map(len, lines)) <= 80
    assert max(len(ensemble.describe(index)) for index in range(ensemble.PREDICTORS)) <= 73


@pytest.mark.parametrize("family", sparring.FAMILIES, ids=lambda family: family.__name__)
def test_sparring_opponents_make_legal_moves(family: Callable[[random.Random], sparring.Strategy]) -> None:
    for seed in range(20):
        strategy = family(random.Random(seed))
        own: list[int] = []
        rival: list[int] = []
        for _ in range(100):
            own.append(strategy(own, rival))
            rival.append(random.randrange(3))
        assert set(own) <= {0, 1, 2}


def test_the_fit_differentiates_the_gate_that_plays() -> None:
    rng, replay = np.random.default_rng(0), fit.Replay(100)
    weights = fit.first_weights(rng)
    gate = Gate.of(weights)
    fit.spar(gate, sparring.counter(random.Random(0)), replay, rounds=40)
    rows = np.arange(len(replay))
    loss, slope = fit.gradient(gate, replay, rows)

    bot, panel, expected = ensemble.Ensemble(gate), Panel(), 0.0
    for row in rows:
        panel.features, panel.guesses = replay.features[row], replay.guesses[row]
        bot.predict(panel)
        miss = replay.choices[row] @ bot.lures - replay.sequels[row]
        expected += fit.LURE_WEIGHT / 2 * miss**2 - np.log(bot.odds[replay.moves[row]])
    assert loss == pytest.approx(expected, rel=1e-4)

    step = 0.01 * slope / np.linalg.norm(slope)
    above, below = (fit.gradient(Gate.of(weights + sign * step), replay, rows)[0] for sign in (1, -1))
    assert (above - below) / 2 == pytest.approx(slope @ step, rel=0.02)


def test_the_fit_never_meets_a_held_out_bot() -> None:
    pytest.importorskip("pyspiel")
    names = {name for name, _ in islice(fit.opponents(random.Random(0)), 150)}
    met = {name.removeprefix("roshambo:") for name in names if name.startswith("roshambo:")}
    assert (len(met), len(fit.HELD_OUT)) == (30, 13)
    assert not met & fit.HELD_OUT


def test_a_short_fit_writes_a_bot_that_wins(tmp_path: Path) -> None:
    pytest.importorskip("pyspiel")
    path = tmp_path / "fitted.py"
    fit.main(["--matches", "8", "--output", str(path)], standalone_mode=False)
    fitted = runpy.run_path(str(path))
    assert fitted["WEIGHTS"] != ensemble.WEIGHTS
    assert sum(payoffs(fitted["player"], opponent("quincy"), 300)) > 150
