"""The ensemble bot, and the script that fits its gate."""

import hashlib
import pickle
import random
import runpy
import shutil
import subprocess
import sys
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parent.parent))  # tuning/ is not installed

from bots import ensemble
from bots.ensemble import MOVES, PREDICTORS, ROOTS, Gate, Panel, layers_of, make_player, payoff
from tuning import field, fit, sparring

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
        results.append(payoff(MOVES.index(ours), MOVES.index(theirs)))
    return results


def after(theirs: str, ours: str) -> Panel:
    panel = Panel()
    for them, us in zip(theirs, ours, strict=True):
        panel.advance(MOVES.index(them), MOVES.index(us), 0j)
    return panel


def column(description: str) -> int:
    return [predictor.name for predictor in PREDICTORS].index(description)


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
    results = payoffs(bot, lambda _: MOVES[(int(np.argmax(bot.match.chances)) + 1) % 3], 2000)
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
    guess = bot.match.panel.predictors.sums[column("their move after the latest longest repeat of their moves")]
    assert guess == pytest.approx(ROOTS[MOVES.index(next(moves))])


def test_tallies_count_what_followed_the_context() -> None:
    panel = after(theirs="PSPSPRP", ours="SSSSSSS")
    index = column("their moves (all) by their moves 1")
    assert panel.predictors.counts[index] == 3
    assert panel.predictors.sums[index] == pytest.approx(2 * ROOTS[2] + ROOTS[0], abs=1e-5)
    guesses = panel.guesses[: ensemble.READINGS, index] + 1j * panel.guesses[ensemble.READINGS :, index]
    assert guesses[ensemble.MOST] == pytest.approx(ROOTS[2], abs=0.02)
    assert guesses[ensemble.LEAST] == pytest.approx(ROOTS[1], abs=0.02)
    assert panel.predictors.sums[column("our last 5 moves")] == pytest.approx(5 * ROOTS[2], abs=1e-5)


def test_equally_long_repeats_are_read_from_both_ends():
    sums = after(theirs="RPRPPRPSRP", ours="R" * 10).predictors.sums
    assert sums[column("their move after the latest longest repeat of their moves")] == pytest.approx(ROOTS[2])
    assert sums[column("their move after the first longest repeat of their moves")] == pytest.approx(ROOTS[0])


def test_a_selector_foresees_the_pick_of_a_second_guesser():
    """The plain way: score each guess and second guess against our moves, and follow the best."""
    panel, scores, options = Panel(), [0.0] * 6, [0, 1, 2] * 2
    menu = [PREDICTORS.index(predictor) for predictor in ensemble.MENUS["repeats of both sides"]]
    selector = column("their pick among repeats of both sides, by payoff over 5 rounds")
    clear = 0
    for _ in range(300):
        us = random.randrange(3)
        panel.advance(random.randrange(3), us, 0j)
        scores = [0.8 * score + payoff(option, us) for score, option in zip(scores, options, strict=True)]
        guesses = [np.argmax([(tally / root).real for root in ROOTS]) for tally in panel.predictors.sums[menu]]
        options = [(int(guess) + turn) % 3 for guess in guesses for turn in range(3)]
        if max(scores) > sorted(scores)[-2] + 1:
            clear += 1
            assert (panel.predictors.sums[selector] / ROOTS[options[np.argmax(scores)]]).real > 0
    assert clear > 50


def test_beats_opponents_that_second_guess_in_layers():
    returns = []
    for seed in range(1000, 1008):
        strategy, own, rival = sparring.layered(random.Random(seed)), [], []
        bot = make_player()
        for _ in range(1000):
            ours, theirs = MOVES.index(bot(MOVES[own[-1]] if own else "")), strategy(own, rival)
            own.append(theirs)
            rival.append(ours)
        returns.append(sum(map(payoff, rival, own)))
    assert np.mean(returns) > 60  # luck alone has a deviation of 9


def test_explains_whom_it_trusts() -> None:
    bot = make_player()
    assert bot.explain() == "No rounds seen yet."
    moves = random.choices(MOVES, k=5)
    while len(moves) < 600:
        moves.append(moves[-5] if random.random() < 0.5 else random.choice(MOVES))
    for move in ["", *moves]:
        bot(move)
    lines = bot.explain().splitlines()
    assert lines[2].endswith("their move 5 back")
    assert max(map(len, lines)) <= 80
    assert max(len(predictor.name) for predictor in PREDICTORS) <= 73
    logits = [bot.match.gate.support(move, bot.match.panel.guesses).sum() for move in range(3)]
    assert ensemble.softmax(*logits) == pytest.approx(bot.match.gate.odds, abs=1e-4)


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
    fit.spar(weights, sparring.counter(random.Random(0)), replay, rounds=40)
    rows = np.arange(len(replay))
    loss, slope = fit.gradient(layers_of(weights), replay, rows)

    gate, expected = Gate(weights), 0.0
    for row in rows:
        gate.run(replay.features[row], replay.guesses[row])
        miss = replay.choices[row] @ gate.lures - replay.sequels[row]
        expected += fit.LURE_WEIGHT / 2 * miss**2 - np.log(gate.odds[replay.moves[row]])
    assert loss == pytest.approx(expected, rel=1e-4)

    step = 0.01 * slope / np.linalg.norm(slope)
    above, below = (fit.gradient(layers_of(weights + sign * step), replay, rows)[0] for sign in (1, -1))
    assert (above - below) / 2 == pytest.approx(slope @ step, rel=0.02)


def test_the_fit_never_meets_a_held_out_roshambo_bot_or_a_fixed_sequence():
    pytest.importorskip("pyspiel")
    met = {entrant.command[0] for entrant in field.roshambo_bots()}
    assert (len(met), len(field.HELD_OUT_ROSHAMBO)) == (27, 13)
    assert not met & (field.HELD_OUT_ROSHAMBO | {"pibot", "textbot", "debruijn81"})


def test_the_fit_takes_a_folder_of_any_style_less_those_held_out(tmp_path):
    folder, survey = tmp_path / "field", tmp_path / "survey.json"
    folder.mkdir()
    quarter = next(name for n in range(99) if hashlib.sha256((name := f"bot{n}.py").encode()).digest()[0] % 4 == 0)
    sources = dict.fromkeys((quarter, "dllu1x.py", "contest.py"), 'output = "P"') | {
        "camper.py": 'def player(prev_play):\n    return "P"',
        "agent.py": "def agent(observation, configuration):\n    return 1",
        "crasher.py": 'output = {"": "R"}[input]',
    }
    for name, source in sources.items():
        (folder / name).write_text(source)
    for _ in ("surveyed", "read back"):
        members = field.population([str(folder)], ensemble.fitted_weights(), survey, seed=0)
        assert {m.entrant.name: m.group for m in members} == dict.fromkeys(("contest", "camper", "agent"), "solved")
    assert [field.strategy_of(field.load, member.entrant, 0)([], []) for member in members] == [1, 1, 1]


def test_a_changed_gate_is_refitted_with_no_edit_by_hand(tmp_path):
    pytest.importorskip("pyspiel")
    for folder in ("bots", "tuning"):
        shutil.copytree(OPPONENTS.parent / folder, tmp_path / folder)
    path = tmp_path / "bots" / "ensemble.py"
    path.write_text(path.read_text().replace("HIDDEN = 32", "HIDDEN = 16"))
    with pytest.raises(ValueError, match="refit"):
        runpy.run_path(str(path))["player"]("")
    subprocess.run([sys.executable, "-m", "tuning.fit", "--matches", "8"], cwd=tmp_path, check=True)
    assert sum(payoffs(runpy.run_path(str(path))["player"], opponent("quincy"), 300)) > 150
